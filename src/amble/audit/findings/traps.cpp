#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "amble/audit/findings/candidate.hpp"
#include "amble/support/parallel.hpp"
#include "amble/support/union_find.hpp"

namespace amble::findings {
namespace {
constexpr std::size_t most_entrances = 3;
constexpr double clear_of_a_door = 10; // Radii.

// The ReachGraph's links as adjacency lists, either forwards or backwards.
class Graph {
public:
    Graph(const ReachGraph& graph, const std::deque<Link>& links, PlaceId Link::* tail, PlaceId Link::* head)
        : first_(graph.places.size() + 1), heads_(links.size()) {
        for (const Link& link : links) ++first_[link.*tail];
        std::partial_sum(first_.begin(), first_.end(), first_.begin());
        for (const Link& link : links) heads_[--first_[link.*tail]] = link.*head;
    }

    // Marks and returns the unmarked places that `start` leads to, itself included.
    std::vector<PlaceId> flood(PlaceId start, std::vector<bool>& marked) const {
        if (marked[start]) return {};
        marked[start] = true;
        std::vector<PlaceId> reached{start};
        for (std::size_t i = 0; i < reached.size(); ++i) {
            for (std::size_t link = first_[reached[i]]; link < first_[reached[i] + 1]; ++link) {
                if (marked[heads_[link]]) continue;
                marked[heads_[link]] = true;
                reached.push_back(heads_[link]);
            }
        }
        return reached;
    }

private:
    std::vector<std::size_t> first_;
    std::vector<PlaceId> heads_;
};

// Marks the places that lead to the spawn, a fall zone, a fall, or an unexplored place.
std::vector<bool> free_places(const Search& search, const Graph& backwards, const DVec3& home) {
    const ReachGraph& graph = search.graph();
    std::vector<bool> free(graph.places.size());
    for (const PlaceId id : graph.fall_sources) backwards.flood(id, free);
    for (const PlaceId id : search.unfinished()) backwards.flood(id, free);
    for (PlaceId id = 0; id < free.size(); ++id)
        if (!free[id] && is_safe_place(search, graph.places[id], home)) backwards.flood(id, free);
    return free;
}

// The strongly connected components that no link leaves, each in order of discovery. Of the places that start a
// backward flood fill, one that leads to no later one is in such a component.
std::vector<std::vector<PlaceId>> dead_ends(const ReachGraph& graph, const std::deque<Link>& links,
                                            const Graph& backwards, const std::vector<bool>& free) {
    std::vector<PlaceId> starts;
    std::vector<bool> marked = free;
    for (PlaceId id = 0; id < free.size(); ++id)
        if (!backwards.flood(id, marked).empty()) starts.push_back(id);

    const Graph forwards(graph, links, &Link::from, &Link::to);
    std::vector<std::vector<PlaceId>> ends;
    std::vector<bool> taken(free.size());
    marked = free;
    for (const PlaceId start : std::views::reverse(starts))
        if (!backwards.flood(start, marked).empty()) std::ranges::sort(ends.emplace_back(forwards.flood(start, taken)));
    std::ranges::sort(ends);
    return ends;
}

DBounds bounds_of_places(const ReachGraph& graph, std::span<const PlaceId> places) {
    DBounds bounds;
    for (const PlaceId id : places) bounds.add(graph.places[id].state.feet);
    return bounds;
}

Candidate trap_candidate(const AuditedLevel& audited, std::vector<PlaceId> places) {
    const Search& search = audited.search;
    const ReachGraph& graph = search.graph();
    std::ranges::sort(places);
    Candidate candidate{.finding = {.kind = Finding::Kind::trap,
                                    .position = graph.places[places.front()].state.feet,
                                    .bounds = bounds_of_places(graph, places)},
                        .check = "not trapped"};
    const DVec3 size = candidate.finding.bounds.size() + 2 * search.level().body().radius;
    candidate.finding.message =
        fmt::format("one can get into this place, {:.1f} by {:.1f} m, and not out again", size.x, size.z);
    for (const PlaceId id : places) {
        const Place& place = graph.places[id];
        if (place.state.ground) name_object(candidate.finding, audited, place.state.ground->contact.facet);
        const bool entrance = !std::ranges::binary_search(places, place.arrival.from) || id == 0;
        if (entrance && candidate.attempts.size() < most_entrances) candidate.attempts.push_back(place.arrival);
    }
    candidate.is_shown = [&search, places = std::move(places)](TrialMover& trial, const Outcome& outcome) {
        if (outcome.ending != Ending::rested) return false;
        Cell cell = search.cells().at(trial.state().feet);
        cell.arrangement = trial.arrangement();
        const std::optional<PlaceId> place = search.graph().find(cell);
        return place && std::ranges::binary_search(places, *place);
    };
    return candidate;
}

// One place in each part of the level that can be left, but only with the help of a machine.
std::vector<PlaceId> enclosures(const AuditedLevel& audited, const std::vector<bool>& free) {
    const ReachGraph& graph = audited.search.graph();
    const auto is_at_rest = [&](PlaceId id) {
        const Place& place = graph.places[id];
        return place.cell.arrangement.at_rest() && audited.level.machine_under(place.state) == no_machine;
    };
    std::deque<Link> unaided;
    std::ranges::copy_if(graph.links, std::back_inserter(unaided),
                         [&](const Link& link) { return is_at_rest(link.from) && is_at_rest(link.to); });
    const Graph backwards(graph, unaided, &Link::to, &Link::from);
    std::vector<bool> left_out =
        free_places(audited.search, backwards, resting_place(audited.level, audited.original.player().home()));
    for (PlaceId id = 0; id < free.size(); ++id)
        if (!is_at_rest(id) || !free[id]) backwards.flood(id, left_out);
    std::vector<PlaceId> places;
    for (const std::vector<PlaceId>& end : dead_ends(graph, unaided, backwards, left_out)) {
        // Near the way in, the player might be holding the door open.
        const DVec3& entrance = graph.places[end.front()].state.feet;
        places.push_back(*std::ranges::max_element(end, {}, [&](PlaceId id) {
            return std::min(distance(graph.places[id].state.feet, entrance),
                            clear_of_a_door * audited.level.body().radius);
        }));
    }
    return places;
}
} // namespace

std::vector<Candidate> candidate_traps(const AuditedLevel& audited, std::vector<std::string>& doubts) {
    const Search& search = audited.search;
    const DVec3& home = audited.original.player().home();
    const ReachGraph& graph = search.graph();
    const Graph backwards(graph, graph.links, &Link::to, &Link::from);
    const std::vector<bool> free = free_places(search, backwards, resting_place(audited.level, home));
    std::vector<std::vector<PlaceId>> ends = dead_ends(graph, graph.links, backwards, free);
    std::vector<SearchAnswer> answers(ends.size());
    parallel_for(ends.size(), audited.jobs, [&](std::size_t i) {
        const auto is_free = [&](const Place& reached) {
            Cell cell = search.cells().at(reached.state.feet);
            cell.arrangement = reached.cell.arrangement;
            const std::optional<PlaceId> place = graph.find(cell);
            return place && free[*place];
        };
        const Place& first = graph.places[ends[i].front()];
        answers[i] = find_escape(audited.level, {first.state, first.cell.arrangement}, home,
                                 {escape_budget, audited.is_too_late}, is_free);
    });
    for (std::size_t i = 0; i < ends.size(); ++i) {
        if (answers[i].way == SearchAnswer::Way::unknown && !audited.is_too_late())
            doubts.push_back(possible_trap(graph.places[ends[i].front()].state.feet, answers[i].doubt));
        if (answers[i].way != SearchAnswer::Way::none) ends[i].clear();
    }
    std::erase_if(ends, [](const auto& end) { return end.empty(); });

    // Adjacent dead ends are reported as one trap.
    std::vector<DBounds> bounds;
    UnionFind groups(ends.size());
    for (std::size_t i = 0; i < ends.size(); ++i) {
        bounds.push_back(bounds_of_places(graph, ends[i]).grown(search.level().body().radius));
        for (std::size_t j = 0; j < i; ++j)
            if (bounds[i].overlaps(bounds[j])) groups.join(i, j);
    }
    std::vector<Candidate> candidates;
    for (const std::vector<std::size_t>& group : groups.all()) {
        std::vector<PlaceId> places;
        for (const std::size_t i : group) places.insert(places.end(), ends[i].begin(), ends[i].end());
        candidates.push_back(trap_candidate(audited, std::move(places)));
    }
    if (!audited.level.machines().empty())
        std::ranges::move(candidate_shut_ins(audited, enclosures(audited, free), free, doubts),
                          std::back_inserter(candidates));
    return candidates;
}
} // namespace amble::findings
