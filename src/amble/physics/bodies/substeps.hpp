#pragma once
#include <array>
#include <memory>
#include <span>

#include "amble/geometry/lanes.hpp"
#include "amble/geometry/transform.hpp"
#include "amble/physics/bodies/state.hpp"

// The work that the Solver hands to the vector kernels in kernels/.
namespace amble::bodies {
constexpr float fastest_speed = 500; ///< Metres a second.
constexpr float fastest_spin = 100;  ///< Radians a second.

/// A velocity and a spin, or a move and a turn. The fourth lanes are unused.
struct Twist {
    lanes::Float4 linear{};
    lanes::Float4 angular{};
};

inline lanes::Float4 in_lanes(const Vec3& v) {
    return lanes::Float4{v.x, v.y, v.z, 0};
}

inline Vec3 from_lanes(lanes::Float4 v) {
    return {v[0], v[1], v[2]};
}

/// A body's inverse mass and inertia: all zero unless it is dynamic.
struct InverseMass {
    float inverse_mass = 0;
    Mat3 inverse_inertia{0};
    Vec3 acceleration{0};
};

/// A constraint as a damped spring over one substep (Catto, "Solver2D", 2024).
struct Softness {
    float push_rate; ///< Speed of recovery for each metre of error.
    float stiffness; ///< The fraction of a rigid constraint's impulse that is applied.
};

struct ExternalForces {
    Twist gain; ///< In a substep, from gravity and forces.
    Twist kept; ///< The share of its velocity that damping leaves it in a substep.
};

/// Patches of one colour share no dynamic body. Those left over, on a body with more patches, go one by one.
constexpr int patch_colours = 32;

/// A patch, with the slots of its bodies. Slot 0 stands for all that are not awake.
struct PatchJob {
    Patch* patch;
    Index slot_a;
    Index slot_b;
    int order; ///< By colour, and then from the most points to the fewest.
};

/// A joint, with the solver's slots for its bodies.
struct JointJob {
    JointState* joint;
    Index slot_a;
    Index slot_b;
    int colour; ///< Jobs of one colour share no dynamic body.
};

/// Those that share a body with more joints than this are left over, and solved one by one.
constexpr int joint_colours = 32;

/// The constants of one substep.
struct JointStep {
    float substep;
    Softness softness;
    /// Stored impulses are those of an ordinary substep. This is the ratio of this substep's length to that.
    float impulse_scale;
};

/// Bodies that share no patch or joint with any others, and how to step them.
struct SubstepWork {
    std::span<const Index> slots;
    std::span<const PatchJob> jobs; ///< In order.
    std::span<const JointJob> joint_jobs;
    float seconds;
    int substeps;
    int pushes; ///< Passes over the contacts in a substep, before the bodies move.
    JointStep step;
    std::array<Softness, 2> contact_softness; ///< Against a body that is not dynamic, and against one that is.

    // By slot.
    std::span<const InverseMass> inverse_masses;
    std::span<const ExternalForces> forces;
    std::span<const Twist> first_velocities;
    std::span<Twist> velocities;
    std::span<Twist> moves;
    std::span<Quat> rotations; ///< Only of the bodies that have joints.
};

/// Runs the substeps of one step. It keeps no state between calls, only allocated buffers.
class Substepper {
public:
    virtual ~Substepper() = default;
    virtual void run(const SimulationState& state, const SubstepWork& work) = 0;
};

// Both give the same bits.
namespace four_wide {
[[nodiscard]] std::unique_ptr<Substepper> make_substepper();
}
namespace eight_wide {
/// Only for x86-64 with AVX2.
[[nodiscard]] std::unique_ptr<Substepper> make_substepper();
} // namespace eight_wide
} // namespace amble::bodies
