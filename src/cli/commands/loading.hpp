#pragma once
#include "amble/world/level/level.hpp"

namespace amble::cli {
/// Imports a model, in a child process if a damaged file could crash or hang the importer.
[[nodiscard]] std::shared_ptr<const Model> import_guarded(const std::filesystem::path& path,
                                                          const ImportOptions& options);

/// Loads a level as the program does, with the importers in a child process and progress on a terminal.
/// Safe on several threads at once.
[[nodiscard]] std::shared_ptr<const Level> load_level(const std::filesystem::path& path, const LevelOptions& options);
} // namespace amble::cli
