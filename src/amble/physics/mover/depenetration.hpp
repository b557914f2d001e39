#pragma once
#include "amble/physics/mover/move_context.hpp"

// Getting a body out of what it overlaps. Walking never needs this: it is for spawns, and for things that move.
namespace amble::detail {
/// The nearest clear place for the feet, no more than `reach` away. It may be on the far side of a thin wall.
[[nodiscard]] std::optional<DVec3> nearest_clear(MoveContext& context, const DVec3& feet, double reach);

/// The first clear place straight above the feet.
[[nodiscard]] DVec3 first_clear_above(MoveContext& context, DVec3 feet);

/// Pushes the feet out of what overlaps them, through nothing else. Returns the deepest overlap that is left, if any.
std::optional<FacetContact> depenetrate(MoveContext& context, DVec3& feet);
} // namespace amble::detail
