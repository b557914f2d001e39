#pragma once
#include "amble/physics/mover/clip_planes.hpp"
#include "amble/physics/mover/move_context.hpp"

namespace amble::detail {
/// The most surfaces that one move slides along. One of the ClipPlanes is left for the limit on rising in the air.
constexpr std::size_t most_slide_planes = ClipPlanes::capacity - 1;

/// Moves `feet` by `motion`, sliding along every surface that they meet. It knows nothing of gravity, ground or steps:
/// air_move() and ground_move() are this loop with those added.
void collide_and_slide(MoveContext& context, DVec3& feet, const DVec3& motion);

/// Moves a body along with what carries it, through the facets that `solid` refuses, and shifts its ground to match.
void ride(MoveContext& context, MoverState& state, const DVec3& displacement, const FacetFilter& solid);
} // namespace amble::detail
