#pragma once
#include <optional>
#include <vector>

#include "amble/physics/bodies/substeps.hpp"

namespace amble::bodies {
/// The stiffness of a hard joint in an island that is not refined, over its effective mass.
[[nodiscard]] float joint_stiffness(float seconds);
/// The stiffness of a contact point in an island that is not refined, over its effective mass.
[[nodiscard]] float contact_stiffness(bool both_dynamic, float seconds);

/// Works out how the awake dynamic bodies move in one step, by soft contacts and joints in substeps.
/// It keeps no state between steps, only allocated buffers.
class Solver {
public:
    struct SolvedMotion {
        Vec3 velocity;
        Vec3 spin;
        Vec3 move;
        Vec3 turn;     ///< Its axis times its angle in radians.
        float load;    ///< The impulse that it took along the normals of all its contacts.
        float sunk;    ///< How far it is into anything that is not dynamic.
        bool conveyed; ///< Whether it touches a conveyor.
        /// For a body with joints: its substeps' turns composed, where `turn` only adds them. Joints need that
        /// accuracy.
        std::optional<Quat> rotation;
    };

    /// Changes nothing of the state but what its patches and joints record of the solve.
    void solve(SimulationState& state, float seconds);

    /// For a dynamic body that was awake in the last solve().
    [[nodiscard]] SolvedMotion outcome(const Body& body) const;
    /// The joints of the last solve().
    [[nodiscard]] std::span<const Index> solved_joints() const { return solved_joints_; }

private:
    /// A slot's place in a disjoint-set forest of islands. An island's root is its lowest slot.
    struct IslandLink {
        Index parent;
        Index next; ///< The island's next slot, or 0.
    };
    struct SlotTotals {
        std::uint32_t colours = 0;
        float load = 0;
        float sunk = 0;
        bool conveyed = false;
        bool braced = false;
        Index last_partner = 0; ///< The highest slot that it shares a patch or a joint with.
        std::uint32_t joint_colours = 0;
        float swing = 0;       ///< The square of the phase that its springs swing it through in a substep.
        int refinement = 0;    ///< First what the body's stack needs; later what is chosen for its island.
        bool reviewed = false; ///< For the root of an island: whether its refinement has been chosen.
    };
    /// A run of slots that shares no patch or joint with any other, and so can be solved by itself while it is in the
    /// cache.
    struct SlotGroup {
        Index first_slot;
        Index end_slot;
        std::size_t jobs = 0;
        std::size_t joint_jobs = 0;
    };
    /// The islands that share a refinement above 0.
    struct RefinedSet {
        std::vector<Index> slots; ///< With those of the kinematic bodies that they touch.
        std::vector<PatchJob> jobs;
        std::vector<JointJob> joint_jobs;
    };

    [[nodiscard]] static Index slot_of(const Body& body) { return body.awake() ? body.awake_slot + 1 : 0; }

    void load_bodies(const SimulationState& state, float substep);
    void load_forces(const Body& body, float substep);
    void colour_jobs(SimulationState& state);
    void colour_joints(SimulationState& state);
    void steady_sprung_bodies(const SimulationState& state, float substep);
    void brace(const SimulationState& state, Index body, float carried_mass, float substep);
    Index island_root(Index slot);
    void find_islands();
    void refine_island(SimulationState& state, Index root, float seconds);
    void set_aside_refined(SimulationState& state, float seconds);
    void solve_refined(const SimulationState& state, int refinement, float seconds);
    void group_jobs();
    void order_jobs(std::span<const PatchJob> group);
    Substepper& substepper_for(std::size_t jobs, Kernel kernel);
    void run_substeps(const SimulationState& state, std::span<const Index> slots, std::span<const JointJob> joint_jobs,
                      int refinement, float seconds);
    void add_up_loads(std::span<const PatchJob> group);

    std::vector<Twist> velocities_;
    std::vector<Twist> first_velocities_;
    std::vector<Twist> moves_;
    std::vector<Quat> rotations_; ///< Only of the bodies that have joints.
    std::vector<InverseMass> inverse_masses_;
    std::vector<ExternalForces> forces_;
    std::vector<SlotTotals> totals_;
    std::vector<PatchJob> unordered_;
    std::vector<PatchJob> grouped_;
    std::vector<PatchJob> jobs_; ///< Of one group, in order.
    std::vector<SlotGroup> groups_;
    std::vector<Index> group_of_; ///< By slot.
    std::vector<Index> group_slots_;
    std::vector<Index> solved_joints_;
    std::vector<JointJob> joint_jobs_;
    std::vector<JointJob> grouped_joint_jobs_;
    std::vector<Index> overloaded_;        ///< The contacts at which a heavy body rests on a light one.
    std::vector<Index> seeds_;             ///< The slots whose islands may need refinement.
    std::vector<Index> island_;            ///< The bodies of one island.
    std::vector<IslandLink> island_links_; ///< By slot.
    std::array<RefinedSet, most_refinement + 1> refined_;
    std::unique_ptr<Substepper> four_wide_ = four_wide::make_substepper();
    std::unique_ptr<Substepper> eight_wide_; ///< Made when first needed.
};
} // namespace amble::bodies
