#pragma once
#include <numbers>

#include "amble/geometry/transform.hpp"
#include "amble/physics/bodies/kernels/wide.hpp"

// Rotations and angles side by side. They use only the operations that IEEE 754 fixes.
namespace amble::bodies::AMBLE_WIDTH {
struct WideQuat {
    Wide3 vector;
    Floats w;

    [[nodiscard]] Quat lane(int index) const { return {w[index], vector.lane(index)}; }
};

inline WideQuat operator*(const WideQuat& a, const WideQuat& b) {
    return {b.vector * a.w + a.vector * b.w + cross(a.vector, b.vector), a.w * b.w - dot(a.vector, b.vector)};
}

inline WideQuat conjugate(const WideQuat& q) {
    return {q.vector * splat(-1), q.w};
}

/// For a unit quaternion.
inline Wide3 operator*(const WideQuat& q, const Wide3& v) {
    const Wide3 across = cross(q.vector, v);
    const Wide3 twice = across + across;
    return v + twice * q.w + cross(q.vector, twice);
}

/// The rotation by a turn, which is an axis times an angle. The series suit the half radian that a substep may have.
inline WideQuat rotation_by(const Wide3& turn) {
    const Floats square = dot(turn, turn);
    return {turn * (0.5f - square * (1.0f / 48 - square * (1.0f / 3840))),
            1 - square * (1.0f / 8 - square * (1.0f / 384))};
}

/// Where a unit quaternion takes X, Y and Z.
inline std::array<Wide3, 3> axes_of(const WideQuat& q) {
    const Wide3& v = q.vector;
    const Wide3 twice = v + v;
    const Wide3 squares{v.x * twice.x, v.y * twice.y, v.z * twice.z};
    const Wide3 products{v.y * twice.z, v.z * twice.x, v.x * twice.y};
    const Wide3 sines = twice * q.w;
    return {Wide3{1 - squares.y - squares.z, products.z + sines.z, products.y - sines.y},
            Wide3{products.z - sines.z, 1 - squares.x - squares.z, products.x + sines.x},
            Wide3{products.y + sines.y, products.x - sines.x, 1 - squares.x - squares.y}};
}

inline Floats magnitude(Floats a) {
    return max(a, -a);
}

/// The angle of the point (x, y) in radians, to within 1e-6; 0 for the origin.
inline Floats angle_of(Floats y, Floats x) {
    constexpr float pi = std::numbers::pi_v<float>;
    const Floats run = magnitude(x);
    const Floats rise = magnitude(y);
    // The tangent of half the angle from the nearer axis is at most 0.42, where the series is short.
    const Floats t = min(run, rise) * inverse_or_zero(max(run, rise) + square_root(x * x + y * y));
    const Floats s = t * t;
    Floats angle = 2 * t * (1 - s * (1.0f / 3 - s * (0.2f - s * (1.0f / 7 - s * (1.0f / 9 - s * (1.0f / 12))))));
    angle = rise > run ? pi / 2 - angle : angle;
    angle = x < 0 ? pi - angle : angle;
    return y < 0 ? -angle : angle;
}

/// The angle that equals `angle` up to whole turns, and is within half a turn of `middle`.
inline Floats wrapped_about(Floats angle, Floats middle) {
    constexpr float turn = 2 * std::numbers::pi_v<float>;
    constexpr float rounder = 1.5f * (1 << 23); // A float this large has no fraction.
    return angle - ((angle - middle) * (1 / turn) + rounder - rounder) * turn;
}
} // namespace amble::bodies::AMBLE_WIDTH
