#pragma once
#include "amble/geometry/shapes/mass.hpp"
#include "amble/physics/bodies/solver.hpp"
#include "amble/physics/bodies/state.hpp"

// The stages of a step and the operations that they share, grouped by the file that holds them.
namespace amble::bodies {
/// A level face on which one body rests on another. See stacks.cpp.
struct Bearing {
    double height; ///< Of the upper body's centre.
    Index upper;
    Index lower;
    Index patch;
    int upper_side; ///< 0 if the upper body is the patch's a, and 1 if it is b.
};

/// What a body in a stack carries.
struct StackLoad {
    float weight = 0;               ///< Newtons.
    float moment = 0;               ///< That weight, times its mean height above the body's centre.
    float weighted_instability = 0; ///< That weight, times the instability of the stack above.
    int storeys = 0;
    bool heaped = false; ///< Whether something presses on it at a slant, as in a heap, where nothing can buckle.
    bool bonded = false; ///< Whether some body above rests on more than one, as bricks do.
    Index parent = none; ///< The slot of another body in the same bonded stack; none for its root.
    // For a root: `weight` and `weighted_instability`, summed over the bodies that its stack stands on the ground with.
    float base_weight = 0;
    float base_instability = 0;
};

/// Memory that the stages keep between steps only to save allocating it. No result depends on what is left in it.
struct Scratch {
    std::vector<Manifold> manifolds;
    std::vector<Index> indices;
    std::vector<Index> seams;
    std::vector<std::uint8_t> marks; ///< All zero between uses.
    std::vector<std::pair<std::uint64_t, Index>> sorted, misfits;
    std::vector<Bearing> bearings;
    std::vector<StackLoad> stack_loads; ///< By awake slot.
    Solver solver;
};

/// `pose * local`, but quick for the origin, where most centres of mass are.
[[nodiscard]] inline DVec3 world_point(const Pose& pose, const Vec3& local) {
    return local == Vec3(0) ? pose.position : pose * DVec3(local);
}

// broad_phase.cpp
/// Brings a collider's place in the world up to date with its body's.
void follow_body(SimulationState& state, Index index);
/// Ensures that the collider's loose bounds hold it all along its last move, and along `ahead` from where it is.
void refit(SimulationState& state, Index index, const Vec3& ahead);
/// Moves a collider along with a body that has slid by `offset`. It is quick while nothing else is near.
void slide(SimulationState& state, Index index, const DVec3& offset);
/// Queues the collider for the next find_pairs().
void queue(SimulationState& state, Index collider);
/// Makes and removes contacts for the queued colliders.
void find_pairs(SimulationState& state, Scratch& scratch);
/// Decides again whether the contacts between two bodies are solid, and keeps their events as they are.
void reclassify_contacts(SimulationState& state, Index body, Index other);
void remove_contact(SimulationState& state, Index index);
/// Has the next step find a body's contacts afresh, and wake whatever rests on it.
void make_stale(SimulationState& state, Index body);

// narrow_phase.cpp
/// Brings the patches of active contacts up to date, and wakes what they touch.
void find_patches(SimulationState& state, Scratch& scratch, float seconds);
void remove_patches(SimulationState& state, Contact& contact);

// motion.cpp
/// Works out a body's mass, centre and radii from its colliders.
void update_mass(SimulationState& state, Index index);
[[nodiscard]] Mat3 world_inverse_inertia(const Body& body);
/// Gives steered bodies their velocities, and readies every awake body's bounds for the move ahead.
void predict(SimulationState& state, float seconds);
/// Moves the awake bodies as the solver says.
void move_bodies(SimulationState& state, Scratch& scratch, float seconds);

// ordering.cpp

/// Sorts the awake bodies and the active contacts by serial.
void put_in_order(SimulationState& state, Scratch& scratch);

// riders.cpp
/// `own`, with the body's riders added as point masses.
[[nodiscard]] MassProperties with_riders(const SimulationState& state, Index body, MassProperties own);
/// Ends every ride that the body is part of, as the rider or as the ground.
void end_rides(SimulationState& state, Index body);

// joints.cpp
/// Whether a joint between the two bodies keeps them from colliding.
[[nodiscard]] bool joint_forbids_contact(const SimulationState& state, Index first, Index second);
/// Wakes the dynamic bodies at both ends of each of a body's joints.
void wake_jointed(SimulationState& state, Index body);
void detach_joints(SimulationState& state, Index body);
/// The refinement that the joints of these bodies need now, going by their strains after the last step.
[[nodiscard]] int adapt_refinement(SimulationState& state, std::span<const Index> island, float seconds);
/// About how many newtons a joint with a linear spring will pull with in the next step; 0 for any other joint.
[[nodiscard]] float expected_pull(const SimulationState& state, const JointState& joint, float substep);
/// After the solve: breaks the joints that were overloaded, and keeps running motors awake.
void review_joints(SimulationState& state, std::span<const Index> solved);

// stacks.cpp
/// Now and then, sets the refinement that each awake body needs for the stack on it to stand.
void review_stacks(SimulationState& state, Scratch& scratch, float seconds);
/// Whether the patch is a level face, and the body on that side of it is the lower one.
[[nodiscard]] bool bears(const SimulationState& state, const Patch& patch, int side);
/// Whether a body rests there on one that is much lighter. Both must be dynamic.
[[nodiscard]] bool is_overloaded(const SimulationState& state, const Contact& contact, const Patch& patch);

// events.cpp
[[nodiscard]] bool reports(const SimulationState& state, const ColliderState& a, const ColliderState& b);
/// Updates SimulationState::watched for a collider that has changed.
void recount_watched(SimulationState& state, Index index);
void report_touches(SimulationState& state, Scratch& scratch, float seconds);
void report_leaving(SimulationState& state, Contact& contact);

// islands.cpp
/// Wakes a body that is not fixed, and every sleeping body that is linked to it by patches and joints.
void wake(SimulationState& state, Index body);
/// Puts to sleep the islands that have come to rest.
void rest(SimulationState& state, Scratch& scratch, float seconds);
} // namespace amble::bodies
