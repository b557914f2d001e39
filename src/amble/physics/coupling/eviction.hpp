#pragma once
#include "amble/physics/bodies/simulation.hpp"

namespace amble::detail {
/// Moves a loose body out of a character that cannot give way, to the nearest place where it is in nothing unyielding,
/// by a way that crosses no surface. `overlap` has its normal towards the body, and `velocity` is the character's.
/// Returns false, and changes nothing, if there is no such place nearby.
[[nodiscard]] bool evict(Simulation& simulation, BodyId body, const Collision& overlap, const DVec3& velocity);
} // namespace amble::detail
