#pragma once
#include "amble/physics/mover/clip_planes.hpp"
#include "amble/physics/mover/move_context.hpp"

// Classifies contacts as ground, a step or a wall.
namespace amble::detail {
/// A contact whose normal points up by less is beside the body, not under it.
constexpr double least_support_y = 0.002;

/// For a body that has no floor to measure a step from.
constexpr double any_level = std::numeric_limits<double>::infinity();

/// Whether a body whose floor is at `level` may roll onto the contact as it would onto a slope.
[[nodiscard]] bool can_roll_onto(MoveContext& context, const FacetContact& contact, double level);

/// Makes a Ground from a walkable contact.
[[nodiscard]] Ground walkable_ground(MoveContext& context, const FacetContact& contact);

/// If the contact is with the front of a step that can be climbed from `level`, the step's tread.
/// With no level, it must have a floor of its own within a step below.
[[nodiscard]] std::optional<Separation> tread_of(MoveContext& context, const FacetContact& contact,
                                                 std::optional<double> level);

/// The walkable ground within `gap` under the body, if there is any that can be rolled onto from `level`.
[[nodiscard]] std::optional<Ground> ground_under(MoveContext& context, const DVec3& feet, double gap, double level);

/// A ledge that the body touches at a walkable angle, but may not roll onto from `level`.
[[nodiscard]] std::optional<Facet> refused_ledge(MoveContext& context, const DVec3& feet, double level);

/// The face that `ground` is on, if the body still stands on that. It usually does, and this needs no search.
[[nodiscard]] std::optional<Ground> same_face_under(MoveContext& context, const DVec3& feet, const Ground& ground);

/// If these steep faces hold a body up between them, the normal of the crease between them.
[[nodiscard]] std::optional<DVec3> crease_normal(const ClipPlanes& faces);

/// The steep faces within `gap` that hold the body up, if they do.
[[nodiscard]] std::optional<Ground> wedge_under(MoveContext& context, const DVec3& feet, double gap);

/// The nearest surface within `gap` that is under the body at all, however steep.
[[nodiscard]] std::optional<FacetContact> slope_under(MoveContext& context, const DVec3& feet, double gap);
/// Whether `ground` is still where it was.
[[nodiscard]] bool still_holds(MoveContext& context, const DVec3& feet, const Ground& ground);
} // namespace amble::detail
