#pragma once
#include "amble/physics/bodies/kernels/joint_batch.hpp"

// The constraint functions of joints: what each kind of row measures between a joint's two frames.
namespace amble::bodies::AMBLE_WIDTH {
/// Metres: frames that are nearer than this count as together, however small the joint.
constexpr float least_tolerated_gap = 0.00075f;

struct JointFrames {
    std::array<Wide3, 3> axes_a;
    std::array<Wide3, 3> axes_b;
    WideQuat a;
    WideQuat b;

    /// Of a, in the space of b, with w not negative.
    [[nodiscard]] WideQuat relative() const {
        const WideQuat turn = conjugate(b) * a;
        const Floats sign = turn.w < 0 ? splat(-1) : splat(1);
        return {turn.vector * sign, turn.w * sign};
    }
};

/// The value of a constraint function, and its gradient (a linear or an angular direction).
struct Measurement {
    Floats value;
    Wide3 gradient;
};

inline Measurement length_and_direction(const Wide3& v) {
    const Floats size = length_of(v);
    return {size, v * inverse_or_zero(size)};
}

inline Measurement measure_row(const BatchRow& row, const Wide3& gap, const JointFrames& frames) {
    // The twist is undefined when the axes are opposed. Within 18 degrees of that, the row is left without effect.
    constexpr float least_alignment = 0.05f;
    const int axis = row.kind.axis;
    const Wide3& of_a = frames.axes_a[axis];
    const Wide3& of_b = frames.axes_b[axis];
    switch (row.kind.measure) {
    case JointMeasure::offset: return {dot(gap, of_b), of_b};
    case JointMeasure::line_distance: return length_and_direction(gap - of_b * dot(gap, of_b));
    case JointMeasure::point_distance: return length_and_direction(gap);
    case JointMeasure::twist: {
        const WideQuat turn = frames.relative();
        const Floats alignment = 1 + dot(of_a, of_b);
        return {wrapped_about(2 * angle_of(part_of(turn.vector, axis), turn.w), row.middle),
                (of_a + of_b) * (alignment > least_alignment ? 1 / alignment : splat(0))};
    }
    case JointMeasure::tilt_to_next:
    case JointMeasure::tilt_to_last: {
        const Wide3& towards = frames.axes_b[(axis + (row.kind.measure == JointMeasure::tilt_to_next ? 1 : 2)) % 3];
        return {dot(of_a, towards), cross(of_a, towards)};
    }
    case JointMeasure::cone_angle: {
        const Measurement sine = length_and_direction(cross(of_b, of_a));
        return {angle_of(sine.value, dot(of_a, of_b)), sine.gradient};
    }
    case JointMeasure::rotation_vector: return {2 * part_of(frames.relative().vector, axis), of_b};
    default: {
        const WideQuat turn = frames.relative();
        const Measurement sine = length_and_direction(turn.vector);
        return {2 * angle_of(sine.value, turn.w), frames.b * sine.gradient};
    }
    }
}

inline Wide3 relative_velocity(const JointBatch& batch, const Pairs& pairs) {
    return pairs.a.linear + cross(pairs.a.angular, batch.arm_a) - pairs.b.linear - cross(pairs.b.angular, batch.arm_b);
}
} // namespace amble::bodies::AMBLE_WIDTH
