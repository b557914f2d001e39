#include "amble/navigation/explorer.hpp"

#include <algorithm>

#include "amble/geometry/angles.hpp"
#include "amble/navigation/operation.hpp"

namespace amble::navigation {
namespace {
constexpr int spread_headings = 8;
constexpr double spread_stride = 1.15; // Cells: a little over one, so that a step leaves its cell.
constexpr int wander_moves = 6;
constexpr double swerve_chance = 0.25;
constexpr double widest_swerve = 120; // Degrees.
constexpr int stumble_ticks = 8;      // In the air. Fewer is a step down, not a drop.
constexpr std::size_t recent_links = 24;
constexpr Work work_per_move = 6;
constexpr Work work_per_explorer = 40;
constexpr std::size_t sources_per_work = 8;

// In radii of the body.
constexpr double hop = 4;        // Far enough to land on what blocked a step.
constexpr double close_by = 10;  // The longest walk to a drop or a gap.
constexpr double through = 2.5;  // How far beyond a gap to aim.
constexpr double climb_cost = 3; // Metres of distance that are as hard to jump as one of height.
} // namespace

double jump_range(const MoverSettings& body, Gait gait, double rise) {
    // The body's rounded bottom catches a ledge that is a little higher than the jump, and a little farther.
    const double spare = body.jump_height + body.radius / 2 - rise;
    if (spare < 0) return -1;
    const double gravity = std::max(body.gravity, 0.1);
    const double seconds = std::sqrt(2 * body.jump_height / gravity) + std::sqrt(2 * spare / gravity);
    return speed_of(gait, body) * seconds + 2 * body.radius;
}

Explorer::Explorer(const SearchLevel& level, const Cells& cells, const ReachGraph& graph, std::uint64_t seed,
                   const Destination* destination)
    : level_(level), body_(level.body()), cells_(cells), graph_(graph), destination_(destination), random_(seed),
      trial_(level) {}

void Explorer::spread(PlaceId from) {
    const Place& place = graph_.places[from];
    const DVec3& feet = place.state.feet;
    if (!place.state.ground) attempt(from, {feet});
    const double stride = spread_stride * cells_.width(place.cell.level);
    const Gait gait = stride > close_by * body_.radius ? Gait::sprint : Gait::walk;
    if (destination_ != nullptr) {
        const DVec3 way = destination_->volume ? horizontal(destination_->point - feet) : destination_->point - feet;
        if (length(destination_->way_from(feet)) < 2 * stride + hop * body_.radius) {
            const auto arrives = [&](const Move& move) {
                attempt(from, move);
                return seen_.arrival.has_value();
            };
            if (arrives({feet + way}) || arrives({feet + way, Gait::crouch}) ||
                arrives({.target = feet + way, .leap = Leap::at_once, .brake = true}))
                return;
        }
    }
    const double first_yaw = random_.between(0, 360);
    for (int heading = 0; heading < spread_headings; ++heading) {
        const DVec3 ahead = look_direction(first_yaw + 360.0 * heading / spread_headings);
        const Outcome outcome = attempt(from, {feet + ahead * stride, gait});
        const DVec3 reached = trial_.state().feet;
        if (outcome.air_ticks > stumble_ticks) {
            attempt(from, {feet + ahead * (stride + jump_range(body_, Gait::sprint, 0)), Gait::sprint, Leap::late});
        } else if (outcome.blocked) {
            const DVec3 past = horizontal(reached) + ahead * (hop * body_.radius);
            if (body_.crouching_height() < body_.standing_height()) attempt(from, {past, Gait::crouch});
            attempt(from, {.target = past, .leap = Leap::late, .brake = true});
        }
    }
}

void Explorer::try_for(const MoveTarget& aim, std::span<const PlaceId> sources) {
    const bool ledge = aim.kind == MoveTarget::TargetKind::ledge;
    const Arrangement& arrangement = graph_.places[sources.front()].cell.arrangement;
    if (ledge) {
        Cell cell = cells_.at(aim.feet);
        if (graph_.find(cell)) return;
        cell.arrangement = level_.near(arrangement, aim.feet);
        if (!cell.arrangement.at_rest() && graph_.find(cell)) return;
    } else if (aim.kind == MoveTarget::TargetKind::drop && !arrangement.at_rest()) {
        return;
    }
    seen_.work += 1 + sources.size() / sources_per_work;

    std::optional<PlaceId> best;
    PlaceId any = 0;
    int able = 0;
    double least_cost = 0;
    for (const PlaceId source : sources) {
        const double rise = aim.feet.y - feet_of(source).y;
        const double run = length(horizontal(aim.feet - feet_of(source)));
        const bool near = run < close_by * body_.radius && rise > -body_.standing_height();
        const bool level = aim.kind != MoveTarget::TargetKind::drop || rise < body_.step_height;
        if (!(ledge || (near && level)) || run < body_.radius / 8 || run > jump_range(body_, Gait::sprint, rise))
            continue;
        const double cost = run + climb_cost * (ledge ? std::max(rise, -rise / climb_cost / 2) : std::abs(rise));
        if (!best || cost < least_cost) std::tie(best, least_cost) = std::pair(source, cost);
        if (random_.below(++able) == 0) any = source;
    }
    if (!best) return;
    if (aim.kind == MoveTarget::TargetKind::drop) return try_drop(aim, *best);
    for (const PlaceId source : {*best, any}) {
        ledge ? try_ledge(aim, source) : try_gap(aim, source);
        if (any == *best || has_come_to(aim)) break;
    }
}

void Explorer::try_for_destination(std::span<const PlaceId> sources) {
    constexpr std::size_t most_tries = 12;
    const MoveTarget aim{destination_->point, MoveTarget::TargetKind::ledge, false};
    std::vector<PlaceId> in_range;
    for (const PlaceId source : sources) {
        const DVec3 way = aim.feet - feet_of(source);
        const double run = length(horizontal(way));
        if (run > body_.radius / 8 &&
            run < jump_range(body_, Gait::sprint, destination_->way_from(feet_of(source)).y - Destination::height))
            in_range.push_back(source);
    }
    for (std::size_t i = 0; i < in_range.size() && !seen_.arrival; i += in_range.size() / most_tries + 1)
        try_ledge(aim, in_range[i]);
}

void Explorer::operate(PlaceId from, bool passing, bool repeat) {
    const Place& place = graph_.places[from];
    const Arrangement& arrangement = place.cell.arrangement;
    // The way from a remote trigger to its door may lead through another door.
    const auto is_remote = [&](const MachineAt& at) { return at && level_.machines()[at.machine].remote; };
    const bool adds_others =
        arrangement.size() < Arrangement::usual && (!repeat || std::ranges::any_of(arrangement.displaced, is_remote));
    for (const Move& move : operations_from(level_, place.state, arrangement, passing))
        if (adds_others || arrangement.has(move.operation.machine)) attempt(from, move);
}

void Explorer::combine(PlaceId from) {
    const Place& place = graph_.places[from];
    const Arrangement& arrangement = place.cell.arrangement;
    for (const Move& move : operations_from(level_, place.state, arrangement, false)) {
        if (arrangement.has(move.operation.machine)) continue;
        if (arrangement.size() < Arrangement::capacity)
            attempt(from, move);
        else if (level_.machines()[move.operation.machine].drive != Machine::Drive::loose)
            seen_.overflow = from;
    }
}

void Explorer::try_ledge(const MoveTarget& aim, PlaceId from) {
    const DVec3 way = horizontal(aim.feet - feet_of(from));
    const double rise = aim.feet.y - feet_of(from).y;
    const auto lands = [&](Gait gait, Leap leap, double past = 0) {
        attempt(from, {.target = aim.feet + normalize(way) * past, .gait = gait, .leap = leap, .brake = true});
        return has_come_to(aim);
    };
    const Gait slow = aim.low ? Gait::crouch : Gait::walk;
    if (rise <= body_.step_height && lands(slow, Leap::none)) return;
    if (length(way) < jump_range(body_, slow, rise) / 2 && lands(slow, Leap::at_once)) return;
    if (lands(Gait::sprint, Leap::at_once)) return;
    // Braking costs distance, so a jump that falls short is made again with less of it.
    const double range = jump_range(body_, Gait::sprint, rise);
    for (const double share : {0.0, 0.1, 0.2, 0.5})
        if (lands(Gait::sprint, Leap::late, share * range) || length(way) < range / 3) return;
}

bool Explorer::has_come_to(const MoveTarget& aim) const {
    const DVec3 off = trial_.state().feet - aim.feet;
    if (aim.kind == MoveTarget::TargetKind::gap) return length(off) < 2 * through * body_.radius;
    return trial_.state().ground && std::abs(off.y) < body_.radius && length(off) < 2 * body_.radius;
}

void Explorer::try_drop(const MoveTarget& aim, PlaceId from) {
    // Crouched, the body is slow enough to stop over a hole that is hardly wider than itself.
    if (aim.low || attempt(from, {.target = aim.feet, .brake = true}).air_ticks <= stumble_ticks)
        attempt(from, {.target = aim.feet, .gait = Gait::crouch, .brake = true});
}

void Explorer::try_gap(const MoveTarget& aim, PlaceId from) {
    const DVec3 past = aim.feet + normalize(horizontal(aim.feet - feet_of(from))) * (through * body_.radius);
    const Gait gait = aim.low ? Gait::crouch : Gait::walk;
    if (attempt(from, {past, gait}).blocked && aim.feet.y > feet_of(from).y + body_.radius)
        attempt(from, {past, Gait::crouch, Leap::late});
}

void Explorer::wander(PlaceId from) {
    constexpr std::array gaits{Gait::sprint, Gait::sprint, Gait::walk, Gait::crouch};
    constexpr std::array leaps{Leap::at_once, Leap::at_once, Leap::late, Leap::none};
    for (int i = 0; i < wander_moves; ++i) {
        Move move{.gait = gaits[random_.below(gaits.size())], .leap = leaps[random_.below(leaps.size())]};
        const DVec3 ahead = look_direction(random_.between(0, 360));
        move.target = feet_of(from) + ahead * (random_.between(0.1, 1.2) * jump_range(body_, move.gait, 0));
        move.brake = random_.chance(0.5);
        if (random_.chance(swerve_chance))
            move.swerve = static_cast<float>(random_.between(-widest_swerve, widest_swerve));
        attempt(from, move);
    }
}

Outcome Explorer::attempt(PlaceId from, const Move& move) {
    const Outcome outcome = trial_.attempt(graph_.places[from].state, graph_.places[from].cell.arrangement, move);
    seen_.work += work_per_move;
    if (move.operation && outcome.ending != Ending::rested) return outcome;
    for (std::size_t i = 0; i < level_.goals().size(); ++i)
        if (!graph_.goal_attempts[i] && trial_.touched(level_.goals()[i]))
            seen_.goals.emplace_back(i, Attempt{from, move});
    if (destination_ != nullptr && !seen_.arrival && trial_.reached(*destination_)) seen_.arrival = {from, move};
    if (outcome.ending == Ending::rested) note_rest({from, move}, outcome);
    if (outcome.ending == Ending::fell) note_fall({from, move});
    if (outcome.ending == Ending::broke)
        seen_.penetrations.push_back({{from, move}, trial_.state().feet, trial_.penetrated()});
    return outcome;
}

// A body that has left the level can often land on a sill on its outside. A fall from there is not another hole.
void Explorer::note_rest(const Attempt& attempt, const Outcome& outcome) {
    Cell cell = cells_.at(trial_.state().feet);
    cell.arrangement = trial_.arrangement();
    const bool from_outside = graph_.places[attempt.from].cell.outside;
    if (!graph_.find(cell) && (from_outside || outcome.air_ticks > 0))
        cell.outside = !has_broad_footing() && (from_outside || trial_.crossed_void());
    if (const std::optional<PlaceId> known = graph_.find(cell)) {
        const auto is_same = [&](const auto& link) { return link.first.from == attempt.from && link.second == *known; };
        // The moves from one place come together, so only the last few links can be the same.
        const std::span recent = std::span(seen_.links).last(std::min(seen_.links.size(), recent_links));
        if (*known != attempt.from && std::ranges::none_of(recent, is_same)) seen_.links.emplace_back(attempt, *known);
    } else {
        seen_.places.push_back({trial_.state(), cell, attempt});
    }
}

// Whether a thin rod meets ground just inside each side of the body, as it would not on a sill.
bool Explorer::has_broad_footing() {
    constexpr std::array<DVec3, 4> sides{{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}};
    const double reach = 0.9 * body_.radius;
    return std::ranges::all_of(sides, [&](const DVec3& side) {
        const DVec3 base = trial_.state().feet + side * reach - upward(2 * reach);
        return !trial_.queries().is_clear({base, 4 * reach, reach / 16});
    });
}

void Explorer::note_fall(const Attempt& attempt) {
    seen_.fall_sources.push_back(attempt.from);
    if (!graph_.places[attempt.from].cell.outside && !trial_.met_fall_zone())
        seen_.exits.push_back({attempt, trial_.opening()});
}

ExplorerResult Explorer::finish() {
    seen_.fall_sources.erase(std::unique(seen_.fall_sources.begin(), seen_.fall_sources.end()),
                             seen_.fall_sources.end());
    seen_.work += work_per_explorer + trial_.work();
    return std::move(seen_);
}
} // namespace amble::navigation
