#pragma once
#include "amble/world/level/level.hpp"
#include "amble/world/world.hpp"

namespace amble::planning {
/// The level file's spawn; or else an object named or declared as one, if the body fits there; or else the floor under
/// a camera.
[[nodiscard]] std::optional<Start> marked_start(const Plan& plan, const World& world, const MoverSettings& body);

/// Searches for a floor to stand on, indoors or among the level's detail and not on a roof, and faces open space.
/// It starts in no sealed block or doorless house if there is ground outside.
/// The same level gives the same answer, and beyond one pass over the triangles the work is bounded.
[[nodiscard]] Start find_start(const World& world, const MoverSettings& body);
} // namespace amble::planning
