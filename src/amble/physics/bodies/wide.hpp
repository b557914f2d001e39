#pragma once
#include <array>

#include "amble/geometry/lanes.hpp"
#include "amble/geometry/vector.hpp"

// Vectors four at a time, one to a lane.
namespace amble::bodies {
using lanes::Float4;
constexpr int lane_count = 4;

struct Wide3 {
    Float4 x;
    Float4 y;
    Float4 z;

    [[nodiscard]] Vec3 lane(int index) const { return {x[index], y[index], z[index]}; }
};

inline Wide3 operator+(const Wide3& a, const Wide3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
inline Wide3 operator-(const Wide3& a, const Wide3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
inline Wide3 operator*(const Wide3& a, Float4 scale) {
    return {a.x * scale, a.y * scale, a.z * scale};
}
inline Float4 dot(const Wide3& a, const Wide3& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
inline Wide3 cross(const Wide3& a, const Wide3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline Float4 square_root(Float4 a) {
#ifdef __SSE2__
    return _mm_sqrt_ps(a);
#else
    return Float4{std::sqrt(a[0]), std::sqrt(a[1]), std::sqrt(a[2]), std::sqrt(a[3])};
#endif
}

/// 1 / a, or 0 where a is not above 0.
inline Float4 inverse_or_zero(Float4 a) {
    return a > 0 ? 1 / a : lanes::splat(0);
}

/// Rows become columns.
inline std::array<Float4, 4> transposed(Float4 a, Float4 b, Float4 c, Float4 d) {
    const Float4 ab_low = __builtin_shufflevector(a, b, 0, 4, 1, 5);
    const Float4 ab_high = __builtin_shufflevector(a, b, 2, 6, 3, 7);
    const Float4 cd_low = __builtin_shufflevector(c, d, 0, 4, 1, 5);
    const Float4 cd_high = __builtin_shufflevector(c, d, 2, 6, 3, 7);
    return {__builtin_shufflevector(ab_low, cd_low, 0, 1, 4, 5), __builtin_shufflevector(ab_low, cd_low, 2, 3, 6, 7),
            __builtin_shufflevector(ab_high, cd_high, 0, 1, 4, 5),
            __builtin_shufflevector(ab_high, cd_high, 2, 3, 6, 7)};
}

/// The floats or vectors that `of(lane)` gives, side by side.
template <class Of>
auto side_by_side(Of&& of) {
    const auto a = of(0);
    const auto b = of(1);
    const auto c = of(2);
    const auto d = of(3);
    if constexpr (std::is_same_v<decltype(a), const float>)
        return Float4{a, b, c, d};
    else
        return Wide3{{a.x, b.x, c.x, d.x}, {a.y, b.y, c.y, d.y}, {a.z, b.z, c.z, d.z}};
}

inline Wide3 zero_vectors() {
    return {lanes::splat(0), lanes::splat(0), lanes::splat(0)};
}

inline Float4 length_of(const Wide3& v) {
    return square_root(dot(v, v));
}

/// Whether each vector is longer than `limit`, or is not a number.
inline lanes::Mask4 exceeds(const Wide3& v, float limit) {
    return ~(dot(v, v) <= limit * limit);
}

/// Shortens the chosen lanes to `limit`. A vector too long to measure becomes zero.
inline void shorten(Wide3& v, lanes::Mask4 chosen, float limit) {
    const Float4 scale = limit / length_of(v);
    for (Float4* part : {&v.x, &v.y, &v.z}) *part = chosen ? (scale > 0 ? *part * scale : lanes::splat(0)) : *part;
}

inline Float4 part_of(const Wide3& v, int axis) {
    if (axis == 0) return v.x;
    return axis == 1 ? v.y : v.z;
}
} // namespace amble::bodies
