#pragma once
#include "amble/world/level/plan/loader.hpp"

// The clips of a level's models: what they mean for the plan, and how they are put into a World.
namespace amble::planning {
/// Marks the objects that clips move or stretch, finds the clips that would spin the whole level, and notes what the
/// switches `animations` and `gltf-physics` would leave idle. It comes before add_solids().
void plan_animations(Loader& loader, Plan& plan);

/// Names the solid meshes that clips reshape, but that are too large to collide in any pose but their rest pose.
/// It comes after add_solids().
void warn_of_unshaped_colliders(Loader& loader, const Plan& plan);

/// Adds an Animation for each copy of a model that needs one, which puts it in its first pose. `objects` are the
/// plan's.
void add_animations(const Plan& plan, std::span<GameObject* const> objects);

/// Once every component is there: lets the Animations take over their parts, and gives Characters their Locomotion.
void finish_animations(const Plan& plan, std::span<GameObject* const> objects);
} // namespace amble::planning
