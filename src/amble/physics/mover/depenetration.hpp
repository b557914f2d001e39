#pragma once
#include "amble/physics/mover/move_context.hpp"

// Getting a body out of what it overlaps. Walking never needs this: it is for spawns, and for things that move.
namespace amble::detail {
/// The nearest clear place for the feet, no more than `reach` away, that `accept` takes. With no `accept`, it may be
/// on the far side of a thin wall. Every spawn, respawn, swap and resize goes through this search.
[[nodiscard]] std::optional<DVec3> nearest_clear(MoveContext& context, const DVec3& feet, double reach,
                                                 const std::function<bool(const DVec3&)>& accept = {});

/// Whether a ball of that radius can go straight between the two centres. It may leave what it already overlaps.
[[nodiscard]] bool is_open_between(MoveContext& context, const DVec3& from, const DVec3& to, double radius);
/// The first clear place straight above the feet.
[[nodiscard]] DVec3 first_clear_above(MoveContext& context, DVec3 feet);

/// The 26 directions to the faces, edges and corners of a cube. Up comes first, so that it wins a tie.
[[nodiscard]] std::array<DVec3, 26> search_directions();
/// Pushes the feet out of what overlaps them, through nothing else. Returns the deepest overlap that is left, if any.
std::optional<FacetContact> depenetrate(MoveContext& context, DVec3& feet);
} // namespace amble::detail
