#pragma once
#include "amble/geometry/facets/facet.hpp"
#include "amble/physics/bodies/simulation.hpp"

// What a collider is to a character.
namespace amble::detail {
/// Metres by which a loose body may press into a character before it is moved out. The manual promises 1 cm.
constexpr double loose_allowance = 0.008;

[[nodiscard]] inline Motion motion_of(const Simulation& simulation, ColliderId collider) {
    return simulation.definition(simulation.body_of(collider)).motion;
}

[[nodiscard]] inline bool is_loose(const Simulation& simulation, ColliderId collider) {
    return motion_of(simulation, collider) == Motion::dynamic;
}

/// Only the colliders of characters keep bodies at a standoff.
[[nodiscard]] inline bool is_character(const Simulation& simulation, ColliderId collider) {
    return simulation.definition(collider).standoff > 0;
}

[[nodiscard]] inline bool is_mesh(const Simulation& simulation, ColliderId collider) {
    return std::holds_alternative<TriangleMesh>(simulation.placed(collider).shape);
}

[[nodiscard]] inline DBounds bounds_around(const UprightCapsule& body) {
    return DBounds{body.base, body.base + upward(body.shaft)}.grown(body.radius);
}

[[nodiscard]] PlacedShape shape_of(const UprightCapsule& body);
/// Whether the body's axis is inside a solid, or passes through a mesh. No surface then says which way is out.
[[nodiscard]] bool meets_axis(const PlacedShape& shape, const UprightCapsule& body);
/// Whether the shape is a two-sided mesh that shows the point only its back faces, as a modelled solid does from
/// inside.
[[nodiscard]] bool encloses(const PlacedShape& shape, const DVec3& point);
} // namespace amble::detail
