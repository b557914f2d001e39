#pragma once
#include "amble/geometry/shapes/forms.hpp"
#include "amble/geometry/shapes/manifold.hpp"

namespace amble::convex {
/// One face of a solid, anticlockwise about its outward normal.
struct Polygon {
    /// Clipping one face by another adds at most a corner for each side.
    static constexpr int capacity = 2 * most_corners;

    Vec3 normal;
    int count;
    std::array<Vec3, capacity> corner;
};

[[nodiscard]] Polygon face_of(const Polyhedron& solid, int index);

/// The face that holds the furthest point along `direction`, and of those the one that most nearly faces it.
[[nodiscard]] Polygon face_towards(const PlacedBox& box, const Vec3& direction);
[[nodiscard]] Polygon face_towards(const Polyhedron& solid, const Vec3& direction);
[[nodiscard]] Polygon face_towards(const PlacedTriangle& triangle, const Vec3& direction);

/// The manifold of the part of `incident`, a face of a, that is over `reference`, a face of b, and within `margin` of
/// it. The separation of the whole is left for the caller to fill in.
[[nodiscard]] Manifold clip(const Polygon& incident, const Polygon& reference, float margin);
} // namespace amble::convex
