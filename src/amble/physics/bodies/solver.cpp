#include "amble/physics/bodies/solver.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "amble/physics/bodies/stages.hpp"

namespace amble::bodies {
namespace {
constexpr int substeps = 4;
// The frequency of a contact's spring, over that of the substeps. Stiffer ones sink less, but make stacks ring.
constexpr float spring_ratio = 0.125f;
// A body that is not dynamic pushes back harder, so that a pile does not press its bottom layer into the floor.
constexpr float support_spring_ratio = 0.25f;
// Ten times critical: bodies ease out of overlap.
constexpr float damping_ratio = 10;
// The same ratio of frequencies for joints. Above about 0.22, a chain with a heavy load gains energy as it bounces.
constexpr float joint_spring_ratio = 0.2f;
// By refinement. They grow faster than the substeps shrink, so a refined joint closes more slowly. Closing at full
// speed the gap that longer substeps have left would throw the load into the air.
constexpr std::array<float, most_refinement + 1> joint_damping_ratios{3, 6, 20, 64, 200};
// The square of the phase in radians that a body's springs may swing it through in a substep.
constexpr float quickest_sprung_swing = 0.125f;
// A braced body has the inertia of its load, divided by this.
constexpr float braced_ratio = 3;
// With fewer patches and joints than this, eight lanes would be mostly empty.
[[maybe_unused]] constexpr std::size_t least_for_eight_lanes = 24;

Softness softness_of(float ratio, float damping, float substep) {
    const float angle = 2 * std::numbers::pi_v<float> * ratio; // That the spring goes through in a substep.
    const float damped = 2 * damping + angle;
    return {angle / (substep * damped), angle * damped / (1 + angle * damped)};
}

// A patch stores the impulses of an ordinary substep, however short the substeps that it is solved in.
void scale_impulses(Patch& patch, float scale) {
    patch.friction_impulse *= scale;
    patch.twist_impulse *= scale;
    for (Patch::Anchor& point : patch.point) point.impulse *= scale;
}
} // namespace

float joint_stiffness(float seconds) {
    const float frequency = 2 * std::numbers::pi_v<float> * joint_spring_ratio * substeps / seconds;
    return frequency * frequency;
}

float contact_stiffness(bool both_dynamic, float seconds) {
    const float frequency =
        2 * std::numbers::pi_v<float> * (both_dynamic ? spring_ratio : support_spring_ratio) * substeps / seconds;
    return frequency * frequency;
}

Substepper& Solver::substepper_for([[maybe_unused]] std::size_t jobs, [[maybe_unused]] Kernel kernel) {
#ifdef __x86_64__
    const bool wide = kernel == Kernel::fastest ? jobs >= least_for_eight_lanes : kernel == Kernel::eight_wide;
    if (wide && is_available(Kernel::eight_wide)) {
        if (!eight_wide_) eight_wide_ = eight_wide::make_substepper();
        return *eight_wide_;
    }
#endif
    return *four_wide_;
}

void Solver::run_substeps(const SimulationState& state, std::span<const Index> slots,
                          std::span<const JointJob> joint_jobs, int refinement, float seconds) {
    const int count = substeps << refinement;
    const float substep = seconds / static_cast<float>(count);
    const SubstepWork work{
        .slots = slots,
        .jobs = jobs_,
        .joint_jobs = joint_jobs,
        .seconds = seconds,
        .substeps = count,
        // One pass favours the first points of each face, so a load that lands on it slides off to that side.
        .pushes = refinement > 0 ? 2 : 1,
        .step = {substep, softness_of(joint_spring_ratio, joint_damping_ratios[refinement], substep),
                 1 / static_cast<float>(1 << refinement)},
        .contact_softness = {softness_of(support_spring_ratio, damping_ratio, substep),
                             softness_of(spring_ratio, damping_ratio, substep)},
        .inverse_masses = inverse_masses_,
        .forces = forces_,
        .first_velocities = first_velocities_,
        .velocities = velocities_,
        .moves = moves_,
        .rotations = rotations_};
    substepper_for(jobs_.size() + joint_jobs.size(), state.kernel).run(state, work);
}

void Solver::solve(SimulationState& state, float seconds) {
    solved_joints_.clear();
    if (std::ranges::none_of(state.awake, [&](Index body) { return state.bodies[body].dynamic(); })) return;
    load_bodies(state, seconds / substeps);
    colour_jobs(state);
    colour_joints(state);
    steady_sprung_bodies(state, seconds / substeps);
    for (const Index index : overloaded_) {
        const auto [heavy, light] = std::ranges::minmax(state.contacts[index].body, {},
                                                        [&](Index body) { return state.bodies[body].inverse_mass; });
        brace(state, light, 1 / state.bodies[heavy].inverse_mass, seconds / substeps);
    }
    if (!seeds_.empty()) set_aside_refined(state, seconds);
    group_jobs();
    std::span<const PatchJob> jobs_left = grouped_;
    std::span<const JointJob> joints_left = grouped_joint_jobs_;
    for (const SlotGroup& group : groups_) {
        order_jobs(jobs_left.first(group.jobs));
        group_slots_.resize(group.end_slot - group.first_slot);
        std::iota(group_slots_.begin(), group_slots_.end(), group.first_slot);
        run_substeps(state, group_slots_, joints_left.first(group.joint_jobs), 0, seconds);
        add_up_loads(jobs_left.first(group.jobs));
        jobs_left = jobs_left.subspan(group.jobs);
        joints_left = joints_left.subspan(group.joint_jobs);
    }
    for (int refinement = 1; refinement <= most_refinement && !seeds_.empty(); ++refinement)
        solve_refined(state, refinement, seconds);
}

// The groups have moved these bodies as if they were free, so they are put back first.
void Solver::solve_refined(const SimulationState& state, int refinement, float seconds) {
    RefinedSet& set = refined_[refinement];
    if (set.slots.empty()) return;
    std::ranges::sort(set.slots);
    set.slots.erase(std::ranges::unique(set.slots).begin(), set.slots.end());
    const auto pieces = static_cast<float>(1 << refinement);
    for (const Index slot : set.slots) {
        velocities_[slot] = first_velocities_[slot];
        moves_[slot] = {};
        if (const Body& body = state.bodies[state.awake[slot - 1]]; body.dynamic())
            load_forces(body, seconds / substeps / pieces);
    }
    for (const PatchJob& job : set.jobs) scale_impulses(*job.patch, 1 / pieces);
    order_jobs(set.jobs);
    run_substeps(state, set.slots, set.joint_jobs, refinement, seconds);
    for (const PatchJob& job : set.jobs) scale_impulses(*job.patch, pieces);
    add_up_loads(set.jobs);
}

// A spring that pulls hard on a lever would swing a small body faster than the substeps can follow. Such a body is
// solved as if it had more inertia, but the same angular momentum. That can only take energy away.
void Solver::steady_sprung_bodies(const SimulationState& state, float substep) {
    bool sprung = false;
    for (const JointJob& job : joint_jobs_) {
        const float pull = expected_pull(state, *job.joint, substep);
        if (pull == 0) continue;
        sprung = true;
        for (const int side : {0, 1}) {
            const Body& body = state.bodies[job.joint->body[side]];
            if (!body.dynamic()) continue;
            const Mat3& inverse = body.inverse_inertia;
            const Vec3 arm = Vec3(job.joint->frame[side].position) - body.local_center;
            const Vec3 along = unit_or_zero(arm);
            const float across = inverse[0].x + inverse[1].y + inverse[2].z - dot(along, inverse * along);
            totals_[slot_of(body)].swing += pull * length(arm) * across * substep * substep;
        }
    }
    for (Index slot = 1; sprung && slot < totals_.size(); ++slot) {
        if (totals_[slot].swing <= quickest_sprung_swing) continue;
        const float scale = quickest_sprung_swing / totals_[slot].swing;
        inverse_masses_[slot].inverse_inertia *= scale;
        velocities_[slot].angular *= scale;
        first_velocities_[slot] = velocities_[slot];
        load_forces(state.bodies[state.awake[slot - 1]], substep);
    }
}

// One pass cannot carry a heavy body's weight through a light one, which then acts as a spring. So a light body that is
// caught between its load and its support is solved as if it had more inertia, but the same weight.
void Solver::brace(const SimulationState& state, Index body, float carried_mass, float substep) {
    InverseMass& inverse = inverse_masses_[slot_of(state.bodies[body])];
    const float mass = carried_mass / braced_ratio;
    if (mass * inverse.inverse_mass <= 1) return;
    bool supported = false;
    const auto visit_supports = [&](auto&& visitor) {
        state.visit_body_contacts(body, [&](Index index, int side) {
            const Contact& contact = state.contacts[index];
            for (Index patch = contact.first_patch; patch != none; patch = state.patches[patch].next)
                if (bears(state, state.patches[patch], 1 - side)) visitor(contact.body[1 - side]);
        });
    };
    visit_supports([&](Index) { supported = true; });
    if (!supported) return;
    const float scale = 1 / (mass * inverse.inverse_mass);
    inverse = {inverse.inverse_mass * scale, inverse.inverse_inertia * scale, inverse.acceleration * scale};
    load_forces(state.bodies[body], substep);
    totals_[slot_of(state.bodies[body])].braced = true;
    seeds_.push_back(slot_of(state.bodies[body]));
    visit_supports([&](Index support) { brace(state, support, mass, substep); });
}

[[gnu::flatten]] Solver::SolvedMotion Solver::outcome(const Body& body) const {
    const Index slot = slot_of(body);
    return {no_longer_than(from_lanes(velocities_[slot].linear), fastest_speed),
            no_longer_than(from_lanes(velocities_[slot].angular), fastest_spin),
            from_lanes(moves_[slot].linear),
            from_lanes(moves_[slot].angular),
            totals_[slot].load,
            totals_[slot].sunk,
            totals_[slot].conveyed,
            totals_[slot].joint_colours != 0 ? std::optional(rotations_[slot]) : std::nullopt};
}

[[gnu::flatten]] void Solver::load_bodies(const SimulationState& state, float substep) {
    const std::size_t slots = state.awake.size() + 1;
    velocities_.resize(slots);
    inverse_masses_.resize(slots);
    forces_.resize(slots);
    moves_.assign(slots, {});
    totals_.assign(slots, {});
    velocities_[0] = {};
    seeds_.clear();
    for (const Index index : state.awake) {
        const Body& body = state.bodies[index];
        const Index slot = slot_of(body);
        state.prefetch_after(body, stepped_bytes);
        velocities_[slot] = {in_lanes(body.velocity), in_lanes(body.spin)};
        if (!body.dynamic()) {
            inverse_masses_[slot] = {};
            forces_[slot] = {{}, {lanes::splat(1), lanes::splat(1)}};
            continue;
        }
        const Vec3 acceleration = state.gravity * body.definition.gravity_scale + body.force * body.inverse_mass;
        inverse_masses_[slot] = {body.inverse_mass, world_inverse_inertia(body), acceleration};
        load_forces(body, substep);
        totals_[slot].refinement = body.refinement;
        if (body.refinement > 0) seeds_.push_back(slot);
    }
    first_velocities_ = velocities_;
}

void Solver::load_forces(const Body& body, float substep) {
    const InverseMass& inverse = inverse_masses_[slot_of(body)];
    forces_[slot_of(body)] = {{in_lanes(no_longer_than(inverse.acceleration * substep, fastest_speed)),
                               in_lanes(no_longer_than(inverse.inverse_inertia * body.torque * substep, fastest_spin))},
                              {lanes::splat(1 / (1 + body.definition.linear_damping * substep)),
                               lanes::splat(1 / (1 + body.definition.angular_damping * substep))}};
}

void Solver::add_up_loads(std::span<const PatchJob> group) {
    for (const PatchJob& job : group) {
        SlotTotals& a = totals_[job.slot_a];
        a.load += job.patch->total_impulse;
        a.conveyed = a.conveyed || job.patch->surface_velocity != Vec3(0);
        totals_[job.slot_b].load += job.patch->total_impulse;
        if (inverse_masses_[job.slot_b].inverse_mass > 0) continue;
        for (const Patch::Anchor& point : job.patch->points()) a.sunk = std::max(a.sunk, -point.separation);
    }
}
} // namespace amble::bodies
