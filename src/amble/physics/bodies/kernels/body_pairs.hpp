#pragma once
#include <span>

#include "amble/physics/bodies/kernels/wide.hpp"
#include "amble/physics/bodies/substeps.hpp"

// What the contact and joint kernels share: pairs of bodies side by side, and impulses between them.
// An impulse acts on body a, and its opposite on body b.
namespace amble::bodies::AMBLE_WIDTH {
/// What one direction of impulse does to the spins of the two bodies.
struct Jacobian {
    Wide3 arm_a; ///< The arm crossed with the direction.
    Wide3 arm_b;
    Wide3 turn_a; ///< The inverse inertia times that.
    Wide3 turn_b;
};

/// The change of spin along `first` that a unit impulse along `second` makes.
inline Floats coupling(const Jacobian& first, const Jacobian& second) {
    return dot(first.arm_a, second.turn_a) + dot(first.arm_b, second.turn_b);
}

using Slots = std::array<Index, lane_count>;

/// The two bodies of each lane of a batch.
struct alignas(sizeof(Floats)) BatchBodies {
    Slots slot_a;
    Slots slot_b;
    Floats inverse_mass_a;
    Floats inverse_mass_b;
};

struct WideTwist {
    Wide3 linear;
    Wide3 angular;
};

/// The first three of the four floats that `of(lane)` gives, side by side.
template <class Of>
[[gnu::always_inline]] inline Wide3 gather(Of&& of) {
    const auto rows = transposed(load_row(0, of), load_row(1, of), load_row(2, of), load_row(3, of));
    return {rows[0], rows[1], rows[2]};
}

[[gnu::always_inline]] inline Wide3 gather(std::span<const Twist> twists, const Slots& slots,
                                           lanes::Float4 Twist::* part) {
    return gather([&](int lane) { return twists[slots[lane]].*part; });
}

[[gnu::always_inline]] inline void scatter(std::span<Twist> twists, const Slots& slots, lanes::Float4 Twist::* part,
                                           const Wide3& value) {
    const auto of = [&](int lane) -> lanes::Float4& { return twists[slots[lane]].*part; };
    const auto rows = transposed(value.x, value.y, value.z, splat(0));
#pragma GCC unroll 4
    for (int row = 0; row < 4; ++row) store_row(row, of, rows[row]);
}

/// The twists of a batch's bodies, held in registers while it is solved.
struct Pairs {
    WideTwist a;
    WideTwist b;

    [[gnu::always_inline]] Pairs(const BatchBodies& batch, std::span<const Twist> twists)
        : a{gather(twists, batch.slot_a, &Twist::linear), gather(twists, batch.slot_a, &Twist::angular)},
          b{gather(twists, batch.slot_b, &Twist::linear), gather(twists, batch.slot_b, &Twist::angular)} {}

    [[gnu::always_inline]] void write(const BatchBodies& batch, std::span<Twist> twists) const {
        scatter(twists, batch.slot_a, &Twist::linear, a.linear);
        scatter(twists, batch.slot_a, &Twist::angular, a.angular);
        scatter(twists, batch.slot_b, &Twist::linear, b.linear);
        scatter(twists, batch.slot_b, &Twist::angular, b.angular);
    }

    [[nodiscard]] Floats along(const Wide3& direction) const { return dot(a.linear - b.linear, direction); }
    [[nodiscard]] Floats about(const Jacobian& jacobian) const {
        return dot(a.angular, jacobian.arm_a) - dot(b.angular, jacobian.arm_b);
    }

    [[gnu::always_inline]] void turn(const Wide3& turn_a, const Wide3& turn_b, Floats impulse) {
        a.angular = a.angular + turn_a * impulse;
        b.angular = b.angular - turn_b * impulse;
    }
    [[gnu::always_inline]] void turn(const Jacobian& jacobian, Floats impulse) {
        turn(jacobian.turn_a, jacobian.turn_b, impulse);
    }
    [[gnu::always_inline]] void push(const BatchBodies& batch, const Wide3& impulse) {
        a.linear = a.linear + impulse * batch.inverse_mass_a;
        b.linear = b.linear - impulse * batch.inverse_mass_b;
    }
};

/// The inverse inertias of a body in each lane, in the world's axes.
struct WideInertia {
    Wide3 diagonal;
    Wide3 others; ///< xy, xz and yz.

    [[gnu::always_inline]] Wide3 operator*(const Wide3& v) const {
        return {diagonal.x * v.x + others.x * v.y + others.y * v.z, others.x * v.x + diagonal.y * v.y + others.z * v.z,
                others.y * v.x + others.z * v.y + diagonal.z * v.z};
    }
};

inline WideInertia inertias_of(std::span<const InverseMass> inverse_masses, const Slots& slots) {
    return {side_by_side([&](int lane) {
                const Mat3& inertia = inverse_masses[slots[lane]].inverse_inertia;
                return Vec3(inertia[0].x, inertia[1].y, inertia[2].z);
            }),
            side_by_side([&](int lane) {
                const Mat3& inertia = inverse_masses[slots[lane]].inverse_inertia;
                return Vec3(inertia[0].y, inertia[0].z, inertia[1].z);
            })};
}

inline void load_inverse_masses(BatchBodies& batch, std::span<const InverseMass> inverse_masses) {
    batch.inverse_mass_a = side_by_side([&](int lane) { return inverse_masses[batch.slot_a[lane]].inverse_mass; });
    batch.inverse_mass_b = side_by_side([&](int lane) { return inverse_masses[batch.slot_b[lane]].inverse_mass; });
}
} // namespace amble::bodies::AMBLE_WIDTH
