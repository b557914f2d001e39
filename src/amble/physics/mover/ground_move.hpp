#pragma once
#include "amble/physics/mover/stage.hpp"

namespace amble::detail {
/// Walks a grounded body by the horizontal `move`: over slopes and steps, along walls, and off ledges.
/// Sets `feet` and `ground`, and returns the share of the move that was still to go if it left the ground.
double walk(Stage& stage, MoverState& state, const DVec3& move);

/// Finds a grounded body's footing again if what it stood on has changed. Otherwise it is left exactly as it is.
void stand(Stage& stage, MoverState& state);
} // namespace amble::detail
