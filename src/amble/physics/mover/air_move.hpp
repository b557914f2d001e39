#pragma once
#include "amble/physics/mover/stage.hpp"

namespace amble::detail {
struct Flight {
    double seconds;
    double gravity;
    DVec3 steering{0}; ///< The horizontal change of velocity that the player asks for.
};

/// Moves a body through the air at its velocity, sliding along what it meets. Sets `feet` and `velocity`.
/// If it lands, sets `ground` and returns the share of the time that was still to go.
double fall(Stage& stage, MoverState& state, const Flight& flight);

/// Moves `feet` by `motion`, sliding along what they meet, with no thought of ground.
void glide(Stage& stage, DVec3& feet, const DVec3& motion);
} // namespace amble::detail
