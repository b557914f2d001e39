#include "amble/navigation/search.hpp"

#include <algorithm>
#include <set>

namespace amble::navigation {
namespace {
// In generations; one generation is one step of spreading. Each kind of task waits for the simpler kinds, so that a
// place is reached in the simplest way: aiming jumps only to targets that cannot be walked to, and so on.
constexpr std::uint64_t aim_delay = 24;
constexpr std::uint64_t operate_delay = 40;
constexpr std::uint64_t pass_delay = 1000;
constexpr std::uint64_t wander_delay = 1'000'000;

constexpr std::size_t aim_weight = 16; // Tasks that one `aim` counts as.

static_assert(Search::most_places * sizeof(Place) < 350'000'000, "docs/audit.md gives this figure");
} // namespace

Search::Search(const SearchLevel& level, const Cells& cells, const MoverState& start, SearchOptions options)
    : options_(std::move(options)), builder_(level, cells, options_.seed) {
    builder_.is_cancelled = options_.is_cancelled;
    builder_.start_at(start, options_.arrangement);
    schedule_new_places();
}

SearchEnd Search::run() {
    for (;;) {
        if (options_.is_cancelled && options_.is_cancelled()) return SearchEnd::asked;
        if (options_.is_over && options_.is_over(*this)) return SearchEnd::asked;
        if (due_.empty() && work() >= std::min(options_.least_work, options_.budget)) return SearchEnd::dry;
        if (work() >= options_.budget) return SearchEnd::out_of_budget;
        if (graph().places.size() >= most_places) return SearchEnd::out_of_room;
        if (due_.empty())
            for (PlaceId id = 0; id < graph().places.size(); ++id) due_[generation_].push_back({TaskKind::wander, id});
        builder_.carry_out(next_round(), options_.jobs);
        schedule_new_places();
    }
}

std::vector<Task> Search::next_round() {
    auto& [generation, waiting] = *due_.begin();
    generation_ = generation;
    std::vector<Task> tasks;
    for (std::size_t weight = 0; weight < options_.round_size && !waiting.empty(); waiting.pop_front())
        weight += tasks.emplace_back(waiting.front()).kind == TaskKind::aim ? aim_weight : 1;
    if (waiting.empty()) due_.erase(due_.begin());
    // The long tasks go first, so that no thread is left with one at the end.
    std::ranges::stable_partition(tasks, [](const Task& task) { return task.kind == TaskKind::aim; });
    return tasks;
}

void Search::schedule_new_places() {
    for (; scheduled_ < graph().places.size(); ++scheduled_) {
        const PlaceId id = scheduled_;
        const Place& place = graph().places[id];
        const bool rides = level().machine_under(place.state) != no_machine;
        bool near_a_machine = false;
        level().each_machine_near({place.state.feet, place.state.feet}, [&](MachineId) { near_a_machine = true; });

        due_[generation_ + 1].push_back({TaskKind::spread, id});
        if (near_a_machine) due_[generation_ + operate_delay].push_back({TaskKind::operate, id});
        if (!place.cell.arrangement.at_rest()) schedule_combining(id, near_a_machine);
        if (rides) due_[generation_ + pass_delay].push_back({TaskKind::pass, id});
        if (rides || place.cell.arrangement.at_rest())
            due_[generation_ + wander_delay].push_back({TaskKind::wander, id});
        if (const std::optional<Task> aim = builder_.enlist_for_aim(id)) due_[generation_ + aim_delay].push_back(*aim);
    }
}

// Combinations of machines are too many to try. One is extended only if it has reached a cell that no other had.
void Search::schedule_combining(PlaceId place, bool near_a_machine) {
    Cell cell = graph().places[place].cell;
    const Arrangement arrangement = std::exchange(cell.arrangement, {});
    const bool is_new = !graph().find(cell) && reached_displaced_.insert(cell).second;
    if (arrangement.size() < Arrangement::usual) return;

    Combination& combination = combinations_[arrangement];
    combination.useful = combination.useful || is_new;
    if (near_a_machine) combination.waiting.push_back(place);
    if (!combination.useful) return;
    for (const PlaceId from : std::exchange(combination.waiting, {}))
        due_[generation_ + operate_delay].push_back({TaskKind::combine, from});
}

std::vector<PlaceId> Search::unfinished() const {
    std::vector<PlaceId> places;
    for (const auto& [generation, tasks] : due_)
        for (const Task& task : tasks)
            if (task.kind == TaskKind::spread) places.push_back(task.place);
    return places;
}

// A slope passes through cells that are stacked vertically, and only the lowest of them is counted.
std::vector<DBounds> Search::reached_ground() const {
    std::vector<DBounds> patches;
    std::set<Cell> displaced; // The cells that have been counted in some other arrangement.
    for (const Place& place : graph().places) {
        if (!place.state.ground || place.cell.outside || graph().find(place.cell.beside(0, -1, 0))) continue;
        if (!place.cell.arrangement.at_rest()) {
            Cell at_rest = place.cell;
            at_rest.arrangement = {};
            const bool rides = level().machine_under(place.state) != no_machine;
            if (rides || graph().find(at_rest) || !displaced.insert(at_rest).second) continue;
        }
        DBounds& patch = patches.emplace_back(cells().patch(place.cell));
        patch.min.y = patch.max.y = place.state.feet.y;
    }
    return patches;
}
} // namespace amble::navigation
