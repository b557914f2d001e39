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

[[nodiscard]] Manifold touch(const Ball& a, const Ball& b, Tolerance tolerance);
[[nodiscard]] Manifold touch(const Ball& a, const Cuboid& b, Tolerance tolerance);
[[nodiscard]] Manifold touch(const Ball& a, const Tile& b, Tolerance tolerance);

[[nodiscard]] Manifold touch(const Rod& a, const Rod& b, Tolerance tolerance);
[[nodiscard]] Manifold touch(const Rod& a, const Cuboid& b, Tolerance tolerance);
[[nodiscard]] Manifold touch(const Rod& a, const Polyhedron& b, Tolerance tolerance);
[[nodiscard]] Manifold touch(const Rod& a, const Tile& b, Tolerance tolerance);
[[nodiscard]] Manifold touch(const Rod& a, const HalfSpace& b, Tolerance tolerance);

[[nodiscard]] Manifold touch(const AlignedCuboid& a, const AlignedCuboid& b, Tolerance tolerance);
[[nodiscard]] Manifold touch(const Cuboid& a, const Cuboid& b, Tolerance tolerance);
[[nodiscard]] Manifold touch(const Cuboid& a, const Tile& b, Tolerance tolerance);
[[nodiscard]] Manifold touch(const Cuboid& a, const HalfSpace& b, Tolerance tolerance);

[[nodiscard]] Manifold touch(const Polyhedron& a, const Cuboid& b, Tolerance tolerance);
[[nodiscard]] Manifold touch(const Polyhedron& a, const Polyhedron& b, Tolerance tolerance);
[[nodiscard]] Manifold touch(const Polyhedron& a, const Tile& b, Tolerance tolerance);
[[nodiscard]] Manifold touch(const Polyhedron& a, const HalfSpace& b, Tolerance tolerance);

[[nodiscard]] Manifold touch(const Tile& a, const Tile& b, Tolerance tolerance);
[[nodiscard]] Manifold touch(const Tile& a, const HalfSpace& b, Tolerance tolerance);

/// Unless they face each other squarely, two half spaces overlap without end: the separation is -world_extent.
[[nodiscard]] Manifold touch(const HalfSpace& a, const HalfSpace& b, Tolerance tolerance);

/// The pair function for either order. A pair that has none fails to compile here.
template <class A, class B>
[[nodiscard]] Manifold touch_either_way(const A& a, const B& b, Tolerance tolerance) {
    if constexpr (requires { touch(a, b, tolerance); }) {
        return touch(a, b, tolerance);
    } else {
        Manifold manifold = touch(b, a, tolerance);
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
