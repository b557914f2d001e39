#pragma once
#include <vector>

#include "amble/physics/bodies/batch.hpp"

namespace amble::bodies {
constexpr float fastest_speed = 500; ///< Metres a second.
constexpr float fastest_spin = 100;  ///< Radians a second.

/// Works out how the awake dynamic bodies move in one step, by soft contacts in substeps. It keeps only its memory.
class Solver {
public:
    struct BodyMotion {
        Vec3 velocity;
        Vec3 spin;
        Vec3 move;
        Vec3 turn;  ///< Its axis times its angle in radians.
        float load; ///< The impulse that it took along the normals of all its contacts.
        float sunk; ///< How far it is into anything that is not dynamic.
    };

    /// Changes nothing of the state but the impulses and separations of its patches.
    void solve(SimulationState& state, float seconds);

    /// For a dynamic body that was awake in the last solve().
    [[nodiscard]] BodyMotion outcome(const Body& body) const;

private:
    /// A patch, with the slots of its bodies. Slot 0 stands for all that are not awake.
    struct PatchJob {
        Patch* patch;
        Index slot_a;
        Index slot_b;
        int order;
    };
    struct ExternalForces {
        Twist gain; ///< In a substep, from gravity and forces.
        Twist kept; ///< The share of its velocity that damping leaves it in a substep.
    };
    struct SlotTotals {
        std::uint32_t colours = 0;
        float load = 0;
        float sunk = 0;
        Index last_partner = 0; ///< The highest slot that it shares a patch with.
    };
    /// A run of slots that shares no patch with any other, and so can be solved by itself while it is in the cache.
    struct SlotGroup {
        Index first_slot;
        Index end_slot;
        std::size_t jobs = 0;
    };

    void load_bodies(const SimulationState& state, float substep);
    void colour_jobs(SimulationState& state);
    void group_jobs();
    void order_jobs(std::span<const PatchJob> group);
    void make_batches(float substep);
    void run_substeps(const SlotGroup& group, float substep);
    void add_up_loads(std::span<const PatchJob> group);

    std::vector<Twist> velocities_;
    std::vector<Twist> first_velocities_;
    std::vector<Twist> moves_;
    std::vector<InverseMass> inverse_masses_;
    std::vector<ExternalForces> forces_;
    std::vector<SlotTotals> totals_;
    std::vector<PatchJob> unordered_;
    std::vector<PatchJob> grouped_;
    std::vector<PatchJob> jobs_; ///< Of one group, in order.
    std::vector<SlotGroup> groups_;
    std::vector<Index> group_of_; ///< By slot.
    std::vector<Batch> batch_store_;
    std::vector<BatchPoint> point_store_;
    std::span<Batch> batches_;
    Patch spare_;
};
} // namespace amble::bodies
