#pragma once
#include "amble/physics/mover/mover.hpp"
#include "amble/physics/mover/trigger_effects.hpp"
#include "amble/world/command.hpp"

// From a Command to a tick of the Mover. Characters and the search for routes both use this, so they cannot differ.
namespace amble::detail {
class Physics;

/// The horizontal direction of a yaw.
[[nodiscard]] DVec3 ahead_of(float yaw);
/// `ahead` is ahead_of(command.yaw), which callers keep from tick to tick.
[[nodiscard]] MoveIntent intent_of(const Command& command, const DVec3& ahead, const Mover& mover,
                                   const TriggerEffects& surroundings);
/// Mover::tick(), on ground that may be slippery or a conveyor.
void tick_on_surfaces(Mover& mover, MoveIntent intent, const Physics& physics);
} // namespace amble::detail
