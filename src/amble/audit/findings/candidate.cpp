#include "amble/audit/findings/candidate.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "amble/replay/format/line_reader.hpp"
#include "amble/support/text.hpp"

namespace amble::search {
namespace {
constexpr std::size_t most_names = 5;

PlaceId nearest_place(const ReachGraph& graph, const DVec3& point) {
    const auto nearest = std::ranges::min_element(
        graph.places, {}, [&](const Place& place) { return length_squared(place.state.feet - point); });
    return static_cast<PlaceId>(nearest - graph.places.begin());
}
} // namespace

void name_object(Finding& finding, const StaticLevel& level, const FacetId& facet) {
    const GameObject* object = level.sandbox().world().object_of(facet);
    while (object != nullptr && object->name().empty()) object = object->parent();
    if (object != nullptr && finding.objects.size() < most_names &&
        std::ranges::find(finding.objects, object->name()) == finding.objects.end())
        finding.objects.push_back(object->name());
}

std::vector<Candidate> candidate_goals(const Search& search) {
    const ReachGraph& graph = search.graph();
    std::vector<Candidate> candidates;
    for (std::size_t i = 0; i < graph.goal_reached.size(); ++i) {
        if (graph.goal_reached[i]) continue;
        const LevelVolume& goal = search.level().goals()[i];
        const Place& nearest = graph.places[nearest_place(graph, goal.bounds.center())];
        const auto is_there = [feet = nearest.state.feet](TrialMover& trial, const Outcome& outcome) {
            return outcome.ending == Ending::rested && distance(trial.state().feet, feet) < trial.settings().radius;
        };
        candidates.push_back(
            {{.kind = Finding::Kind::unreachable,
              .position = goal.bounds.center(),
              .bounds = goal.bounds,
              .objects = {goal.object->name()},
              .message = fmt::format("not reached in this search; the nearest place was {:.1f} m from its middle",
                                     distance(nearest.state.feet, goal.bounds.center()))},
             {nearest.arrival},
             is_there,
             "reachable " + detail::written_name(goal.object->name())});
    }
    return candidates;
}

std::vector<Candidate> candidate_bugs(const Search& search) {
    std::vector<Candidate> candidates;
    for (const auto& [cell, breach] : search.graph().penetrations) {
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
        name_object(candidates.back().finding, search.level(), breach.facet);
    }
    return candidates;
}
} // namespace amble::search
