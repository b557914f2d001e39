#pragma once
#include "amble/physics/mover/mover.hpp"
#include "amble/world/command.hpp"

// From a Command to a tick of the Mover. Characters and the audit's search both use this, so they cannot differ.
namespace amble::detail {
class Physics;

/// What the triggers that a character is in do to it.
struct TriggerEffects {
    std::optional<DVec3> climb_axis;     ///< See Character::set_climbing().
    std::optional<double> water_surface; ///< Its height in the world.
};

/// The horizontal direction of a yaw.
[[nodiscard]] DVec3 ahead_of(float yaw);
/// `ahead` is ahead_of(command.yaw), which callers keep from tick to tick.
[[nodiscard]] MoveIntent intent_of(const Command& command, const DVec3& ahead, const Mover& mover,
                                   const TriggerEffects& surroundings);
/// Mover::tick(), on ground that may be slippery or a conveyor.
void tick_on_surfaces(Mover& mover, MoveIntent intent, const Physics& physics);
} // namespace amble::detail
