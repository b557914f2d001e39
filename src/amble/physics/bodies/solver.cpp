#include "amble/physics/bodies/solver.hpp"

#include <algorithm>
#include <bit>
#include <numbers>
#include <numeric>

#include "amble/physics/bodies/stages.hpp"

namespace amble::bodies {
namespace {
constexpr int substeps = 4;
// The frequency of a contact's spring, over that of the substeps. Stiffer ones sink less, but make stacks ring.
constexpr float spring_ratio = 0.125f;
// What cannot give way pushes back harder, so that a pile does not press its bottom layer into the floor.
constexpr float support_spring_ratio = 0.25f;
// Ten times critical: bodies ease out of overlap.
constexpr float damping_ratio = 10;

// Patches of one colour share no dynamic body. Those left over, on a body with more patches than this, go one by one.
constexpr int colours = 32;
constexpr int orders = (colours + 1) * Manifold::most_points;

// Groups have at least this many bodies: enough to fill the lanes, and few enough that their batches stay in the cache.
constexpr Index least_group = 200;

Softness softness_of(float ratio, float substep) {
    const float angle = 2 * std::numbers::pi_v<float> * ratio; // That the spring goes through in a substep.
    const float damped = 2 * damping_ratio + angle;
    return {angle / (substep * damped), angle * damped / (1 + angle * damped)};
}

Float4 in_lanes(const Vec3& v) {
    return Float4{v.x, v.y, v.z, 0};
}

Vec3 from_lanes(Float4 v) {
    return {v[0], v[1], v[2]};
}

Index slot_of(const Body& body) {
    return body.awake() ? body.awake_slot + 1 : 0;
}
} // namespace

void Solver::solve(SimulationState& state, float seconds) {
    if (std::ranges::none_of(state.awake, [&](Index body) { return state.bodies[body].dynamic(); })) return;
    const float substep = seconds / substeps;
    load_bodies(state, substep);
    colour_jobs(state);
    group_jobs();
    std::size_t first = 0;
    for (const SlotGroup& group : groups_) {
        const std::span<const PatchJob> jobs = std::span(grouped_).subspan(first, group.jobs);
        first += group.jobs;
        order_jobs(jobs);
        make_batches(substep);
        run_substeps(group, substep);
        add_up_loads(jobs);
    }
}

void Solver::run_substeps(const SlotGroup& group, float substep) {
    for (int i = 0; i < substeps; ++i) {
        for (Index slot = group.first_slot; slot < group.end_slot; ++slot) {
            const ExternalForces& drive = forces_[slot];
            Twist& velocity = velocities_[slot];
            velocity = {velocity.linear * drive.kept.linear + drive.gain.linear,
                        velocity.angular * drive.kept.angular + drive.gain.angular};
        }
        warm_start(batches_, velocities_);
        push_apart(batches_, velocities_, substep);
        for (Index slot = group.first_slot; slot < group.end_slot; ++slot) {
            moves_[slot].linear += velocities_[slot].linear * substep;
            moves_[slot].angular += velocities_[slot].angular * substep;
        }
        relax(batches_, velocities_, moves_, substep);
    }
    for (Batch& batch : batches_) {
        store(batch);
        apply_restitution(batch, velocities_, first_velocities_, inverse_masses_);
    }
}

Solver::BodyMotion Solver::outcome(const Body& body) const {
    const Index slot = slot_of(body);
    return {no_longer_than(from_lanes(velocities_[slot].linear), fastest_speed),
            no_longer_than(from_lanes(velocities_[slot].angular), fastest_spin),
            from_lanes(moves_[slot].linear),
            from_lanes(moves_[slot].angular),
            totals_[slot].load,
            totals_[slot].sunk};
}

void Solver::load_bodies(const SimulationState& state, float substep) {
    const std::size_t slots = state.awake.size() + 1;
    velocities_.resize(slots);
    inverse_masses_.resize(slots);
    forces_.resize(slots);
    moves_.assign(slots, {});
    totals_.assign(slots, {});
    velocities_[0] = {};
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
        forces_[slot] = {
            {in_lanes(no_longer_than(acceleration * substep, fastest_speed)),
             in_lanes(no_longer_than(inverse_masses_[slot].inverse_inertia * body.torque * substep, fastest_spin))},
            {lanes::splat(1 / (1 + body.definition.linear_damping * substep)),
             lanes::splat(1 / (1 + body.definition.angular_damping * substep))}};
    }
    first_velocities_ = velocities_;
}

void Solver::colour_jobs(SimulationState& state) {
    unordered_.clear();
    for (const Index index : state.active) {
        const Contact& contact = state.contacts[index];
        if (contact.first_patch == none) continue;
        const Index slot_a = slot_of(state.bodies[contact.body[0]]);
        const Index slot_b = slot_of(state.bodies[contact.body[1]]);
        const bool is_dynamic = inverse_masses_[slot_b].inverse_mass > 0;
        const auto [low, high] = std::minmax(slot_a, slot_b);
        totals_[low].last_partner = std::max(totals_[low].last_partner, high);
        for (Index patch = contact.first_patch; patch != none; patch = state.patches[patch].next) {
            // What cannot give way is solved last, and so has the last word.
            const std::uint32_t taken = totals_[slot_a].colours | totals_[slot_b].colours;
            int colour = colours;
            if (taken != ~0U) {
                colour = is_dynamic ? std::countr_one(taken) : colours - 1 - std::countl_one(taken);
                totals_[slot_a].colours |= 1U << colour;
                if (is_dynamic) totals_[slot_b].colours |= 1U << colour;
            }
            const int order = (colour + 1) * Manifold::most_points - state.patches[patch].count;
            unordered_.push_back({&state.patches[patch], slot_a, slot_b, order});
        }
    }
}

void Solver::group_jobs() {
    groups_.clear();
    group_of_.resize(velocities_.size());
    Index reach = 0;
    for (Index slot = 1; slot < velocities_.size(); ++slot) {
        if (groups_.empty() || (slot > reach && slot - groups_.back().first_slot >= least_group))
            groups_.push_back({slot, slot});
        ++groups_.back().end_slot;
        group_of_[slot] = static_cast<Index>(groups_.size() - 1);
        reach = std::max(reach, totals_[slot].last_partner);
    }

    // A counting sort. Each count serves as its group's cursor, and then becomes a count again.
    for (const PatchJob& job : unordered_) ++groups_[group_of_[job.slot_a]].jobs;
    std::size_t start = 0;
    for (SlotGroup& group : groups_) start += std::exchange(group.jobs, start);
    grouped_.resize(unordered_.size());
    for (const PatchJob& job : unordered_) grouped_[groups_[group_of_[job.slot_a]].jobs++] = job;
    for (std::size_t i = groups_.size() - 1; i > 0; --i) groups_[i].jobs -= groups_[i - 1].jobs;
}

// By colour, and within a colour by the number of points, so that a batch's lanes have much the same work.
void Solver::order_jobs(std::span<const PatchJob> group) {
    std::array<Index, orders + 1> starts{};
    for (const PatchJob& job : group) ++starts[job.order + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    jobs_.resize(group.size());
    for (const PatchJob& job : group) jobs_[starts[job.order]++] = job;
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

    const std::array softness{softness_of(support_spring_ratio, substep), softness_of(spring_ratio, substep)};
    std::size_t first = 0;
    std::span<BatchPoint> room = point_store_;
    for (Batch& batch : batches_) {
        const std::span<const PatchJob> jobs = batch_from(first);
        first += jobs.size();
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
        totals_[job.slot_b].load += job.patch->total_impulse;
        if (inverse_masses_[job.slot_b].inverse_mass > 0) continue;
        for (const Patch::Anchor& point : job.patch->points()) a.sunk = std::max(a.sunk, -point.separation);
    }
}
} // namespace amble::bodies
