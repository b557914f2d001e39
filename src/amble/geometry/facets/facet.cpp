#include "amble/geometry/facets/facet.hpp"

#include <algorithm>

namespace amble {
namespace {
// A triangle thinner than 1e-8 of its length has no trustworthy normal, and its edges cover it to within that.
constexpr double least_sine_squared = 1e-16;
constexpr double arrival_gap = 1e-7;     // Metres. Above a double's rounding at a million metres from the origin.
constexpr double least_approach = 1e-11; // Metres. A move along a surface closes on it by less, through rounding.
constexpr int most_advances = 24;        // Each at least quarters the gap, so even a graze has arrived by then.

// The origin's nearest point on the segment from `a` to `b`.
DVec3 nearest_on_edge(const DVec3& a, const DVec3& b) {
    const DVec3 edge = b - a;
    const double along = -dot(a, edge);
    const double size = dot(edge, edge);
    // Clamping before dividing spares a collapsed edge an epsilon, and gives a shared vertex the same bits.
    if (along <= 0) return a;
    if (along >= size) return b;
    return a + edge * (along / size);
}

// A point of the triangle, and the height on the body's axis that is nearest to it. The axis starts at the origin.
struct Nearest {
    DVec3 point;
    double level;

    [[nodiscard]] DVec3 to_axis() const { return upward(level) - point; }
    void keep_nearer(const Nearest& other) {
        if (length_squared(other.to_axis()) < length_squared(to_axis())) *this = other;
    }
};

// Seen from above the shaft is a point. If the edge's nearest place is not level with it, an end sphere is nearer.
Nearest edge_to_shaft(const DVec3& a, const DVec3& b, double shaft) {
    const DVec3 edge = b - a;
    const double along = -(a.x * edge.x + a.z * edge.z);
    const double run = edge.x * edge.x + edge.z * edge.z;
    DVec3 point = along <= 0 ? a : along >= run ? b : a + edge * (along / run);
    if (point.y < 0 || point.y > shaft) {
        const DVec3 end = upward(point.y < 0 ? 0 : shaft);
        point = nearest_on_edge(a - end, b - end) + end;
    }
    return {point, std::clamp(point.y, 0.0, shaft)};
}

// The barycentric coordinates of the origin's projection, each times the square of `normal`.
DVec3 barycentric(const DVec3& a, const DVec3& b, const DVec3& c, const DVec3& normal) {
    return {dot(cross(b, c), normal), dot(cross(c, a), normal), dot(cross(a, b), normal)};
}

bool is_inside(const DVec3& weights) {
    return weights.x >= 0 && weights.y >= 0 && weights.z >= 0;
}

// Outside the face, the nearest point lies on an edge whose opposite corner has a negative weight.
DVec3 nearest_on_rim(const DVec3& a, const DVec3& b, const DVec3& c, const DVec3& weights) {
    const auto nearer = [](const DVec3& p, const DVec3& q) { return length_squared(q) < length_squared(p) ? q : p; };
    if (weights.x < 0) {
        const DVec3 first = nearest_on_edge(b, c);
        if (weights.y < 0) return nearer(first, nearest_on_edge(c, a));
        return weights.z < 0 ? nearer(first, nearest_on_edge(a, b)) : first;
    }
    if (weights.y >= 0) return nearest_on_edge(a, b);
    return weights.z < 0 ? nearer(nearest_on_edge(c, a), nearest_on_edge(a, b)) : nearest_on_edge(c, a);
}

// The triangle's normal at twice its area, or zero.
DVec3 area_normal(const DTriangle& t) {
    const DVec3 ab = t.b - t.a;
    const DVec3 ac = t.c - t.a;
    const DVec3 normal = cross(ab, ac);
    const double size = length_squared(ab) + length_squared(ac);
    return length_squared(normal) > least_sine_squared * size * size ? normal : DVec3(0);
}

Separation measure(const UprightCapsule& body, const Facet& facet, const Nearest& nearest) {
    const double distance = length(nearest.to_axis());
    const DVec3 normal = distance > 0 ? nearest.to_axis() * (1 / distance) : DVec3(0);
    const double thickness = facet.radius;
    return {distance - body.radius - thickness, normal, body.base + nearest.point + normal * thickness, false};
}
} // namespace

Separation separation(const UprightCapsule& body, const Facet& facet) {
    const DVec3 a = facet.corners.a - body.base;
    const DVec3 b = facet.corners.b - body.base;
    const DVec3 c = facet.corners.c - body.base;
    const DVec3 normal = area_normal(facet.corners);

    if (normal != DVec3(0)) {
        // Of the whole axis, only the point nearest to the plane can be nearest to the face.
        const double low = -dot(a, normal);
        const double high = low + body.shaft * normal.y;
        const bool crosses = (low > 0) != (high > 0);
        const bool head = std::abs(high) < std::abs(low);
        const double level = crosses ? -low / normal.y : head ? body.shaft : 0;
        const DVec3 center = upward(level);
        const DVec3 weights = barycentric(a - center, b - center, c - center, normal);
        if (is_inside(weights)) {
            const double height = head ? high : low;
            if (crosses || height == 0) return measure(body, facet, {center, level});
            const double scale = (height > 0 ? 1 : -1) / length(normal);
            const double reach = height * scale - facet.radius;
            const DVec3 away = normal * scale;
            return {reach - body.radius, away, body.base + center - away * reach, true};
        }
        if (!crosses) {
            // That sphere is the nearest part of the body if the rest of the axis leads away.
            const DVec3 rim = nearest_on_rim(a - center, b - center, c - center, weights);
            if (body.shaft == 0 || (head ? rim.y >= 0 : rim.y <= 0)) return measure(body, facet, {rim + center, level});
        }
    }
    Nearest nearest = edge_to_shaft(a, b, body.shaft);
    nearest.keep_nearer(edge_to_shaft(b, c, body.shaft));
    nearest.keep_nearer(edge_to_shaft(c, a, body.shaft));
    return measure(body, facet, nearest);
}

DVec3 front_normal(const Facet& facet) {
    return unit_or_zero(area_normal(facet.corners));
}

bool is_solid(const Facet& facet, const Separation& between) {
    return !facet.one_sided || (between.gap >= 0 && dot(between.normal, area_normal(facet.corners)) > 0);
}

// The gap between two convex shapes is a convex function of the fraction. Newton's method therefore never passes the
// first touch, finds a face's in one advance, and proves a miss as soon as a tangent stays clear.
std::optional<Impact> sweep(const UprightCapsule& body, const DVec3& motion, const Facet& facet, double margin,
                            double limit) {
    double fraction = 0;
    for (int advance = 1;; ++advance) {
        const Separation at = separation({body.base + motion * fraction, body.shaft, body.radius}, facet);
        const double approach = -dot(at.normal, motion);
        const double room = std::max(at.gap - margin, 0.0);
        if (approach <= least_approach || room > approach * (limit - fraction)) return std::nullopt;
        fraction += room / approach;
        if (room > arrival_gap && advance < most_advances) continue;
        return is_solid(facet, at) ? std::optional(Impact{fraction, at}) : std::nullopt;
    }
}
} // namespace amble
