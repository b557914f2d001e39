#pragma once
#include "amble/physics/bodies/simulation.hpp"
#include "amble/physics/mover/mover.hpp"

// The forces between a character and the loose bodies beside it. To the solver, its capsule cannot be moved.
namespace amble::detail {
/// Presses on the bodies that the mover's last tick walked into, with up to `force` newtons on each.
/// `wish` is the velocity that it was trying for.
void push_bodies(Simulation& simulation, const Mover& mover, std::optional<BodyId> ground, const DVec3& wish,
                 double force);

struct Shove {
    DVec3 gained{0}; ///< The velocity that heavy bodies have given the character by striking it.
    DVec3 driven{0}; ///< To add for this tick only, as when a machine pushes a body into the character.
    DVec3 early{
        0}; ///< The part of `gained` that is not yet due in this tick, since the body first has to close the gap.
};

/// Resolves impacts with the bodies that will reach the character in the next tick. Those over `mass` kilograms share
/// their momentum
/// with it; with a mass of 0, none does. `velocity` is the character's, without its own walking.
[[nodiscard]] Shove take_shoves(Simulation& simulation, const Mover& mover, std::optional<BodyId> ground,
                                const QueryFilter& filter, double mass, const DVec3& velocity);
} // namespace amble::detail
