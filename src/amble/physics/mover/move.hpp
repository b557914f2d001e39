#pragma once
#include <limits>

#include "amble/physics/mover/move_context.hpp"

namespace amble::detail {
/// One move. Mover::move() gives only the first two; Mover::tick() adds the rest, which make its feel.
struct MoveRequest {
    DVec3 velocity; ///< On the ground, it must not point up.
    double seconds;
    double gravity = 0;
    DVec3 steering{0}; ///< In the air, the horizontal change of velocity that the player asks for.
    /// A landing faster than this loses half of its speed, and on the ground a faster body loses speed to walls.
    double skid_speed = std::numeric_limits<double>::infinity();
};

/// Moves a body over the ground or through the air, and from one to the other when it lands or leaves a ledge.
void move(MoveContext& context, MoverState& state, const MoveRequest& request);
} // namespace amble::detail
