#pragma once
#include <algorithm>

#include "amble/geometry/triangle.hpp"

// An oracle for the mover that shares none of its methods: slow searches where it has case analysis.
namespace amble::testing {
/// The least value of a convex function from 0 to 1, by golden section.
template <class Function>
double least_of(Function function) {
    constexpr double golden = 0.6180339887498949;
    double low = 0, high = 1;
    double left = 1 - golden, right = golden;
    double at_left = function(left), at_right = function(right);
    for (int i = 0; i < 45; ++i) {
        if (at_left < at_right) {
            high = right, right = left, at_right = at_left;
            at_left = function(left = high - golden * (high - low));
        } else {
            low = left, left = right, at_left = at_right;
            at_right = function(right = low + golden * (high - low));
        }
    }
    return std::min(at_left, at_right);
}

inline double point_distance(const DVec3& point, const DTriangle& t) {
    const DVec3 normal = unit_or_zero(cross(t.b - t.a, t.c - t.a));
    bool over = length(cross(t.b - t.a, t.c - t.a)) > 1e-9 * length_squared(t.b - t.a);
    double least = 1e300;
    for (const auto& [from, to] : {std::pair{t.a, t.b}, std::pair{t.b, t.c}, std::pair{t.c, t.a}}) {
        const DVec3 edge = to - from;
        const double along = edge == DVec3(0) ? 0 : std::clamp(dot(point - from, edge) / dot(edge, edge), 0.0, 1.0);
        least = std::min(least, distance(point, from + edge * along));
        over = over && dot(cross(edge, point - from), normal) >= 0;
    }
    return over ? std::abs(dot(point - t.a, normal)) : least;
}

/// From the triangle to the upright segment that starts at `base`.
inline double axis_distance(const DVec3& base, double shaft, const DTriangle& t) {
    if (shaft == 0) return point_distance(base, t);
    return least_of([&](double share) { return point_distance(base + upward(shaft * share), t); });
}
} // namespace amble::testing
