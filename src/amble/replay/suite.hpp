#pragma once
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "amble/replay/check.hpp"

namespace amble {
struct SuiteOptions {
    CheckOptions check; ///< Its `sandbox.set_up` is called on many threads at once.
    /// Called from any thread, once for each level. If it is not set, `check.sandbox.set_up` builds every scene.
    LevelLoader load_level;
    std::optional<std::filesystem::path> level; ///< Overrides the level that each walk names.
    unsigned jobs = 0;                          ///< Threads; 0 for one a core.
    /// Called with each result as soon as the earlier ones are done, in file order, on one thread at a time.
    std::function<void(const WalkResult&)> on_result;
    /// Called with the number of finished walks, on one thread at a time.
    std::function<void(std::size_t done)> on_progress;
};

/// The files among `places`, and the `.walk` files below the folders among them, without duplicates, and sorted by path
/// within a folder.
/// Throws an Error for a folder that has none.
[[nodiscard]] std::vector<std::filesystem::path> find_walks(std::span<const std::filesystem::path> places);

/// Runs walk files on many threads, and returns a result for each, in order. A walk that cannot be run has its `error`
/// set, and stops no other. Throws an Error if `check.trace` or `check.record` is set for more than one file.
[[nodiscard]] std::vector<WalkResult> run_walks(std::span<const std::filesystem::path> files,
                                                const SuiteOptions& options);

struct ReportFiles {
    std::optional<std::filesystem::path> junit;
    std::optional<std::filesystem::path> html;
};

/// `amble replay`, for a game's own main(): finds the walks, runs them, prints each result and writes the reports.
/// Returns the exit status: 0 if all passed, 1 if a check failed, and 2 for an Error, which it prints.
/// It puts its own `on_result` and `on_progress` in place of those in `options`.
[[nodiscard]] int replay_walks(const std::vector<std::filesystem::path>& places, SuiteOptions options,
                               const ReportFiles& reports = {});
} // namespace amble
