#pragma once
#include <filesystem>
#include <memory>

#include "amble/world/sandbox.hpp"

namespace amble {
/// Writes the state of play, between ticks: the level and scene, what every component's exchange() lists, the objects
/// that were made by recipes or destroyed, World::ticks(), and which colliders touch. Play is not disturbed.
/// The file is a walk with no ticks. It is replaced whole or not at all, and its folder is made if need be.
/// Throws an Error that names the file if it cannot be written, or could not be read back, as with a NaN in a field.
void save_game(const std::filesystem::path& path, const Sandbox& sandbox);

/// Builds the Sandbox again from `options`, as the game first did, and restores the saved state in it. The file's scene
/// and player settings replace those of `options`. `load_level` is needed only if the file names a level.
/// Throws an Error that names the file if it is absent, damaged or cut short.
[[nodiscard]] std::unique_ptr<Sandbox> load_game(const std::filesystem::path& path, SandboxOptions options,
                                                 const LevelLoader& load_level = {});
} // namespace amble
