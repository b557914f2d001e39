#include "amble/audit/search/search.hpp"

#include <algorithm>

#include "amble/support/parallel.hpp"

namespace amble::search {
namespace {
// In generations; one generation is one step of spreading. Aiming waits until a tile has been walked, so that it jumps
// only to targets that cannot be walked to. Wandering waits for both, so that the level is covered first.
constexpr std::uint64_t aim_delay = 24;
constexpr std::uint64_t wander_delay = 1'000'000;

constexpr std::size_t most_tasks = 2048; // In a round: enough to keep many cores busy, and few enough to stop soon.
constexpr std::size_t aim_weight = 16;   // Tasks that one `aim` counts as.
constexpr int widest_aiming_level = 2;   // Wider cells lie far from any edge.
constexpr Work work_per_place = 100;

static_assert(Search::most_places * sizeof(Place) < 300'000'000, "docs/audit.md gives this figure");

// MoveTargets are sought in a place's own tile and those around it, so a tile is as wide as a jump is long.
double tile_width_for(const MoverSettings& body) {
    return std::clamp(jump_range(body, Gait::sprint, 0), 12 * body.radius, 64 * body.radius);
}
} // namespace

Search::Search(const StaticLevel& level, const Cells& cells, const MoverState& start, SearchOptions options)
    : level_(level), cells_(cells), options_(std::move(options)), tile_width_(tile_width_for(level.body())),
      random_(options_.seed) {
    graph_.goal_reached.resize(level.goals().size());
    Cell cell = cells.at(start.feet);
    cell.level = start.ground ? cell.level : 0;
    admit({start, cell, {0, {start.feet}}});
}

SearchEnd Search::run() {
    for (;;) {
        if (options_.is_over && options_.is_over(*this)) return SearchEnd::asked;
        if (due_.empty() && work_ >= std::min(options_.least_work, options_.budget)) return SearchEnd::dry;
        if (work_ >= options_.budget) return SearchEnd::out_of_budget;
        if (graph_.places.size() >= most_places) return SearchEnd::out_of_room;
        if (due_.empty())
            for (PlaceId id = 0; id < graph_.places.size(); ++id) due_[generation_].push_back({TaskKind::wander, id});

        const std::vector<Task> tasks = next_round();
        survey_around(tasks);
        const std::uint64_t seed = random_.bits();
        std::vector<ExplorerResult> seen(tasks.size());
        parallel_for(tasks.size(), options_.jobs, [&](std::size_t i) { seen[i] = carry_out(tasks[i], seed + i); });
        for (const ExplorerResult& sightings : seen) take_in(sightings);
    }
}

std::vector<Search::Task> Search::next_round() {
    auto& [generation, waiting] = *due_.begin();
    generation_ = generation;
    std::vector<Task> tasks;
    for (std::size_t weight = 0; weight < most_tasks && !waiting.empty(); waiting.pop_front()) {
        Task& task = tasks.emplace_back(std::move(waiting.front()));
        weight += task.kind == TaskKind::aim ? aim_weight : 1;
        if (task.kind == TaskKind::aim) task.sources = std::move(yet_to_aim_.extract(task.tile).mapped());
    }
    if (waiting.empty()) due_.erase(due_.begin());
    // The long tasks go first, so that no thread is left with one at the end.
    std::ranges::stable_partition(tasks, [](const Task& task) { return task.kind == TaskKind::aim; });
    return tasks;
}

void Search::survey_around(std::span<const Task> tasks) {
    std::vector<Cell> tiles;
    for (const Task& task : tasks)
        if (task.kind == TaskKind::aim)
            each_around(task.tile, [&](const Cell& tile) {
                if (targets_.try_emplace(tile).second) tiles.push_back(tile);
            });
    std::vector<Work> costs(tiles.size());
    parallel_for(tiles.size(), options_.jobs, [&](std::size_t i) {
        GeometryQueries queries(level_);
        targets_.at(tiles[i]) = find_targets(queries, bounds_of(tiles[i], tile_width_));
        costs[i] = queries.work();
    });
    for (const Work cost : costs) work_ += cost;
}

ExplorerResult Search::carry_out(const Task& task, std::uint64_t seed) const {
    Explorer explorer(level_, cells_, graph_, Random(seed).bits());
    switch (task.kind) {
    case TaskKind::spread: explorer.spread(task.place); break;
    case TaskKind::wander: explorer.wander(task.place); break;
    case TaskKind::aim:
        each_around(task.tile, [&](const Cell& tile) {
            for (const MoveTarget& aim : targets_.at(tile)) explorer.try_for(aim, task.sources);
        });
        break;
    }
    return explorer.finish();
}

void Search::take_in(const ExplorerResult& seen) {
    work_ += seen.work;
    for (const Place& place : seen.places) graph_.links.push_back({place.arrival.from, admit(place)});
    graph_.links.insert(graph_.links.end(), seen.links.begin(), seen.links.end());
    graph_.fall_sources.insert(graph_.fall_sources.end(), seen.fall_sources.begin(), seen.fall_sources.end());
    const double width = 2 * level_.body().radius;
    for (const Exit& exit : seen.exits) {
        Exit& kept = graph_.exits.try_emplace(cube_at(exit.opening.edge.point, width), exit).first->second;
        if (exit.rank() < kept.rank()) kept = exit;
    }
    for (const PenetrationFault& breach : seen.penetrations)
        graph_.penetrations.try_emplace(cube_at(breach.feet, tile_width_), breach);
    for (const std::size_t goal : seen.goals) graph_.goal_reached[goal] = true;
}

PlaceId Search::admit(const Place& place) {
    const auto [entry, is_new] = graph_.place_in.try_emplace(place.cell, static_cast<PlaceId>(graph_.places.size()));
    const PlaceId id = entry->second;
    if (!is_new) return id;

    graph_.places.push_back(place);
    work_ += work_per_place;
    due_[generation_ + 1].push_back({TaskKind::spread, id});
    due_[generation_ + wander_delay].push_back({TaskKind::wander, id});
    if (place.cell.level > widest_aiming_level) return id;
    const Cell tile = cube_at(place.state.feet, tile_width_);
    std::vector<PlaceId>& sources = yet_to_aim_[tile];
    if (sources.empty()) due_[generation_ + aim_delay].push_back({.kind = TaskKind::aim, .tile = tile});
    sources.push_back(id);
    return id;
}

std::vector<PlaceId> Search::unfinished() const {
    std::vector<PlaceId> places;
    for (const auto& [generation, tasks] : due_)
        for (const Task& task : tasks)
            if (task.kind == TaskKind::spread) places.push_back(task.place);
    return places;
}
} // namespace amble::search
