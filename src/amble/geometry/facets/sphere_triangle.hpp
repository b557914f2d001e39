#pragma once
#include <optional>

#include "amble/geometry/facets/facet.hpp"

// The barycentric sphere-vs-triangle test, and the sweep built on it. Every contact of a character comes from these.
// A capsule is treated as the sphere on its axis that is nearest to the triangle.
namespace amble {
/// A triangle's normal and barycentric axes. Keep one for a triangle that is tested often.
struct BarycentricFrame {
    BarycentricFrame() = default;
    explicit BarycentricFrame(const DTriangle& corners);

    DVec3 normal; ///< Unit length, on the front. Zero if the triangle has no area.
    DVec3 to_b;   ///< Dotted with an offset from corner a, these give the barycentric weights of b and c.
    DVec3 to_c;

    /// The weights of corners a, b and c for the projection of the point at `offset` from corner a.
    [[nodiscard]] DVec3 barycentric_weights(const DVec3& offset) const {
        const double weight_b = dot(offset, to_b);
        const double weight_c = dot(offset, to_c);
        return {1 - weight_b - weight_c, weight_b, weight_c};
    }
};

/// Where a body and a facet are nearest.
struct Separation {
    double gap;   ///< Between their surfaces; negative when they overlap.
    DVec3 normal; ///< Unit length, from the facet towards the body. Zero when the body's axis meets the triangle.
    DVec3 point;  ///< On the facet.
    bool on_face; ///< Not on an edge or a vertex, so `normal` is the triangle's own.
};

/// The closest points of a body and a facet. Exact to rounding, for triangles of any size and of no area. It takes no
/// notice of `one_sided`.
[[nodiscard]] Separation sphere_vs_triangle(const UprightCapsule& body, const Facet& facet,
                                            const BarycentricFrame& frame);
[[nodiscard]] inline Separation sphere_vs_triangle(const UprightCapsule& body, const Facet& facet) {
    return sphere_vs_triangle(body, facet, BarycentricFrame(facet.corners));
}

/// The triangle's unit normal on its front side; zero if it has no area.
[[nodiscard]] inline DVec3 front_normal(const Facet& facet) {
    return BarycentricFrame(facet.corners).normal;
}

/// Whether the facet blocks a body at separation `between`. A one-sided facet does not block a body that is behind it
/// or part way through it.
[[nodiscard]] inline bool is_solid(const Facet& facet, const Separation& between) {
    return !facet.one_sided || (between.gap >= 0 && dot(between.normal, front_normal(facet)) > 0);
}

struct Impact {
    double fraction; ///< Of the motion, covered when the gap has closed.
    Separation at;
};

/// When, within the first `limit` of `motion`, the gap between body and facet closes to `margin`.
/// A body that starts nearer than that may move in any way that brings it no nearer still.
[[nodiscard]] std::optional<Impact> sweep_sphere_vs_triangle(const UprightCapsule& body, const DVec3& motion,
                                                             const Facet& facet, const BarycentricFrame& frame,
                                                             double margin, double limit = 1);
} // namespace amble
