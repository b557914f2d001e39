#pragma once
#include "amble/geometry/shapes/forms.hpp"
#include "amble/geometry/shapes/manifold.hpp"

// One function for each pair of forms, in one of its two orders. Each gives a normal and the separation along it, which
// is never more than the distance. It gives points too, unless the forms are further apart than the margin.
namespace amble::convex {
struct Tolerance {
    float margin;
    /// Metres by which an axis may overlap more than the least, and still be chosen for being a face's.
    float face_preference;
};

[[nodiscard]] Manifold collide(const PlacedSphere& a, const PlacedSphere& b, Tolerance tolerance);
[[nodiscard]] Manifold collide(const PlacedSphere& a, const PlacedBox& b, Tolerance tolerance);
[[nodiscard]] Manifold collide(const PlacedSphere& a, const PlacedTriangle& b, Tolerance tolerance);

[[nodiscard]] Manifold collide(const PlacedCapsule& a, const PlacedCapsule& b, Tolerance tolerance);
[[nodiscard]] Manifold collide(const PlacedCapsule& a, const PlacedBox& b, Tolerance tolerance);
[[nodiscard]] Manifold collide(const PlacedCapsule& a, const Polyhedron& b, Tolerance tolerance);
[[nodiscard]] Manifold collide(const PlacedCapsule& a, const PlacedTriangle& b, Tolerance tolerance);
[[nodiscard]] Manifold collide(const PlacedCapsule& a, const HalfSpace& b, Tolerance tolerance);

[[nodiscard]] Manifold collide(const PlacedAabb& a, const PlacedAabb& b, Tolerance tolerance);
[[nodiscard]] Manifold collide(const PlacedBox& a, const PlacedBox& b, Tolerance tolerance);
[[nodiscard]] Manifold collide(const PlacedBox& a, const PlacedTriangle& b, Tolerance tolerance);
[[nodiscard]] Manifold collide(const PlacedBox& a, const HalfSpace& b, Tolerance tolerance);

[[nodiscard]] Manifold collide(const Polyhedron& a, const PlacedBox& b, Tolerance tolerance);
[[nodiscard]] Manifold collide(const Polyhedron& a, const Polyhedron& b, Tolerance tolerance);
[[nodiscard]] Manifold collide(const Polyhedron& a, const PlacedTriangle& b, Tolerance tolerance);
[[nodiscard]] Manifold collide(const Polyhedron& a, const HalfSpace& b, Tolerance tolerance);

[[nodiscard]] Manifold collide(const PlacedTriangle& a, const PlacedTriangle& b, Tolerance tolerance);
[[nodiscard]] Manifold collide(const PlacedTriangle& a, const HalfSpace& b, Tolerance tolerance);

/// Unless they face each other squarely, two half spaces overlap without end: the separation is -world_extent.
[[nodiscard]] Manifold collide(const HalfSpace& a, const HalfSpace& b, Tolerance tolerance);

/// The pair function for either order. A pair that has none fails to compile here.
template <class A, class B>
[[nodiscard]] Manifold collide_either_way(const A& a, const B& b, Tolerance tolerance) {
    if constexpr (requires { collide(a, b, tolerance); }) {
        return collide(a, b, tolerance);
    } else {
        Manifold manifold = collide(b, a, tolerance);
        manifold.flip();
        return manifold;
    }
}

/// The cosine of a quarter of a degree: a normal this near to a face's counts as the face's.
constexpr float same_direction = 0.99999f;

struct Segment {
    Vec3 from;
    Vec3 to;
};

struct NearestPoints {
    Vec3 on_a;
    Vec3 on_b;
};

/// Either segment may be a point.
[[nodiscard]] NearestPoints nearest_points(const Segment& a, const Segment& b);

/// Some direction of length 1 at right angles to `v`, which may be zero.
[[nodiscard]] Vec3 any_perpendicular(const Vec3& v);
} // namespace amble::convex
