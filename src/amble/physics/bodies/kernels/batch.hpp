#pragma once
#include <span>

#include "amble/physics/bodies/kernels/body_pairs.hpp"
#include "amble/physics/bodies/state.hpp"

// The solver's kernels, on batches of patches that share no dynamic body. No lane reads another, so the results are
// those of solving the patches one by one.
namespace amble::bodies::AMBLE_WIDTH {
struct alignas(sizeof(Floats)) BatchPoint {
    Jacobian jacobian;
    Floats mass; ///< 0 in a lane that has no such point.
    Floats impulse;
    Floats separation;
    Floats first_separation;
    Floats from_friction_point; ///< Its distance from where friction acts.
    Floats total_impulse;
};

struct Batch : BatchBodies {
    std::span<BatchPoint> points;
    Wide3 normal;
    Floats push_rate;
    Floats stiffness;

    std::array<Wide3, 2> tangent;
    std::array<Jacobian, 2> tangent_jacobian;
    std::array<Floats, 2> tangent_impulse;
    std::array<Floats, 2> surface_speed; ///< The slip that a conveyor drives towards, along each tangent.
    std::array<Floats, 3> tangent_mass;  ///< A symmetric matrix: both diagonal terms, then the other.
    Floats sliding_mass;                 ///< No more than the mass in any direction along the surface.
    Wide3 twist_turn_a;
    Wide3 twist_turn_b;
    Floats twist_mass;
    Floats twist_impulse;
    Floats friction;

    std::array<Patch*, lane_count> patch; ///< Spare lanes have one with no points.
};

/// Fills in a batch that has its slots, patches, softness and room for its points.
void prepare(Batch& batch, std::span<const InverseMass> inverse_masses);

/// Applies the impulses of the last substep again.
void warm_start(std::span<const Batch> batches, std::span<Twist> velocities);
/// Keeps the bodies apart, and pushes them out of overlap.
void push_apart(std::span<Batch> batches, std::span<Twist> velocities, float substep);
/// After the bodies have made `moves`: removes the velocity that push_apart() added. Both apply friction.
void relax(std::span<Batch> batches, std::span<Twist> velocities, std::span<const Twist> moves, float substep);
/// Writes the impulses and separations back to the patches.
void store(const Batch& batch);
/// Applies restitution, using the closing speed from `before` the solve and what falling has added to it.
void apply_restitution(Batch& batch, std::span<Twist> velocities, std::span<const Twist> before,
                       std::span<const InverseMass> inverse_masses);
} // namespace amble::bodies::AMBLE_WIDTH
