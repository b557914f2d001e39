#pragma once
#include "amble/replay/check.hpp"

namespace amble {
using LevelLoader = std::function<std::shared_ptr<const Level>(const std::filesystem::path&, const LevelOptions&)>;

struct SuiteOptions {
    CheckOptions check;
    /// Called from any thread, once for each level. If it is not set, `check.sandbox.set_up` builds every scene.
    LevelLoader load_level;
    std::optional<std::filesystem::path> level; ///< Beats each walk's own.
    unsigned jobs = 0;                          ///< Threads; 0 for one a core.
    /// Hears of each result as soon as those before it are in, in the order of the files, one thread at a time.
    std::function<void(const WalkResult&)> on_result;
    /// Hears how many walks are done, in the same way.
    std::function<void(std::size_t done)> on_progress;
};

/// The files among `places`, and the `.walk` files below the folders among them, each once and each folder's sorted.
/// Throws an Error for a folder that has none.
[[nodiscard]] std::vector<std::filesystem::path> find_walks(std::span<const std::filesystem::path> places);

/// Part `index` of `count`, counting from 1. The parts together are all the files, each once.
[[nodiscard]] std::vector<std::filesystem::path> shard_of(std::span<const std::filesystem::path> files,
                                                          std::size_t index, std::size_t count);

/// Runs walk files on many threads. A walk that cannot be run has its result's `error` set, and stops no other.
[[nodiscard]] std::vector<WalkResult> run_walks(std::span<const std::filesystem::path> files,
                                                const SuiteOptions& options);
} // namespace amble
