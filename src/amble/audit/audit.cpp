#include "amble/audit/audit.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "amble/audit/finding_json.hpp"
#include "amble/audit/findings/candidate.hpp"
#include "amble/support/parallel.hpp"

namespace amble {
namespace {
using search::Candidate;
using search::Search;

// A small level is searched at random for about a tenth of a second before the search counts as exhausted.
constexpr search::Work least_audit_work = 2'000'000;
constexpr double same_place = 1; // Metres by which two searches may disagree on where one thing is.

AuditResult::End end_of(search::SearchEnd end) {
    switch (end) {
    case search::SearchEnd::dry: return AuditResult::End::dry;
    case search::SearchEnd::out_of_budget: return AuditResult::End::out_of_budget;
    case search::SearchEnd::out_of_room: return AuditResult::End::out_of_room;
    case search::SearchEnd::asked: break;
    }
    return AuditResult::End::interrupted;
}

// A slope passes through cells that are stacked vertically, and only the lowest of them is counted.
void measure_reach(const Search& search, AuditResult& result) {
    const search::ReachGraph& graph = search.graph();
    for (const search::Place& place : graph.places) {
        if (!place.state.ground || place.cell.outside || graph.find(place.cell.beside(0, -1, 0))) continue;
        DBounds& patch = result.reached.emplace_back(search.cells().patch(place.cell));
        patch.min.y = patch.max.y = place.state.feet.y;
        result.area += patch.size().x * patch.size().z;
    }
}

// Whether `baseline` has the same problem, allowing for another seed, budget or version of the mover.
bool is_known(const Finding& finding, std::span<const Finding> baseline) {
    return std::ranges::any_of(baseline, [&](const Finding& old) {
        if (old.kind != finding.kind || old.rim != finding.rim) return false;
        if (finding.kind == Finding::Kind::unreachable && old.objects != finding.objects) return false;
        return old.bounds.grown(same_place).overlaps(finding.bounds);
    });
}

// Adds the suspects of one kind that a replay confirms, nearest to the spawn first.
void report(std::vector<Candidate> candidates, const Search& search, const AuditOptions& options, AuditResult& result) {
    std::erase_if(candidates, [](const Candidate& candidate) { return candidate.attempts.empty(); });
    std::ranges::stable_sort(candidates, {},
                             [](const Candidate& candidate) { return candidate.attempts.front().from; });
    std::vector<const Candidate*> chosen;
    std::size_t new_ones = 0;
    for (Candidate& candidate : candidates) {
        candidate.finding.known = is_known(candidate.finding, options.baseline);
        if (candidate.finding.known || ++new_ones <= AuditResult::most_of_a_kind) chosen.push_back(&candidate);
    }
    result.left_out += candidates.size() - chosen.size();

    std::vector<std::optional<Finding>> proven(chosen.size());
    parallel_for(chosen.size(), options.jobs, [&](std::size_t i) { proven[i] = prove(search, *chosen[i]); });
    result.unconfirmed += std::erase_if(proven, [](const auto& finding) { return !finding; });
    for (std::size_t i = 0; i < proven.size(); ++i) {
        Finding& finding = result.findings.emplace_back(std::move(*proven[i]));
        finding.walk = fmt::format("{}-{}.walk", kind_name(finding.kind), i + 1);
    }
}
} // namespace

std::size_t AuditResult::new_findings() const {
    return std::ranges::count(findings, false, &Finding::known);
}

AuditResult audit(const Sandbox& sandbox, const AuditOptions& options) {
    const auto is_over = [&](const Search& search) {
        const double spent =
            static_cast<double>(search.work()) / static_cast<double>(std::max<search::Work>(options.budget, 1));
        return options.on_progress && !options.on_progress({std::min(spent, 1.0), search.graph().places.size()});
    };
    const search::StaticLevel level(sandbox);
    const search::Cells cells(level);
    Search search(level, cells, sandbox.player().mover().state(),
                  {options.seed, options.budget, least_audit_work, options.jobs, is_over});

    AuditResult result{.end = end_of(search.run()), .seed = options.seed, .moving = level.moving()};
    result.work = search.work();
    result.places = search.graph().places.size();
    measure_reach(search, result);
    report(candidate_holes(search, options.jobs), search, options, result);
    report(candidate_traps(search, options.jobs), search, options, result);
    report(candidate_goals(search), search, options, result);
    report(candidate_bugs(search), search, options, result);
    return result;
}
} // namespace amble
