#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "amble/physics/bodies/solver.hpp"

// Graph colouring and grouping: puts the Solver's jobs in an order in which those of a batch share no dynamic body.
namespace amble::bodies {
namespace {
// Below this strain, a joint cannot be the reason to refine an island of any size.
constexpr float notable_strain = 0.6f;
// Groups have at least this many bodies: enough to fill the lanes, and few enough that their batches stay in the cache.
constexpr Index least_group = 200;
} // namespace

void Solver::colour_joints(SimulationState& state) {
    joint_jobs_.clear();
    if (state.attached_joints == 0) return;
    rotations_.resize(velocities_.size());
    for (const Index body : state.awake) {
        state.prefetch_after(state.bodies[body], offsetof(Body, ground));
        if (!state.bodies[body].dynamic()) continue;
        state.visit_joints(body, [&](Index index, int side) {
            JointState& joint = state.joints[index];
            const Index other = slot_of(state.bodies[joint.body[1 - side]]);
            const bool both_dynamic = inverse_masses_[other].inverse_mass > 0;
            if (side == 1 && both_dynamic) return; // The other body lists it.
            const Index own = slot_of(state.bodies[body]);
            const int colour = std::countr_one(totals_[own].joint_colours | totals_[other].joint_colours);
            const std::uint32_t bit = 1U << std::min(colour, joint_colours - 1);
            totals_[own].joint_colours |= bit;
            if (both_dynamic) totals_[other].joint_colours |= bit;
            const auto [low, high] = std::minmax(own, other);
            totals_[low].last_partner = std::max(totals_[low].last_partner, high);
            joint_jobs_.push_back({&joint, side == 0 ? own : other, side == 0 ? other : own, colour});
            solved_joints_.push_back(index);
            if (joint.changed || joint.refinement > 0 || joint.strain > notable_strain) seeds_.push_back(own);
        });
    }
}

void Solver::colour_jobs(SimulationState& state) {
    unordered_.clear();
    overloaded_.clear();
    for (std::size_t place = 0; place < state.active.size(); ++place) {
        if (const Contact* ahead = state.contact_ahead(place); ahead != nullptr && ahead->first_patch != none) {
            prefetch(state.patches[ahead->first_patch].count, 2 * sizeof(Index));
            for (const Index body : ahead->body) prefetch(state.bodies[body].awake_slot);
        }
        const Index index = state.active[place];
        const Contact& contact = state.contacts[index];
        if (contact.first_patch == none) continue;
        const Index slot_a = slot_of(state.bodies[contact.body[0]]);
        const Index slot_b = slot_of(state.bodies[contact.body[1]]);
        const bool is_dynamic = inverse_masses_[slot_b].inverse_mass > 0;
        if (contact.overloaded) overloaded_.push_back(index);
        const auto [low, high] = std::minmax(slot_a, slot_b);
        totals_[low].last_partner = std::max(totals_[low].last_partner, high);
        for (Index patch = contact.first_patch; patch != none; patch = state.patches[patch].next) {
            // Contacts with bodies that are not dynamic are solved last, so that they take priority.
            const std::uint32_t taken = totals_[slot_a].colours | totals_[slot_b].colours;
            int colour = patch_colours;
            if (taken != ~0U) {
                colour = is_dynamic ? std::countr_one(taken) : patch_colours - 1 - std::countl_one(taken);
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
    const auto sort_by_group = [&](const auto& jobs, auto& sorted, std::size_t SlotGroup::* count) {
        const auto count_of = [&](const auto& job) -> std::size_t& {
            return groups_[group_of_[std::max(job.slot_a, job.slot_b)]].*count;
        };
        for (const auto& job : jobs) ++count_of(job);
        std::size_t start = 0;
        for (SlotGroup& group : groups_) start += std::exchange(group.*count, start);
        sorted.resize(jobs.size());
        for (const auto& job : jobs) sorted[count_of(job)++] = job;
        for (std::size_t i = groups_.size() - 1; i > 0; --i) groups_[i].*count -= groups_[i - 1].*count;
    };
    sort_by_group(unordered_, grouped_, &SlotGroup::jobs);
    sort_by_group(joint_jobs_, grouped_joint_jobs_, &SlotGroup::joint_jobs);
}

// By colour, and within a colour by the number of points, so that a batch's lanes have much the same work.
void Solver::order_jobs(std::span<const PatchJob> group) {
    constexpr int orders = (patch_colours + 1) * Manifold::most_points;
    std::array<Index, orders + 1> starts{};
    for (const PatchJob& job : group) ++starts[job.order + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    jobs_.resize(group.size());
    for (const PatchJob& job : group) jobs_[starts[job.order]++] = job;
}
} // namespace amble::bodies
