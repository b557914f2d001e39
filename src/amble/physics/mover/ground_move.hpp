#pragma once
#include "amble/physics/mover/move_context.hpp"

namespace amble::detail {
/// Walks a grounded body by the horizontal `move`: over slopes and steps, along walls, and off ledges.
/// Sets `feet` and `ground`, and returns the share of the move that was still to go if it left the ground.
double ground_move(MoveContext& context, MoverState& state, const DVec3& move);

/// Finds a grounded body's footing again if what it stood on has changed. Otherwise it is left exactly as it is.
void stand(MoveContext& context, MoverState& state);
} // namespace amble::detail
