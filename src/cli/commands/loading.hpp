#pragma once
#include "amble/world/level/level.hpp"

namespace amble::cli {
/// Loads a level as the program does, with the importers in a child process and progress on a terminal.
/// Safe on several threads at once.
[[nodiscard]] std::shared_ptr<const Level> load_level(const std::filesystem::path& path, const LevelOptions& options);
} // namespace amble::cli
