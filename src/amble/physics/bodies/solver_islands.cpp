#include <algorithm>
#include <utility>

#include "amble/physics/bodies/solver.hpp"
#include "amble/physics/bodies/stages.hpp"

// Finds the islands that need shorter substeps, so that the Solver can take them apart from the rest.
namespace amble::bodies {
namespace {
// An island with a braced body is also refined, unless it has more bodies than this and so is a heap.
constexpr std::size_t largest_braced_island = 100;
// An island is refined only so far that it costs what this many ordinary bodies do.
constexpr std::size_t most_refined_work = 4000;
} // namespace

Index Solver::island_root(Index slot) {
    while (island_links_[slot].parent != slot) {
        Index& parent = island_links_[slot].parent;
        slot = parent = island_links_[parent].parent;
    }
    return slot;
}

// From the jobs, which lie side by side in memory. Following the bodies' own lists would miss the cache in a large
// heap.
void Solver::find_islands() {
    island_links_.resize(velocities_.size());
    for (Index slot = 0; slot < island_links_.size(); ++slot) island_links_[slot] = {slot, 0};
    const auto join = [&](const auto& job) {
        if (inverse_masses_[job.slot_a].inverse_mass == 0 || inverse_masses_[job.slot_b].inverse_mass == 0) return;
        const Index a = island_root(job.slot_a);
        const Index b = island_root(job.slot_b);
        island_links_[std::max(a, b)].parent = std::min(a, b);
    };
    std::ranges::for_each(unordered_, join);
    std::ranges::for_each(joint_jobs_, join);
    for (Index slot = 1; slot < island_links_.size(); ++slot)
        if (const Index root = island_root(slot); root != slot)
            island_links_[slot].next = std::exchange(island_links_[root].next, slot);
}

// Gives an island the greatest refinement that its stacks, its joints or its braced bodies need.
void Solver::refine_island(SimulationState& state, Index root, float seconds) {
    int refinement = 0;
    bool braced = false;
    bool jointed = false;
    island_.clear();
    for (Index slot = root; slot != 0; slot = island_links_[slot].next) {
        refinement = std::max(refinement, totals_[slot].refinement);
        braced = braced || totals_[slot].braced;
        jointed = jointed || totals_[slot].joint_colours != 0;
        island_.push_back(state.awake[slot - 1]);
    }
    if (jointed && 2 * island_.size() <= most_refined_work)
        refinement = std::max(refinement, adapt_refinement(state, island_, seconds));
    if (braced && island_.size() <= largest_braced_island) refinement = std::max(refinement, 1);
    while (refinement > 0 && (island_.size() << refinement) > most_refined_work) --refinement;
    for (Index slot = root; slot != 0; slot = island_links_[slot].next) {
        totals_[slot].refinement = refinement;
        if (refinement > 0) refined_[refinement].slots.push_back(slot);
    }
}

// Moves the jobs of the islands that need shorter substeps out of the common lists.
void Solver::set_aside_refined(SimulationState& state, float seconds) {
    for (RefinedSet& set : refined_) {
        set.slots.clear();
        set.jobs.clear();
        set.joint_jobs.clear();
    }
    find_islands();
    for (const Index seed : seeds_)
        if (const Index root = island_root(seed); !std::exchange(totals_[root].reviewed, true))
            refine_island(state, root, seconds);
    const auto set_aside = [&](auto& jobs, auto member) {
        std::erase_if(jobs, [&](const auto& job) {
            const int refinement = std::max(totals_[job.slot_a].refinement, totals_[job.slot_b].refinement);
            if (refinement <= 0) return false;
            (refined_[refinement].*member).push_back(job);
            for (const Index slot : {job.slot_a, job.slot_b})
                if (slot != 0 && inverse_masses_[slot].inverse_mass == 0) refined_[refinement].slots.push_back(slot);
            return true;
        });
    };
    set_aside(unordered_, &RefinedSet::jobs);
    set_aside(joint_jobs_, &RefinedSet::joint_jobs);
}
} // namespace amble::bodies
