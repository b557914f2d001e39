#pragma once
#include <array>
#include <utility>

#include "amble/geometry/vector.hpp"
#include "amble/physics/bodies/kernels/floats.hpp"

// Vectors side by side, one to a lane.
namespace amble::bodies::AMBLE_WIDTH {
struct Wide3 {
    Floats x;
    Floats y;
    Floats z;

    [[nodiscard]] Vec3 lane(int index) const { return {x[index], y[index], z[index]}; }
};

inline Wide3 operator+(const Wide3& a, const Wide3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
inline Wide3 operator-(const Wide3& a, const Wide3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
inline Wide3 operator*(const Wide3& a, Floats scale) {
    return {a.x * scale, a.y * scale, a.z * scale};
}
inline Floats dot(const Wide3& a, const Wide3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
inline Wide3 cross(const Wide3& a, const Wide3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// 1 / a, or 0 where a is not above 0.
inline Floats inverse_or_zero(Floats a) {
    return a > 0 ? 1 / a : splat(0);
}

template <class Of, int... Lane>
auto side_by_side(Of&& of, std::integer_sequence<int, Lane...> /*lanes*/) {
    if constexpr (std::is_same_v<decltype(of(0)), float>) {
        return Floats{of(Lane)...};
    } else {
        const std::array<Vec3, lane_count> v{of(Lane)...};
        return Wide3{{v[Lane].x...}, {v[Lane].y...}, {v[Lane].z...}};
    }
}

/// The floats or vectors that `of(lane)` gives, side by side.
template <class Of>
auto side_by_side(Of&& of) {
    return side_by_side(of, std::make_integer_sequence<int, lane_count>());
}

inline Wide3 zero_vectors() {
    return {splat(0), splat(0), splat(0)};
}

inline Floats length_of(const Wide3& v) {
    return square_root(dot(v, v));
}

/// Whether each vector is longer than `limit`, or is not a number.
inline Mask exceeds(const Wide3& v, float limit) {
    return ~(dot(v, v) <= limit * limit);
}

/// Shortens the chosen lanes to `limit`. A vector too long to measure becomes zero.
inline void shorten(Wide3& v, Mask chosen, float limit) {
    const Floats scale = limit / length_of(v);
    for (Floats* part : {&v.x, &v.y, &v.z}) *part = chosen ? (scale > 0 ? *part * scale : splat(0)) : *part;
}

inline Floats part_of(const Wide3& v, int axis) {
    if (axis == 0) return v.x;
    return axis == 1 ? v.y : v.z;
}
} // namespace amble::bodies::AMBLE_WIDTH
