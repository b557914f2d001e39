#pragma once
#include "amble/physics/mover/obstacles.hpp"
#include "amble/world/level/level.hpp"

namespace amble::planning {
/// The level file's spawn; or else an object named as one, if the body fits there; or else the floor under a camera.
[[nodiscard]] std::optional<Start> marked_start(const Plan& plan, const Obstacles& level, const MoverSettings& body);

/// Searches for a floor to stand on, indoors or among the level's detail and not on a roof, and faces open space.
/// The same level gives the same answer, and beyond one pass over the triangles the work is bounded.
[[nodiscard]] Start find_start(const Obstacles& level, const MoverSettings& body);
} // namespace amble::planning
