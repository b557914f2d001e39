#pragma once
#include "amble/world/level/plan/loader.hpp"

namespace amble::planning {
/// Hands visibility and solidity down from parents, and gives each solid mesh a collider. Collision meshes are built
/// here, in parallel, once for all the instances that have one scale.
void add_solids(Loader& loader, Plan& plan, const Source& source);
} // namespace amble::planning
