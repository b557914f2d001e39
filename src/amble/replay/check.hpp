#pragma once
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "amble/geometry/bounds.hpp"
#include "amble/world/sandbox.hpp"

namespace amble {
/// Thrown by a SearchCheck that cannot tell. The check then fails, with or without `not`, and gives this as the reason.
struct InconclusiveSearch : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Decides a walk's `trapped` and `reachable NAME`. search_check(), in amble/audit/audit.hpp, makes one.
struct SearchCheck {
    std::function<bool(const Sandbox&)> is_trapped;
    std::function<bool(const Sandbox&, const std::string& name)> can_reach;
};

struct CheckOptions {
    SandboxOptions sandbox;  ///< Its settings beat the walk's. A game adds its own components in `set_up`.
    double tolerance = 0.01; ///< Metres from the recorded path. 0 asks for the very same bits.
    bool verify = false;     ///< Also checks on every tick that the body is in nothing, and has crossed nothing.
    bool illustrate = false; ///< Makes WalkResult::figures, and in a suite WalkResult::coverage.
    std::optional<std::filesystem::path> trace;  ///< Where to write CSV, a row a tick.
    std::optional<std::filesystem::path> record; ///< Where to write a recording of this run.
    bool overwrite = false;                      ///< Whether `record` may replace a file.
    bool update = false; ///< Records this run into the walk's own file, in place of checking it against the old one.
    SearchCheck search_check; ///< Without it, a walk that needs a search cannot be run.
    /// Checks a recording as a path to be followed, and not tick by tick. Its usual tolerance is then 0.5 m.
    bool follow = false;
    /// A walk's `compare` line beats the default `tolerance`. Set this to have that value beat it, as any other does.
    bool tolerance_given = false;
};

/// A check that did not hold. Ticks count from 1, and 0 is before the first.
struct Failure {
    std::size_t line = 0; ///< Of the walk file, or 0 if it belongs to none.
    std::int64_t tick = 0;
    std::string message;         ///< For people; its wording may change.
    std::int64_t last_tick = 0;  ///< If it is later than `tick`, the failure lasted until then.
    std::optional<DBounds> goal; ///< Where the feet should have been, if the check says.
    std::string cause;           ///< A few words that failures with one reason share; empty if it is not known.
    double deviation = 0;        ///< The most metres by which the player or an object was from its recorded place.
    bool differs = false;        ///< Whether it is a difference from the recording, and not a typed check.

    struct Misplaced {
        DVec3 expected, actual;
        DVec3 size;
    };
    std::optional<Misplaced> object; ///< If it is about an object's place.
};

struct WalkResult {
    std::filesystem::path path;
    std::string error;             ///< Why run_walks() could not run it, with the file's name.
    std::vector<Failure> failures; ///< In order of tick.
    std::vector<std::string> warnings;
    std::string changed; ///< For a recording that failed: whether the level, the settings or the simulation changed.
    std::int64_t ticks = 0;
    bool recorded = false; ///< Whether it was compared with a recording.
    bool exact = false;    ///< Whether it matched that bit for bit.
    bool updated = false;  ///< Whether its file was changed.
    double seconds = 0;    ///< That the run took, for reports.
    std::string figures;   ///< Of its failures, for html_report().
    bool followed = false; ///< Whether its recording was checked as a path to be followed.
    std::string coverage;  ///< For html_report(): what a suite's walks left out of a level, on the first of them.

    [[nodiscard]] bool passed() const { return error.empty() && failures.empty(); }
};

/// Runs one walk file on `level`, whichever level the file names. `level` may be null if `set_up` builds the scene.
/// Throws an Error that names the file if it cannot be read or run. Safe from many threads, if `set_up` is.
[[nodiscard]] WalkResult check_walk(const std::filesystem::path& file, std::shared_ptr<const Level> level,
                                    const CheckOptions& options = {});

/// A result's error, or its failures as `file:line: tick N (T s): message`, in whole lines, with the worst deviation
/// first. Past a few, differences from a recording are only counted. Empty if it passed.
[[nodiscard]] std::string describe(const WalkResult& result);
} // namespace amble
