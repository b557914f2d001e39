#pragma once
#include <optional>

#include "amble/geometry/facets/facet.hpp"

// The exact tests between a body and one facet.
namespace amble {
/// What every test of a triangle starts from. Whoever tests one often should keep it.
struct FacetFrame {
    FacetFrame() = default;
    explicit FacetFrame(const DTriangle& corners);

    DVec3 normal; ///< Unit length, on the front. Zero if the triangle has no area.
    DVec3 to_b;   ///< Dotted with an offset from corner a, these give the barycentric weights of b and c.
    DVec3 to_c;
};

/// Where a body and a facet are nearest.
struct Separation {
    double gap;   ///< Between their surfaces; negative when they overlap.
    DVec3 normal; ///< Unit length, from the facet towards the body. Zero when the body's axis meets the triangle.
    DVec3 point;  ///< On the facet.
    bool on_face; ///< Not on an edge or a vertex, so `normal` is the triangle's own.
};

/// Exact to rounding, for triangles of any size and of no area. It takes no notice of `one_sided`.
[[nodiscard]] Separation separation(const UprightCapsule& body, const Facet& facet, const FacetFrame& frame);
[[nodiscard]] inline Separation separation(const UprightCapsule& body, const Facet& facet) {
    return separation(body, facet, FacetFrame(facet.corners));
}

/// The triangle's unit normal on its front side; zero if it has no area.
[[nodiscard]] inline DVec3 front_normal(const Facet& facet) {
    return FacetFrame(facet.corners).normal;
}

/// Whether the facet is solid to a body that lies as `between` says. A one-sided facet is not from behind,
/// nor to a body that is part way through it.
[[nodiscard]] inline bool is_solid(const Facet& facet, const Separation& between) {
    return !facet.one_sided || (between.gap >= 0 && dot(between.normal, front_normal(facet)) > 0);
}

struct Impact {
    double fraction; ///< Of the motion, covered when the gap has closed.
    Separation at;
};

/// When, within the first `limit` of `motion`, the gap between body and facet closes to `margin`.
/// A body that starts nearer than that may move in any way that brings it no nearer still.
[[nodiscard]] std::optional<Impact> sweep(const UprightCapsule& body, const DVec3& motion, const Facet& facet,
                                          const FacetFrame& frame, double margin, double limit = 1);
} // namespace amble
