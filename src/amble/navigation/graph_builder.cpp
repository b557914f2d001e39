#include "amble/navigation/graph_builder.hpp"

#include <algorithm>

#include "amble/support/parallel.hpp"

namespace amble::navigation {
namespace {
constexpr int widest_aiming_level = 2; // Wider cells lie far from any edge.
constexpr Work work_per_place = 100;

// MoveTargets are sought in a place's own tile and those around it, so a tile is as wide as a jump is long.
double tile_width_for(const MoverSettings& body) {
    return std::clamp(jump_range(body, Gait::sprint, 0), 12 * body.radius, 64 * body.radius);
}
} // namespace

GraphBuilder::GraphBuilder(const SearchLevel& level, const Cells& cells, std::uint64_t seed)
    : level_(&level), cells_(&cells), tile_width_(tile_width_for(level.body())), random_(seed) {
    graph_.goal_attempts.resize(level.goals().size());
}

PlaceId GraphBuilder::start_at(const MoverState& state, const Arrangement& arrangement) {
    Cell cell = cells_->at(state.feet);
    cell.level = state.ground ? cell.level : 0;
    cell.arrangement = arrangement;
    return admit({state, cell, {static_cast<PlaceId>(graph_.places.size()), {state.feet}}});
}

bool GraphBuilder::is_repeat(PlaceId place) const {
    const Place& there = graph_.places[place];
    if (there.cell.arrangement.at_rest() || level_->machine_under(there.state) != no_machine) return false;
    Cell at_rest = there.cell;
    at_rest.arrangement = {};
    return graph_.find(at_rest).has_value();
}

std::optional<Task> GraphBuilder::enlist_for_aim(PlaceId place) {
    const Place& source = graph_.places[place];
    if (source.cell.level > widest_aiming_level || is_repeat(place)) return std::nullopt;
    Cell tile = cube_at(source.state.feet, tile_width_);
    tile.arrangement = source.cell.arrangement;
    std::vector<PlaceId>& sources = yet_to_aim_[tile];
    sources.push_back(place);
    return sources.size() == 1 ? std::optional(Task{.kind = TaskKind::aim, .tile = tile}) : std::nullopt;
}

void GraphBuilder::carry_out(std::span<const Task> tasks, unsigned jobs, const LinkListener& on_link) {
    survey_around(tasks, jobs);
    const std::uint64_t seed = random_.bits();
    std::vector<ExplorerResult> seen(tasks.size());
    parallel_for(tasks.size(), jobs, [&](std::size_t i) {
        if (!is_cancelled || !is_cancelled()) seen[i] = explore(tasks[i], seed + i);
    });
    for (const Task& task : tasks)
        if (task.kind == TaskKind::aim) yet_to_aim_.erase(task.tile);
    for (const ExplorerResult& result : seen) take_in(result, on_link);
}

void GraphBuilder::survey_around(std::span<const Task> tasks, unsigned jobs) {
    std::vector<Cell> tiles;
    for (const Task& task : tasks)
        if (task.kind == TaskKind::aim)
            each_around(task.tile, [&](const Cell& tile) {
                if (targets_.try_emplace(tile).second) tiles.push_back(tile);
            });
    if (tiles.empty()) return;
    std::vector<Work> costs(tiles.size());
    parallel_for(tiles.size(), jobs, [&](std::size_t i) {
        if (is_cancelled && is_cancelled()) return;
        const DBounds box = bounds_of(tiles[i], tile_width_);
        // Away from the displaced machines, the targets have been tried with everything at rest.
        const auto is_near = [&](const MachineAt& at) {
            return at && level_->machines()[at.machine].zone.overlaps(box);
        };
        if (!tiles[i].arrangement.at_rest() && std::ranges::none_of(tiles[i].arrangement.displaced, is_near)) return;
        GeometryQueries queries(*level_, tiles[i].arrangement);
        targets_.at(tiles[i]) = find_targets(queries, box);
        costs[i] = queries.work();
    });
    for (const Work cost : costs) work_ += cost;
}

ExplorerResult GraphBuilder::explore(const Task& task, std::uint64_t seed) const {
    Explorer explorer(*level_, *cells_, graph_, Random(seed).bits(), destination ? &*destination : nullptr);
    switch (task.kind) {
    case TaskKind::spread: explorer.spread(task.place); break;
    case TaskKind::operate: explorer.operate(task.place, false, is_repeat(task.place)); break;
    case TaskKind::combine: explorer.combine(task.place); break;
    case TaskKind::pass: explorer.operate(task.place, true, false); break;
    case TaskKind::wander: explorer.wander(task.place); break;
    case TaskKind::aim:
        const std::vector<PlaceId>& sources = yet_to_aim_.at(task.tile);
        if (destination) explorer.try_for_destination(sources);
        each_around(task.tile, [&](const Cell& tile) {
            for (const MoveTarget& aim : targets_.at(tile))
                if (!is_cancelled || !is_cancelled()) explorer.try_for(aim, sources);
        });
        break;
    }
    return explorer.finish();
}

void GraphBuilder::take_in(const ExplorerResult& seen, const LinkListener& on_link) {
    work_ += seen.work;
    const auto link = [&](const Attempt& attempt, PlaceId to) {
        graph_.links.push_back({attempt.from, to});
        if (on_link) on_link(attempt, to);
    };
    for (const Place& place : seen.places) link(place.arrival, admit(place));
    for (const auto& [attempt, to] : seen.links) link(attempt, to);
    graph_.fall_sources.insert(graph_.fall_sources.end(), seen.fall_sources.begin(), seen.fall_sources.end());
    const double width = 2 * level_->body().radius;
    for (const Exit& exit : seen.exits) {
        Exit& kept = graph_.exits.try_emplace(cube_at(exit.opening.edge.point, width), exit).first->second;
        if (exit.rank() < kept.rank()) kept = exit;
    }
    for (const PenetrationFault& breach : seen.penetrations)
        graph_.penetrations.try_emplace(cube_at(breach.feet, tile_width_), breach);
    for (const auto& [goal, attempt] : seen.goals)
        if (!graph_.goal_attempts[goal]) graph_.goal_attempts[goal] = attempt;
    if (!graph_.arrival) graph_.arrival = seen.arrival;
    if (!graph_.overflow) graph_.overflow = seen.overflow;
}

PlaceId GraphBuilder::admit(const Place& place) {
    const auto [entry, is_new] = graph_.place_in.try_emplace(place.cell, static_cast<PlaceId>(graph_.places.size()));
    if (is_new) {
        graph_.places.push_back(place);
        work_ += work_per_place;
    }
    return entry->second;
}
} // namespace amble::navigation
