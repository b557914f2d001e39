#include "amble/navigation/router.hpp"

#include <algorithm>
#include <utility>

namespace amble::navigation {
namespace {
constexpr double greed = 2;        // The weight of the heuristic. Shortening takes out the detours that this allows.
constexpr double climb_weight = 2; // Metres over the ground that one of height is likely to take.
constexpr Work work_per_visit = 4;
constexpr Work least_route_work = 2'000'000; // Thousands of random jumps, even in a tiny pit.

// In radii of the body: how much longer than walking a way may be before each harder thing is preferred.
constexpr double jump_cost = 6;
constexpr double crowd_jump_cost = 50; // A crowd gets in its own way at the one spot from which a jump works.
constexpr double crowd_rim_cost = 10;  // A crowd does not repeat a move exactly, and so falls off a rim.
constexpr double operation_cost = 20;
constexpr double combine_cost = 30;
constexpr double aim_cost = 50;
constexpr double pass_cost = 150;
constexpr double wander_cost = 200;

double cost_of(const Move& move, double metres, double radius, Router::Style style) {
    if (move.operation) return operation_cost * radius + metres;
    const double jump = style == Router::Style::exact ? jump_cost : crowd_jump_cost;
    return metres * (move.gait == Gait::crouch ? 2 : 1) + (move.leap != Leap::none ? jump * radius : 0);
}

unsigned bit_of(TaskKind kind) {
    return 1U << static_cast<unsigned>(kind);
}
} // namespace

Router::Router(const SearchLevel& level, const Cells& cells, Style style) : style_(style), builder_(level, cells, 0) {}

void Router::begin(const MoverState& start, const Arrangement& arrangement, const Destination& destination,
                   Work budget) {
    ++query_;
    open_ = {};
    found_ = false;
    began_at_ = work();
    budget_ = budget;
    destination_ = destination;
    if (style_ == Style::exact)
        builder_.destination = destination;
    else
        destination_cell_ = builder_.cells().at(destination.point);
    start_ = nearest_ = builder_.start_at(start, arrangement);
    nodes_.resize(places());
    visit(start_, 0, start_, 0);
}

bool Router::advance(Work work_allowed) {
    for (const Work before = work(); work() - before < work_allowed;) {
        if (found_ || open_.empty() || work() - began_at_ >= budget_) return true;
        const OpenTask next = open_.top();
        open_.pop();
        take(next);
    }
    return found_;
}

void Router::visit(PlaceId place, double cost, PlaceId parent, std::uint32_t via) {
    RouteNode& node = nodes_[place];
    const bool is_first = std::exchange(node.query, query_) != query_;
    // An exact way has to keep to the moves that made each place.
    if (!is_first && (style_ == Style::exact || cost >= node.cost)) return;
    node.cost = cost;
    node.parent = parent;
    node.via = via;
    if (!is_first) return;

    own_work_ += work_per_visit;
    const SearchLevel& level = builder_.level();
    const Place& there = builder_.graph().places[place];
    const DVec3& feet = there.state.feet;
    const DVec3 way = destination_.way_from(feet);
    if (length(way) < length(destination_.way_from(nearest()))) nearest_ = place;
    if (style_ == Style::shared) {
        Cell cell = there.cell;
        cell.arrangement = {};
        // No wall fits between two bodies that are this near. The destination may be jumping.
        found_ =
            found_ || cell == destination_cell_ ||
            (length(horizontal(way)) < 2 * level.body().radius && std::abs(way.y) < level.body().standing_height());
        if (found_) nearest_ = place;
    }

    const double priority = cost + greed * (length(horizontal(way)) + climb_weight * std::abs(way.y));
    const auto push = [&](const Task& task, double radii) {
        open_.push({priority + radii * level.body().radius, pushed_++, task});
    };
    push({TaskKind::spread, place}, 0);
    if (!level.machines().empty()) push({TaskKind::operate, place}, 0);
    if (style_ == Style::shared) return;
    if (there.cell.arrangement.size() >= Arrangement::usual) push({TaskKind::combine, place}, combine_cost);
    if (level.machine_under(there.state) != no_machine) push({TaskKind::pass, place}, pass_cost);
    if (const std::optional<Task> aim = builder_.enlist_for_aim(place)) push(*aim, aim_cost);
    push({TaskKind::wander, place}, wander_cost);
}

// Whether the body stands there with its middle over a drop.
bool Router::is_on_rim(PlaceId place) {
    std::optional<bool>& known = nodes_[place].on_rim;
    if (known) return *known;
    const MoverState& state = builder_.graph().places[place].state;
    const MoverSettings& body = builder_.level().body();
    GeometryQueries queries(builder_.level(), builder_.graph().places[place].cell.arrangement);
    const UprightCapsule plumb_line{state.feet - upward(body.step_height), body.step_height, body.radius / 10};
    known = state.ground && state.ground->contact.normal.y < 1 && queries.is_clear(plumb_line);
    own_work_ += queries.work();
    return *known;
}

void Router::follow_link(PlaceId from, std::uint32_t link) {
    const RouteLink& out = nodes_[from].links[link];
    const auto& places = builder_.graph().places;
    const double metres = distance(places[from].state.feet, places[out.to].state.feet);
    ++own_work_;
    if (found_) return;
    const double radius = builder_.level().body().radius;
    const double risk = style_ == Style::shared && is_on_rim(out.to) ? crowd_rim_cost * radius : 0;
    visit(out.to, nodes_[from].cost + cost_of(out.move, metres, radius, style_) + risk, from, link);
}

void Router::take(const OpenTask& open) {
    const Task& task = open.task;
    const bool repeats = task.kind == TaskKind::aim || task.kind == TaskKind::wander;
    if (!repeats && (nodes_[task.place].tried & bit_of(task.kind)) != 0) {
        if (task.kind != TaskKind::spread) return;
        for (std::uint32_t link = 0; link < nodes_[task.place].links.size(); ++link) follow_link(task.place, link);
        return;
    }
    if (!repeats) nodes_[task.place].tried |= bit_of(task.kind);

    std::vector<std::pair<PlaceId, std::uint32_t>> made;
    builder_.carry_out({&task, 1}, 1, [&](const Attempt& attempt, PlaceId to) {
        nodes_.resize(places());
        if (style_ == Style::exact && nodes_[to].query == query_) return;
        std::vector<RouteLink>& links = nodes_[attempt.from].links;
        made.emplace_back(attempt.from, links.size());
        links.push_back({to, attempt.move});
    });
    for (const auto& [from, link] : made) follow_link(from, link);
    found_ = found_ || builder_.graph().arrival;
    if (task.kind == TaskKind::wander && work() - began_at_ < least_route_work)
        open_.push({open.priority + wander_cost * builder_.level().body().radius, pushed_++, task});
}

std::vector<Leg> Router::legs() const {
    const ReachGraph& graph = builder_.graph();
    if (style_ == Style::exact) return legs_to(graph, graph.arrival.value_or(graph.places[nearest_].arrival));
    std::vector<Leg> legs;
    for (PlaceId id = nearest_; id != start_; id = nodes_[id].parent) {
        const Place& place = graph.places[id];
        legs.push_back({nodes_[nodes_[id].parent].links[nodes_[id].via].move, place.state.feet,
                        builder_.level().machine_under(place.state), place.cell.arrangement});
    }
    const Place& start = graph.places[start_];
    legs.push_back({{start.state.feet}, start.state.feet, no_machine, start.cell.arrangement});
    std::ranges::reverse(legs);
    return legs;
}
} // namespace amble::navigation
