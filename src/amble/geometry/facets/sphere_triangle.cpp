#include "amble/geometry/facets/sphere_triangle.hpp"

#include <algorithm>

namespace amble {
namespace {
// A triangle thinner than 1e-8 of its length has no trustworthy normal, and its edges cover it to within that.
constexpr double least_sine_squared = 1e-16;
constexpr double arrival_gap = 1e-7;     // Metres. Above a double's rounding at a million metres from the origin.
constexpr double least_approach = 1e-11; // Metres. Above the rounding error of a move along a surface.
constexpr int most_advances = 24;        // Each at least quarters the gap, so even a grazing hit converges.

// The origin's nearest point on the segment from `a` to `b`.
DVec3 closest_on_segment(const DVec3& a, const DVec3& b) {
    const DVec3 edge = b - a;
    const double along = -dot(a, edge);
    const double size = dot(edge, edge);
    // Clamp before dividing: a collapsed edge then needs no epsilon, and a shared vertex gives the same bits.
    if (along <= 0) return a;
    if (along >= size) return b;
    return a + edge * (along / size);
}

// A point of the triangle, and the height on the body's axis that is nearest to it. The axis starts at the origin.
struct ClosestPair {
    DVec3 point;
    double level;

    [[nodiscard]] DVec3 to_axis() const { return upward(level) - point; }
    void keep_nearer(const ClosestPair& other) {
        if (length_squared(other.to_axis()) < length_squared(to_axis())) *this = other;
    }
};

// Seen from above, the axis is a point. If the edge's nearest point is above or below it, an end sphere is nearer.
ClosestPair edge_to_shaft(const DVec3& a, const DVec3& b, double shaft) {
    const DVec3 edge = b - a;
    const double along = -(a.x * edge.x + a.z * edge.z);
    const double run = edge.x * edge.x + edge.z * edge.z;
    DVec3 point = along <= 0 ? a : along >= run ? b : a + edge * (along / run);
    if (point.y < 0 || point.y > shaft) {
        const DVec3 end = upward(point.y < 0 ? 0 : shaft);
        point = closest_on_segment(a - end, b - end) + end;
    }
    return {point, std::clamp(point.y, 0.0, shaft)};
}

bool is_inside(const DVec3& weights) {
    return weights.x >= 0 && weights.y >= 0 && weights.z >= 0;
}

// Outside the face, the nearest point lies on an edge whose opposite corner has a negative weight.
DVec3 closest_on_edges(const DVec3& a, const DVec3& b, const DVec3& c, const DVec3& weights) {
    const auto nearer = [](const DVec3& p, const DVec3& q) { return length_squared(q) < length_squared(p) ? q : p; };
    if (weights.x < 0) {
        const DVec3 first = closest_on_segment(b, c);
        if (weights.y < 0) return nearer(first, closest_on_segment(c, a));
        return weights.z < 0 ? nearer(first, closest_on_segment(a, b)) : first;
    }
    if (weights.y >= 0) return closest_on_segment(a, b);
    return weights.z < 0 ? nearer(closest_on_segment(c, a), closest_on_segment(a, b)) : closest_on_segment(c, a);
}

Separation separation_of(const UprightCapsule& body, const Facet& facet, const ClosestPair& nearest) {
    const double distance = length(nearest.to_axis());
    const DVec3 normal = distance > 0 ? nearest.to_axis() * (1 / distance) : DVec3(0);
    const double thickness = facet.radius;
    return {distance - body.radius - thickness, normal, body.base + nearest.point + normal * thickness, false};
}

// For when the closest point is on an edge or a vertex. `level` is the height on the axis that is nearest to the plane,
// and `weights` are that point's barycentric weights.
[[gnu::noinline, gnu::flatten]] Separation separation_from_edges(const UprightCapsule& body, const Facet& facet,
                                                                 double level, const std::optional<DVec3>& weights) {
    const DVec3 a = facet.corners.a - body.base;
    const DVec3 b = facet.corners.b - body.base;
    const DVec3 c = facet.corners.c - body.base;
    if (weights) {
        // An end sphere is the nearest part of the body if the rest of the axis leads away.
        const DVec3 center = upward(level);
        const DVec3 on_edge = closest_on_edges(a - center, b - center, c - center, *weights);
        if (body.shaft == 0 || (level > 0 ? on_edge.y >= 0 : on_edge.y <= 0))
            return separation_of(body, facet, {on_edge + center, level});
    }
    ClosestPair nearest = edge_to_shaft(a, b, body.shaft);
    nearest.keep_nearer(edge_to_shaft(b, c, body.shaft));
    nearest.keep_nearer(edge_to_shaft(c, a, body.shaft));
    return separation_of(body, facet, nearest);
}
} // namespace

BarycentricFrame::BarycentricFrame(const DTriangle& corners) : normal(0), to_b(0), to_c(0) {
    const DVec3 ab = corners.b - corners.a;
    const DVec3 ac = corners.c - corners.a;
    const DVec3 area = cross(ab, ac);
    const double size = length_squared(ab) + length_squared(ac);
    if (length_squared(area) <= least_sine_squared * size * size) return;
    const double scale = 1 / length(area);
    normal = area * scale;
    to_b = cross(ac, normal) * scale;
    to_c = cross(normal, ab) * scale;
}

Separation sphere_vs_triangle(const UprightCapsule& body, const Facet& facet, const BarycentricFrame& frame) {
    // Of the whole axis, only the point nearest to the plane can be nearest to the face.
    DVec3 offset = body.base - facet.corners.a;
    const double low = dot(offset, frame.normal);
    const double high = low + body.shaft * frame.normal.y;
    if (low == 0 && frame.normal == DVec3(0)) return separation_from_edges(body, facet, 0, std::nullopt);
    const bool crosses = low * high < 0;
    const bool head = std::abs(high) < std::abs(low);
    const double level = crosses ? -low / frame.normal.y : head ? body.shaft : 0;

    offset.y += level;
    // Project that sphere's centre on the plane. With no negative weight, it lies over the face.
    const DVec3 weights = frame.barycentric_weights(offset);
    if (!is_inside(weights))
        return separation_from_edges(body, facet, level, crosses ? std::nullopt : std::optional(weights));

    const double height = crosses ? 0 : head ? high : low;
    const DVec3 away = height > 0 ? frame.normal : height < 0 ? -frame.normal : DVec3(0);
    const double reach = std::abs(height) - facet.radius;
    return {reach - body.radius, away, body.base + upward(level) - away * reach, height != 0};
}

// The gap between two convex shapes is a convex function of the fraction. Newton's method therefore never passes the
// first touch, finds a face's in one advance, and proves a miss as soon as a tangent stays clear.
[[gnu::flatten]] std::optional<Impact> sweep_sphere_vs_triangle(const UprightCapsule& body, const DVec3& motion,
                                                                const Facet& facet, const BarycentricFrame& frame,
                                                                double margin, double limit) {
    double fraction = 0;
    for (int advance = 1;; ++advance) {
        const Separation at =
            sphere_vs_triangle({body.base + motion * fraction, body.shaft, body.radius}, facet, frame);
        const double approach = -dot(at.normal, motion);
        const double room = std::max(at.gap - margin, 0.0);
        if (approach <= least_approach || room > approach * (limit - fraction)) return std::nullopt;
        fraction += room / approach;
        if (room > arrival_gap && advance < most_advances) continue;
        return is_solid(facet, at) ? std::optional(Impact{fraction, at}) : std::nullopt;
    }
}
} // namespace amble
