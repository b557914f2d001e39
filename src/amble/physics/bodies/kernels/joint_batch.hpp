#pragma once
#include <span>

#include "amble/physics/bodies/kernels/body_pairs.hpp"
#include "amble/physics/bodies/kernels/wide_rotation.hpp"
#include "amble/physics/bodies/state.hpp"

// The solver's kernels for joints, on batches that have the same kinds of rows and share no dynamic body.
//
// A joint's rows are coupled through its levers: solved one after another, a hinge on a long arm would sag. So each
// row is made orthogonal, in the metric of the masses, to the pin and to the locks before it (Gram-Schmidt). One pass
// over the rows then solves the whole joint exactly.
namespace amble::bodies::AMBLE_WIDTH {
struct alignas(sizeof(Floats)) BatchRow {
    Wide3 direction; ///< Of its linear impulse.
    Jacobian jacobian;
    Floats inverse_mass;
    Floats mass; ///< 0 if the row can move nothing.
    Floats position;
    Floats error; ///< Of a lock row: what remains after the pin and the earlier locks are corrected.
    Floats impulse;

    // As in JointRow.
    RowKind kind;
    Floats low;
    Floats high;
    Floats target;
    Floats stiffness;
    Floats damping;
    Floats speed;
    Floats max_force;
    Floats middle;
};

/// The LDL factors of a symmetric 3 by 3 matrix.
struct WideFactors {
    Wide3 inverse_diagonal;
    Wide3 lower; ///< yx, zx and zy.
};

struct JointBatch : BatchBodies {
    std::span<BatchRow> rows;
    bool pinned;
    WideInertia inertia_a;
    WideInertia inertia_b;

    // At the start of the step.
    Wide3 first_arm_a; ///< From the centre of the body to its frame.
    Wide3 first_arm_b;
    Wide3 b_to_a;   ///< Between the centres.
    Floats swing_a; ///< The most angular acceleration, for each radian and each newton, that a pull on the frame gives.
    Floats swing_b;
    WideQuat first_frame_a;
    WideQuat first_frame_b;

    // In this substep.
    WideQuat turn_a; ///< Since the start of the step.
    WideQuat turn_b;
    Wide3 arm_a;
    Wide3 arm_b;
    Wide3 gap; ///< From frame b to frame a.
    WideFactors pin_factors;
    Wide3 pin_error;
    Wide3 pin_impulse;

    Wide3 total_impulse;
    Wide3 total_angular_impulse; ///< About frame a.
    std::array<JointState*, lane_count> joint;
    int lanes_used; ///< The spare lanes repeat the first.
};

/// Fills in a batch that has its slots, its joints and room for its rows.
void prepare(JointBatch& batch, const SimulationState& state, std::span<const InverseMass> inverse_masses,
             const JointStep& step);
/// Measures the joints where `moves` has put their bodies, and applies the impulses of the last substep again.
void warm_start(std::span<JointBatch> batches, std::span<Twist> velocities, std::span<const Twist> moves,
                const JointStep& step);
/// Holds the joints together, and undoes a share of their errors. Returns whether damp_swings() may be needed.
bool solve_joints(std::span<JointBatch> batches, std::span<Twist> velocities, const JointStep& step);
/// Damps the swings that a joint's tension would make too quick for the substep to follow.
void damp_swings(std::span<JointBatch> batches, std::span<Twist> velocities, float substep);
/// Turns the frames with their bodies for one substep.
void turn_frames(std::span<JointBatch> batches, std::span<const Twist> velocities, float substep);
/// Removes the velocity that undoing the errors gave the bodies.
void relax(std::span<JointBatch> batches, std::span<Twist> velocities, const JointStep& step);
/// Writes the impulses, loads and strains back to the joints.
void store(const JointBatch& batch, std::span<const Twist> velocities, const JointStep& step, float seconds);
} // namespace amble::bodies::AMBLE_WIDTH
