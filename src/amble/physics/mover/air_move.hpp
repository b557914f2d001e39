#pragma once
#include "amble/physics/mover/move_context.hpp"

namespace amble::detail {
struct AirMove {
    double seconds;
    double gravity;
    DVec3 steering{0}; ///< The horizontal change of velocity that the player asks for.
};

/// Moves a body through the air at its velocity, sliding along what it meets. Sets `feet` and `velocity`.
/// If it lands, sets `ground` and returns the share of the time that was still to go.
double air_move(MoveContext& context, MoverState& state, const AirMove& air);

} // namespace amble::detail
