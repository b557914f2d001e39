#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "amble/audit/findings/candidate.hpp"
#include "amble/geometry/angles.hpp"
#include "amble/support/parallel.hpp"
#include "amble/support/union_find.hpp"

namespace amble::findings {
namespace {
// In radii of the body.
constexpr double same_opening = 5; // Between two exits of one opening.
constexpr double wide_void = 50;   // A void that goes on for this far is the outside, and not a hole in a floor.
constexpr double shortest_rim = 15;
constexpr double rim_break = 35; // The longest obstacle, such as a house or a rock, that does not split a rim.

constexpr int void_headings = 16;
constexpr double sample_growth = 1.3;
constexpr double steepest_bank = 1.2; // Rise over run. Ground that is higher than such a bank is a roof.
constexpr double sky_height = 1000;   // Metres.
constexpr std::size_t most_attempts = 4;

struct Gap {
    const Exit* exit;
    bool outer = false;    // It leads to the outside, and is not a hole in a floor.
    bool open_air = false; // Nothing is overhead.

    [[nodiscard]] const DVec3& point() const { return exit->opening.edge.point; }
};

struct GapRun {
    std::vector<const Gap*> gaps;
    DBounds bounds;
    bool exposed = false; // At least a third of its gaps are `outer` and `open_air`.
    bool rim = false;

    [[nodiscard]] double extent() const { return length(horizontal(bounds.size())); }
};

Gap classify(const Exit& exit, const SearchLevel& level) {
    GeometryQueries queries(level);
    const double radius = level.body().radius;
    const DVec3& beyond = exit.opening.beyond;
    Gap gap{.exit = &exit, .open_air = queries.is_clear({beyond + upward(radius), sky_height, radius / 2})};
    for (int heading = 0; heading < void_headings && !gap.outer; ++heading) {
        const DVec3 ahead = look_direction(360.0 * heading / void_headings);
        gap.outer = true;
        for (double run = radius; run < wide_void * radius && gap.outer; run *= sample_growth)
            gap.outer = queries.is_void_below(beyond + ahead * run + upward(radius + run * steepest_bank), radius / 4);
    }
    return gap;
}

// Two gaps are separate openings if floor lies between them, unless both lead to the outside, as in a notched rim.
bool are_one_opening(const Gap& a, const Gap& b, GeometryQueries& queries) {
    const double radius = queries.level().body().radius;
    const DVec3 apart = a.point() - b.point();
    if (length(horizontal(apart)) > same_opening * radius || std::abs(apart.y) > same_opening * radius) return false;
    if (a.outer && b.outer) return true;
    return std::ranges::all_of(std::array{0.25, 0.5, 0.75}, [&](double share) {
        return queries.is_void_below(glm::mix(a.exit->opening.beyond, b.exit->opening.beyond, share), radius / 4);
    });
}

// Calls `visit(i, j)` for every two gaps that may be within `reach` of each other.
template <class Visit>
void each_near_pair(std::span<const Gap> gaps, double reach, Visit&& visit) {
    CellMap<std::vector<std::size_t>> earlier;
    for (std::size_t i = 0; i < gaps.size(); ++i) {
        const Cell cube = cube_at(gaps[i].point(), reach);
        each_around(cube, [&](const Cell& near) {
            if (const auto found = earlier.find(near); found != earlier.end())
                for (const std::size_t j : found->second) visit(i, j);
        });
        earlier[cube].push_back(i);
    }
}

std::vector<GapRun> stretches_of(std::span<const Gap> gaps, const SearchLevel& level) {
    const double radius = level.body().radius;
    GeometryQueries queries(level);
    UnionFind groups(gaps.size());
    each_near_pair(gaps, same_opening * radius, [&](std::size_t i, std::size_t j) {
        if (groups.first_of(i) != groups.first_of(j) && are_one_opening(gaps[i], gaps[j], queries)) groups.join(i, j);
    });

    std::vector<GapRun> stretches;
    for (const std::vector<std::size_t>& group : groups.all()) {
        GapRun& stretch = stretches.emplace_back();
        std::size_t exposed = 0;
        for (const std::size_t i : group) {
            stretch.gaps.push_back(&gaps[i]);
            stretch.bounds.add(gaps[i].point());
            exposed += gaps[i].outer && gaps[i].open_air ? 1 : 0;
        }
        stretch.exposed = exposed * 3 >= group.size();
        stretch.rim = stretch.exposed && stretch.extent() > shortest_rim * radius;
    }
    return stretches;
}

// Merges into each rim the exposed stretches beside it, and other rims that are no farther away than its length.
void join_rims(std::vector<GapRun>& stretches, double radius) {
    const auto belongs = [&](const GapRun& rim, const GapRun& other) {
        if (!other.exposed || other.gaps.empty()) return false;
        if (other.rim) return rim.bounds.grown(std::max(rim.extent(), rim_break * radius)).overlaps(other.bounds);
        const DBounds beside = other.bounds.grown(rim_break * radius);
        return std::ranges::any_of(rim.gaps, [&](const Gap* gap) { return beside.contains(gap->point()); });
    };
    for (GapRun& rim : stretches) {
        for (bool grew = rim.rim && !rim.gaps.empty(); std::exchange(grew, false);) {
            for (GapRun& other : stretches) {
                if (&other == &rim || !belongs(rim, other)) continue;
                rim.gaps.insert(rim.gaps.end(), other.gaps.begin(), other.gaps.end());
                rim.bounds.add(other.bounds);
                other.gaps.clear();
                grew = true;
            }
        }
    }
    std::erase_if(stretches, [](const GapRun& stretch) { return stretch.gaps.empty(); });
}

std::string hole_message(const GapRun& stretch, const Gap& best) {
    const DVec3 size = stretch.bounds.size();
    if (stretch.rim) return fmt::format("the ground has an open rim, spanning {:.0f} by {:.0f} m", size.x, size.z);
    const Move& move = best.exit->attempt.move;
    const char* how = move.leap != Leap::none ? "jump" : move.gait == Gait::crouch ? "crawl" : "walk";
    return best.outer ? fmt::format("one can {} out of the level here", how) : "one can fall through the level here";
}

Candidate hole_candidate(GapRun stretch, const AuditedLevel& audited) {
    const WorldLevel& level = audited.level;
    std::ranges::stable_sort(stretch.gaps, {}, [](const Gap* gap) { return gap->exit->rank(); });
    const Gap& best = *stretch.gaps.front();
    const double near = same_opening * level.body().radius;
    const bool compact = length(stretch.bounds.size()) < 2 * near;
    Candidate candidate{.finding = {.kind = Finding::Kind::hole,
                                    .rim = stretch.rim,
                                    .position = compact ? stretch.bounds.center() : best.point(),
                                    .bounds = stretch.bounds,
                                    .message = hole_message(stretch, best)},
                        // Once the level is mended, its machines may crush a player who keeps to the old keys.
                        .check = level.survey().moving > 0 ? "never fell" : "never respawned"};
    for (const Gap* gap : stretch.gaps) {
        name_object(candidate.finding, audited, gap->exit->opening.edge.facet);
        if (candidate.attempts.size() < most_attempts && distance(gap->point(), candidate.finding.position) <= near)
            candidate.attempts.push_back(gap->exit->attempt);
    }
    candidate.is_shown = [near, at = candidate.finding.position](TrialMover& trial, const Outcome& outcome) {
        return outcome.ending == Ending::fell && !trial.met_fall_zone() &&
               distance(trial.opening().edge.point, at) <= near;
    };
    return candidate;
}
} // namespace

std::vector<Candidate> candidate_holes(const AuditedLevel& audited) {
    const WorldLevel& level = audited.level;
    std::vector<Gap> gaps;
    for (const auto& [cell, exit] : audited.search.graph().exits) gaps.push_back({&exit});
    parallel_for(gaps.size(), audited.jobs, [&](std::size_t i) {
        if (!audited.is_too_late()) gaps[i] = classify(*gaps[i].exit, level);
    });
    if (audited.is_too_late()) return {};

    std::vector<GapRun> stretches = stretches_of(gaps, level);
    join_rims(stretches, level.body().radius);
    std::vector<Candidate> candidates;
    candidates.reserve(stretches.size());
    for (GapRun& stretch : stretches) candidates.push_back(hole_candidate(std::move(stretch), audited));
    return candidates;
}
} // namespace amble::findings
