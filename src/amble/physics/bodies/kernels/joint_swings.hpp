#pragma once
#include "amble/physics/bodies/kernels/joint_measures.hpp"

// The parts of damp_swings(): how quickly a joint's tension swings its bodies, and how to damp that.
namespace amble::bodies::AMBLE_WIDTH {
/// A swing is damped if the square of the phase that it goes through in a substep is above this. It is unstable from 4,
/// and the joints on one body add up.
constexpr float quickest_swing = 0.5f;

/// The whole linear impulse on body a.
inline Wide3 pull_of(const JointBatch& batch) {
    Wide3 impulse = batch.pin_impulse;
    for (const BatchRow& row : batch.rows) impulse = impulse + row.direction * row.impulse;
    return impulse;
}

/// The trace of the inverse mass that a lever gives, over the lever's length.
inline Floats swing_of(const WideInertia& inertia, const Wide3& arm) {
    const Floats trace = inertia.diagonal.x + inertia.diagonal.y + inertia.diagonal.z;
    return (trace * dot(arm, arm) - dot(arm, inertia * arm)) * inverse_or_zero(length_of(arm)) * 0.5f;
}

/// Whether the row measures the distance between the frames, whose direction turns as the frames move across it.
inline bool is_distance(const BatchRow& row) {
    return row.kind.measure == JointMeasure::point_distance;
}

/// The share of a swing's velocity that is kept, as by the implicit Euler rule, given the square of its phase.
inline Floats kept_share(Floats phase_squared) {
    return phase_squared > quickest_swing ? quickest_swing / phase_squared : splat(1);
}

/// Damps the motion of the frames along `across`, which a taut distance resists with `stiffness` times the substep
/// squared.
inline void damp_across(const JointBatch& batch, Pairs& pairs, const Wide3& across, Floats stiffness) {
    Jacobian jacobian{cross(batch.arm_a, across), cross(batch.arm_b, across)};
    jacobian.turn_a = batch.inertia_a * jacobian.arm_a;
    jacobian.turn_b = batch.inertia_b * jacobian.arm_b;
    const Floats inverse_mass = batch.inverse_mass_a + batch.inverse_mass_b + coupling(jacobian, jacobian);
    const Floats impulse =
        (kept_share(stiffness * inverse_mass) - 1) * (pairs.along(across) + pairs.about(jacobian)) / inverse_mass;
    pairs.push(batch, across * impulse);
    pairs.turn(jacobian, impulse);
}

/// The sideways stiffness of a taut distance, which is its tension over its length, times the substep squared.
inline Floats sideways_stiffness(const BatchRow& row, float substep) {
    return max(-row.impulse, splat(0)) * substep / max(row.position, splat(least_tolerated_gap));
}

/// The lanes that damp_swings() looks at. It errs towards true.
inline Mask swings_quickly(const JointBatch& batch, float substep) {
    const Wide3 phase = pull_of(batch) * (max(batch.swing_a, batch.swing_b) * substep);
    Mask quick = exceeds(phase, quickest_swing / 2);
    for (const BatchRow& row : batch.rows) {
        if (!is_distance(row)) continue;
        const Floats levers = batch.swing_a * length_of(batch.arm_a) + batch.swing_b * length_of(batch.arm_b);
        quick |= sideways_stiffness(row, substep) * (batch.inverse_mass_a + batch.inverse_mass_b + 3 * levers) >
                 quickest_swing / 2;
    }
    return quick;
}
} // namespace amble::bodies::AMBLE_WIDTH
