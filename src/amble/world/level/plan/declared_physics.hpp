#pragma once
#include "amble/world/level/plan/loader.hpp"

// From the physics that a level's glTF models declare to amble's components.
namespace amble::planning {
/// Plans the bodies, colliders and triggers, for when the switch `gltf-physics` is on. It comes after add_solids().
void plan_declared_physics(Loader& loader, Plan& plan);

/// Adds the joints, once every body is there. `objects` are the plan's. Throws an Error that names the file.
void add_declared_joints(const Plan& plan, std::span<GameObject* const> objects);
} // namespace amble::planning
