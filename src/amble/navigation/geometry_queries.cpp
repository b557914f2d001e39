#include "amble/navigation/geometry_queries.hpp"

#include <algorithm>
#include <tuple>

#include "amble/geometry/angles.hpp"
#include "amble/geometry/facets/sphere_triangle.hpp"

namespace amble::navigation {
namespace {
constexpr double smooth_cosine = 0.9; // A surface that turns by under 25 degrees has no edge there.
constexpr int most_nudges = 6;
constexpr double deepest_graze = 0.5; // Radii.
constexpr double nudge_past = 0.01;   // Radii, so that one nudge clears one facet.

auto ordered(const DVec3& point) {
    return std::tie(point.x, point.y, point.z);
}

auto ends_of(const Edge& edge) {
    return std::tuple_cat(ordered(edge.from), ordered(edge.to));
}
} // namespace

bool is_floor(const Facet& facet, const MoverSettings& body) {
    return std::abs(front_normal(facet).y) >= sine_cosine(body.max_slope).cosine;
}

std::vector<Edge> sharp_edges(std::span<const Facet> facets, const MoverSettings& body) {
    std::vector<Edge> all;
    for (const Facet& facet : facets) {
        const DVec3 normal = front_normal(facet);
        if (normal == DVec3(0)) continue;
        const bool floor = is_floor(facet, body);
        const auto& [a, b, c] = facet.corners;
        for (const auto& [from, to] : {std::pair{a, b}, std::pair{b, c}, std::pair{c, a}}) {
            all.push_back({from, to, unit_or_zero(cross(to - from, normal)), floor});
            if (ordered(to) < ordered(from)) std::swap(all.back().from, all.back().to);
        }
    }
    std::ranges::sort(all, {}, [](const Edge& edge) { return std::tuple_cat(ends_of(edge), ordered(edge.outward)); });

    std::vector<Edge> sharp;
    for (auto first = all.begin(); first != all.end();) {
        const auto last = std::find_if(first, all.end(), [&](const Edge& e) { return ends_of(e) != ends_of(*first); });
        std::copy_if(first, last, std::back_inserter(sharp), [&](const Edge& edge) {
            return std::none_of(first, last, [&](const Edge& other) {
                return other.of_floor == edge.of_floor && dot(edge.outward, other.outward) < -smooth_cosine;
            });
        });
        first = last;
    }
    return sharp;
}

bool GeometryQueries::is_clear(const UprightCapsule& space) {
    bool clear = true;
    each_near(space, [&](const Facet& facet) { return clear = sphere_vs_triangle(space, facet).gap >= 0; });
    return clear;
}

std::optional<UprightCapsule> GeometryQueries::fitted(UprightCapsule space) {
    const double too_deep = -deepest_graze * space.radius;
    for (int nudge = 0; nudge < most_nudges; ++nudge) {
        Separation deepest{.gap = 0};
        each_near(space, [&](const Facet& facet) {
            const Separation at = sphere_vs_triangle(space, facet);
            if (at.gap < deepest.gap) deepest = at;
            return deepest.gap > too_deep;
        });
        if (deepest.gap >= 0) return space;
        if (deepest.gap <= too_deep) break;
        space.base += deepest.normal * (nudge_past * space.radius - deepest.gap);
    }
    return std::nullopt;
}

UprightCapsule GeometryQueries::column_below(const DVec3& top, double radius) const {
    const double height = std::max(top.y - level_.bottom(), 0.0);
    return {top - upward(height), height, radius};
}

std::optional<MoverContact> GeometryQueries::first_below(const DVec3& centre, double radius) {
    const UprightCapsule column = column_below(centre, radius);
    std::optional<MoverContact> first;
    double soonest = 1;
    each_near(column, [&](const Facet& facet) {
        if (const auto impact = sweep_sphere_vs_triangle({centre, 0, radius}, upward(-column.shaft), facet,
                                                         BarycentricFrame(facet.corners), 0, soonest)) {
            soonest = impact->fraction;
            first = MoverContact{impact->at.point, impact->at.normal, facet.id};
        }
        return true;
    });
    return first;
}

bool GeometryQueries::is_void_below(const DVec3& top, double radius) {
    return is_clear(column_below(top, radius));
}
} // namespace amble::navigation
