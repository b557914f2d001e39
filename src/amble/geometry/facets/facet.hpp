#pragma once
#include <compare>
#include <cstdint>

#include "amble/geometry/triangle.hpp"

namespace amble {
/// Names a facet for as long as its collider lives, and breaks ties between facets.
struct FacetId {
    std::uint32_t collider = 0;
    TriangleId triangle = 0;

    auto operator<=>(const FacetId&) const = default;
};

/// The one kind of obstacle that a character meets: every point within `radius` of a triangle, in world space.
/// If all three corners coincide it is a sphere, and if two do it is a capsule.
struct Facet {
    DTriangle corners;
    FacetId id;             ///< No two facets of one Obstacles may share it.
    float radius = 0;       ///< Metres.
    bool one_sided = false; ///< Solid only to a body that comes at it from the front.
};

/// A sphere at `base`, the same sphere `shaft` higher, and the cylinder between them. With no shaft it is one sphere.
struct UprightCapsule {
    DVec3 base;
    double shaft;
    double radius;
};
} // namespace amble
