#include "amble/audit/findings/candidate.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "amble/replay/format/line_reader.hpp"
#include "amble/support/text.hpp"
#include "amble/world/components/marks.hpp"

namespace amble::findings {
namespace {
constexpr std::size_t most_names = 5;

PlaceId nearest_place(const ReachGraph& graph, const DVec3& point) {
    const auto nearest = std::ranges::min_element(
        graph.places, {}, [&](const Place& place) { return length_squared(place.state.feet - point); });
    return static_cast<PlaceId>(nearest - graph.places.begin());
}
} // namespace

void name_object(Finding& finding, const AuditedLevel& audited, const FacetId& facet) {
    const GameObject* object = audited.level.world().object_of(facet);
    if (object == nullptr || finding.objects.size() >= most_names) return;
    const std::string& path = audited.paths.of(*object);
    if (!path.empty() && std::ranges::count(finding.objects, path) == 0) finding.objects.push_back(path);
}

bool is_forbidden(const WorldLevel& level, std::size_t goal) {
    return level.goal_object(goal).get<Forbidden>() != nullptr;
}

std::vector<Candidate> candidate_trespasses(const AuditedLevel& audited) {
    std::vector<Candidate> candidates;
    for (std::size_t i = 0; i < audited.level.goals().size(); ++i) {
        const std::optional<Attempt>& attempt = audited.search.graph().goal_attempts[i];
        if (!attempt || !is_forbidden(audited.level, i)) continue;
        const LevelVolume& place = audited.level.goals()[i];
        const std::string& name = audited.level.goal_object(i).name();
        candidates.push_back({{.kind = Finding::Kind::forbidden,
                               .position = place.bounds.center(),
                               .bounds = place.bounds,
                               .objects = {audited.paths.of(audited.level.goal_object(i))},
                               .message = "one can reach this forbidden place"},
                              {*attempt},
                              [&place](TrialMover& trial, const Outcome&) { return trial.touched(place); },
                              "not reachable " + detail::written_name(name),
                              &place});
    }
    return candidates;
}

std::vector<Candidate> candidate_goals(const AuditedLevel& audited) {
    const Search& search = audited.search;
    const ReachGraph& graph = search.graph();
    std::vector<Candidate> candidates;
    for (std::size_t i = 0; i < graph.goal_attempts.size(); ++i) {
        if (graph.goal_attempts[i] || is_forbidden(audited.level, i)) continue;
        const std::string& name = audited.level.goal_object(i).name();
        const LevelVolume& goal = search.level().goals()[i];
        const Place& nearest = graph.places[nearest_place(graph, goal.bounds.center())];
        const auto is_there = [feet = nearest.state.feet](TrialMover& trial, const Outcome& outcome) {
            return outcome.ending == Ending::rested && distance(trial.state().feet, feet) < trial.settings().radius;
        };
        candidates.push_back(
            {{.kind = Finding::Kind::unreachable,
              .position = goal.bounds.center(),
              .bounds = goal.bounds,
              .objects = {audited.paths.of(audited.level.goal_object(i))},
              .message = fmt::format("not reached in this search; the nearest place was {:.1f} m from its middle",
                                     distance(nearest.state.feet, goal.bounds.center()))},
             {nearest.arrival, graph.places.front().arrival}, // The spawn will do, if the other cannot be played.
             is_there,
             "reachable " + detail::written_name(name)});
    }
    return candidates;
}

std::vector<Candidate> candidate_bugs(const AuditedLevel& audited) {
    std::vector<Candidate> candidates;
    for (const auto& [cell, breach] : audited.search.graph().penetrations) {
        const auto breaks_there = [feet = breach.feet](TrialMover& trial, const Outcome& outcome) {
            return outcome.ending == Ending::broke && distance(trial.state().feet, feet) < trial.settings().radius;
        };
        candidates.push_back(
            {{.kind = Finding::Kind::bug,
              .position = breach.feet,
              .bounds = {breach.feet, breach.feet},
              .message = fmt::format("a tick left the body inside triangle {}; this is a bug of amble's, "
                                     "not of the level, so please report it with this walk",
                                     breach.facet.triangle)},
             {breach.attempt},
             breaks_there,
             "clear"});
        name_object(candidates.back().finding, audited, breach.facet);
    }
    return candidates;
}
} // namespace amble::findings
