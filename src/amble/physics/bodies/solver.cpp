#include "amble/physics/bodies/solver.hpp"

#include <algorithm>
#include <numbers>
#include <ranges>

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

Softness softness_of(float ratio, float damping, float substep) {
    const float angle = 2 * std::numbers::pi_v<float> * ratio; // That the spring goes through in a substep.
    const float damped = 2 * damping + angle;
    return {angle / (substep * damped), angle * damped / (1 + angle * damped)};
}

Float4 in_lanes(const Vec3& v) {
    return Float4{v.x, v.y, v.z, 0};
}

Vec3 from_lanes(Float4 v) {
    return {v[0], v[1], v[2]};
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

template <class SlotRange>
void Solver::run_substeps(const SimulationState& state, const SlotRange& slots, std::span<const JointJob> joint_jobs,
                          int refinement, float seconds) {
    const int count = substeps << refinement;
    const float substep = seconds / static_cast<float>(count);
    const auto pieces = static_cast<float>(1 << refinement);
    const JointStep step{substep, softness_of(joint_spring_ratio, joint_damping_ratios[refinement], substep),
                         1 / pieces};
    make_batches(substep);
    const std::span<JointBatch> joints = joint_batcher_.pack(joint_jobs, state, inverse_masses_, step);
    for (int i = 0; i < count; ++i) {
        for (const Index slot : slots) {
            const ExternalForces& drive = forces_[slot];
            Twist& velocity = velocities_[slot];
            velocity = {velocity.linear * drive.kept.linear + drive.gain.linear,
                        velocity.angular * drive.kept.angular + drive.gain.angular};
        }
        warm_start(joints, velocities_, moves_, step);
        warm_start(batches_, velocities_);
        if (solve_joints(joints, velocities_, step)) damp_swings(joints, velocities_, substep);
        push_apart(batches_, velocities_, substep);
        // One pass favours the first points of each face, so a load that lands on it slides off to that side.
        if (refinement > 0) push_apart(batches_, velocities_, substep);
        for (const Index slot : slots) {
            moves_[slot].linear += velocities_[slot].linear * substep;
            moves_[slot].angular += velocities_[slot].angular * substep;
        }
        turn_frames(joints, velocities_, substep);
        relax(joints, velocities_, step);
        relax(batches_, velocities_, moves_, substep);
    }
    for (const JointBatch& batch : joints) {
        store(batch, velocities_, step, seconds);
        for (int lane = 0; lane < batch.lanes_used; ++lane) {
            rotations_[batch.slot_a[lane]] = batch.turn_a.lane(lane);
            rotations_[batch.slot_b[lane]] = batch.turn_b.lane(lane);
        }
    }
    for (std::size_t i = 0; i < batches_.size(); ++i) {
        if (jobs_.size() >= SimulationState::least_to_prefetch && i + 2 < batches_.size())
            for (const Patch* patch : batches_[i + 2].patch) prefetch(*patch);
        Batch& batch = batches_[i];
        store(batch);
        apply_restitution(batch, velocities_, first_velocities_, inverse_masses_);
    }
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
        run_substeps(state, std::views::iota(group.first_slot, group.end_slot), joints_left.first(group.joint_jobs), 0,
                     seconds);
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

// Prefetches the patches of about one batch, starting at `first_job`.
void Solver::prefetch_patches(std::size_t first_job) const {
    if (jobs_.size() < SimulationState::least_to_prefetch) return;
    for (std::size_t i = first_job; i < std::min(first_job + lane_count, jobs_.size()); ++i) prefetch(*jobs_[i].patch);
}

void Solver::make_batches(float substep) {
    const auto batch_from = [&](std::size_t first) {
        const int colour = jobs_[first].order / Manifold::most_points;
        const std::size_t limit = std::min(jobs_.size(), first + (colour == colours ? 1 : lane_count));
        std::size_t end = first + 1;
        while (end < limit && jobs_[end].order / Manifold::most_points == colour) ++end;
        return std::span(jobs_).subspan(first, end - first);
    };
    const auto points_of = [](const PatchJob& job) {
        return Manifold::most_points - job.order % Manifold::most_points;
    };
    std::size_t batches = 0;
    std::size_t points = 0;
    for (std::size_t first = 0; first < jobs_.size(); first += batch_from(first).size(), ++batches)
        points += points_of(jobs_[first]);
    if (batch_store_.size() < batches) batch_store_.resize(batches);
    if (point_store_.size() < points) point_store_.resize(points);
    batches_ = std::span(batch_store_).first(batches);

    const std::array softness{softness_of(support_spring_ratio, damping_ratio, substep),
                              softness_of(spring_ratio, damping_ratio, substep)};
    std::size_t first = 0;
    std::span<BatchPoint> room = point_store_;
    for (Batch& batch : batches_) {
        const std::span<const PatchJob> jobs = batch_from(first);
        first += jobs.size();
        prefetch_patches(first + lane_count);
        batch.points = room.first(points_of(jobs[0]));
        room = room.subspan(batch.points.size());
        for (int lane = 0; lane < lane_count; ++lane) {
            const PatchJob job = lane < std::ssize(jobs) ? jobs[lane] : PatchJob{&spare_, 0, 0, 0};
            batch.patch[lane] = job.patch;
            batch.slot_a[lane] = job.slot_a;
            batch.slot_b[lane] = job.slot_b;
            const Softness& soft = softness[inverse_masses_[job.slot_b].inverse_mass > 0 ? 1 : 0];
            batch.push_rate[lane] = soft.push_rate;
            batch.stiffness[lane] = soft.stiffness;
        }
        prepare(batch, inverse_masses_);
    }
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
