#pragma once
#include "amble/replay/walk_runner.hpp"

namespace amble {
struct CheckOptions {
    SandboxOptions sandbox;  ///< Its settings beat the walk's. A game adds its own components in `set_up`.
    double tolerance = 0.01; ///< Metres from the recorded path. 0 asks for the very same bits.
    bool verify = false;     ///< Also checks on every tick that the body penetrates nothing.
    bool illustrate = false; ///< Makes WalkResult::figures.
    std::optional<std::filesystem::path> trace;  ///< CSV, a row a tick.
    std::optional<std::filesystem::path> record; ///< A recording of this run.
    bool overwrite = false;                      ///< Whether `record` may replace a file.
    bool update = false; ///< Records this run into the walk's own file, in place of checking it against the old one.
    SearchCheck search_check; ///< For `trapped` and `reachable`: see audit/search_check.hpp.
};

struct WalkResult {
    std::filesystem::path path;
    std::string error; ///< Why it could not be run, with the file's name.
    std::vector<Failure> failures;
    std::vector<std::string> warnings;
    std::string changed; ///< For a recording that failed: whether the level, the settings or the simulation changed.
    Tick ticks = 0;
    bool recorded = false; ///< Whether it was held against a recording.
    bool exact = false;    ///< Whether it matched that bit for bit.
    bool updated = false;  ///< Whether its file was changed.
    double seconds = 0;    ///< That the run took, for reports.
    std::string figures;   ///< Of its failures, as HTML.

    [[nodiscard]] bool passed() const { return error.empty() && failures.empty(); }
};

/// Runs one walk on `level`, which may be null if `set_up` builds the scene. Throws an Error if it cannot be run.
[[nodiscard]] WalkResult check_walk(const Walk& walk, std::shared_ptr<const Level> level,
                                    const CheckOptions& options = {});

/// `file:line: tick N (T s): message`, and any further lines indented.
[[nodiscard]] std::string describe(const WalkResult& result, const Failure& failure);
/// All of a result's failures, or its error, as whole lines.
[[nodiscard]] std::string describe(const WalkResult& result);
} // namespace amble
