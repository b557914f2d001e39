#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "amble/audit/findings/actor.hpp"
#include "amble/audit/findings/rehearsal.hpp"
#include "amble/replay/format/statement_text.hpp"
#include "amble/support/parallel.hpp"
#include "amble/world/play/route.hpp"

namespace amble::findings {
namespace {
constexpr int most_searches = 6; // For one way. Each after the first follows a mishap.
constexpr Work route_budget = 30'000'000;

// For each trigger of each machine, the place nearest to its middle at which the machine has answered the call.
std::vector<PlaceId> places_after_calls(const AuditedLevel& audited, const std::vector<bool>& free) {
    const WorldLevel& level = audited.level;
    const ReachGraph& graph = audited.search.graph();
    std::map<std::pair<MachineId, std::size_t>, std::pair<double, PlaceId>> best;
    for (PlaceId id = 0; id < graph.places.size(); ++id) {
        const Place& place = graph.places[id];
        const MachineAt& called = place.arrival.move.operation;
        if (!called || !free[id] || level.machine_under(place.state) != no_machine) continue;
        const Machine& machine = level.machines()[called.machine];
        const bool is_final = machine.drive == Machine::Drive::once;
        if (called.station == machine.rest || (machine.needs_use && !is_final)) continue;
        const auto offer = [&](std::size_t trigger, double away) {
            auto& kept = best.try_emplace({called.machine, trigger}, away, id).first->second;
            kept = std::min(kept, {away, id});
        };
        if (machine.aimed_at) offer(0, 0);
        const std::vector<LevelVolume>& triggers = machine.stations[machine.rest].triggers;
        for (std::size_t i = 0; i < triggers.size(); ++i)
            if (triggers[i].touches(level.body_at(place.state.feet, place.state.crouched)))
                offer(i, distance(triggers[i].bounds.center(), place.state.feet));
    }
    std::vector<PlaceId> places;
    places.reserve(best.size());
    for (const auto& [trigger, nearest] : best) places.push_back(nearest.second);
    return places;
}

// A respawn counts as arriving.
bool walks_to(Sandbox& sandbox, const RouteGoal& goal, const AuditedLevel& audited) {
    constexpr Work slice = 1'000'000; // Between looks for an interruption.
    const Character& player = sandbox.player();
    const std::uint32_t respawns = player.respawns();
    for (int search = 0; search < most_searches; ++search) {
        RouteSearch way(player, goal, route_budget);
        std::optional<Route> route;
        while (!route && !audited.is_too_late()) route = way.advance(slice);
        if (!route || !route->found()) return false;
        while (const std::optional<Command> command = route->next(player)) {
            sandbox.step(*command);
            if (goal.is_reached_by(player) || player.respawns() != respawns) return true;
        }
        if (goal.is_reached_by(player)) return true;
    }
    return false;
}

RouteCheck rests_at(const Place& place) {
    return [&place](TrialMover& trial, const Outcome& outcome) {
        return outcome.ending == Ending::rested && trial.arrangement() == place.cell.arrangement &&
               distance(trial.state().feet, place.state.feet) < trial.settings().radius;
    };
}

// Whether a player who has gone to that place finds a way out in play. Nothing if no play got there.
std::optional<SearchAnswer> rehearse(const AuditedLevel& audited, const Place& place) {
    const std::vector<Leg> legs = short_route(audited, place.arrival, rests_at(place));
    const RouteGoal home(resting_place(audited.level, audited.original.player().home()));
    for (const double delay : delays_for(audited)) {
        if (audited.is_too_late()) break;
        Actor actor(audited, delay);
        Sandbox& sandbox = actor.sandbox();
        const RouteGoal there(place.state.feet);
        const bool followed =
            actor.follow(legs, [](const Character&) { return false; }) && has_come_to(sandbox.player(), legs.back());
        if (!followed && (place.arrival.move.operation || !walks_to(sandbox, there, audited))) continue;
        if (sandbox.player().respawns() > 0) continue;
        actor.wait_for_doors();
        const auto arrived = sandbox.world().snapshot();
        if (walks_to(sandbox, home, audited)) return SearchAnswer{SearchAnswer::Way::found};
        sandbox.world().restore(*arrived);
        try {
            const bool trapped = cancellable_search_check(escape_budget, audited.is_too_late).is_trapped(sandbox);
            return SearchAnswer{trapped ? SearchAnswer::Way::none : SearchAnswer::Way::found};
        } catch (const InconclusiveSearch& doubt) {
            return SearchAnswer{SearchAnswer::Way::unknown, doubt.what()};
        }
    }
    return std::nullopt;
}
} // namespace

std::vector<Candidate> candidate_shut_ins(const AuditedLevel& audited, std::vector<PlaceId> enclosures,
                                          const std::vector<bool>& free, std::vector<std::string>& doubts) {
    const ReachGraph& graph = audited.search.graph();
    const std::size_t enclosed = enclosures.size();
    std::vector<PlaceId> places = std::move(enclosures);
    std::ranges::copy(places_after_calls(audited, free), std::back_inserter(places));
    std::vector<SearchAnswer> answers(places.size());
    parallel_for(places.size(), audited.jobs, [&](std::size_t i) {
        if (audited.is_too_late()) return;
        const Place& place = graph.places[places[i]];
        // A call that is made in vain, as from under a lift, shuts nobody in unless it is for good.
        const bool matters = i < enclosed || audited.level.machines()[place.arrival.move.operation.machine].drive ==
                                                 Machine::Drive::once;
        answers[i] = rehearse(audited, place)
                         .value_or(SearchAnswer{matters ? SearchAnswer::Way::unknown : SearchAnswer::Way::found,
                                                "the way there depends on things that move, and did not work in play"});
    });
    if (audited.is_too_late()) return {};

    std::vector<Candidate> candidates;
    for (std::size_t i = 0; i < places.size(); ++i) {
        const Place& place = graph.places[places[i]];
        const DVec3& feet = place.state.feet;
        if (answers[i].way == SearchAnswer::Way::unknown) doubts.push_back(possible_trap(feet, answers[i].doubt));
        if (answers[i].way != SearchAnswer::Way::none) continue;
        Candidate& candidate = candidates.emplace_back(
            Candidate{.finding = {.kind = Finding::Kind::trap,
                                  .position = feet,
                                  .bounds = {feet, feet},
                                  .message = "what moves when one comes here leaves no way back"},
                      .attempts = {place.arrival},
                      .is_shown = rests_at(place),
                      .check = "not trapped"});
        if (place.state.ground) name_object(candidate.finding, audited, place.state.ground->contact.facet);
    }
    return candidates;
}

std::string possible_trap(const DVec3& feet, const std::string& doubt) {
    return fmt::format("the place at {} may be a trap; the search cannot tell, since {}", detail::point_text(feet),
                       doubt);
}
} // namespace amble::findings
