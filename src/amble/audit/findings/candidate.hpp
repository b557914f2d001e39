#pragma once
#include "amble/audit/finding.hpp"
#include "amble/audit/findings/escape.hpp"
#include "amble/replay/check.hpp"
#include "amble/world/object_path.hpp"

// The stages from a finished Search to Findings: suspects, then a short route to each, then a walk that proves it.
namespace amble::findings {
/// A finding that has no walk yet.
struct Candidate {
    Finding finding;
    std::vector<Attempt> attempts; ///< The last move of each route that reproduces it, best first.
    /// Whether a TrialMover's last attempt, which had this Outcome, reproduces the problem.
    std::function<bool(TrialMover&, const Outcome&)> is_shown;
    std::string check;                    ///< The walk's `expect` condition, which fails now and passes after any fix.
    const LevelVolume* ends_in = nullptr; ///< If set, the walk ends on touching this.
};

/// A finished search, and what it was made on.
struct AuditedLevel {
    const Sandbox& original; ///< Never stepped.
    int settling_ticks;      ///< That its loose bodies were given to come to rest before the search.
    const WorldLevel& level;
    const Search& search;
    unsigned jobs;
    std::function<bool()> is_too_late; ///< After an interruption: whether to leave the rest undone. For any thread.
    ObjectPaths paths;
};

constexpr Work escape_budget = 100'000'000; ///< Enough to exhaust a few thousand square metres of rooms.

/// One for each opening, and one for a whole rim.
[[nodiscard]] std::vector<Candidate> candidate_holes(const AuditedLevel& audited);
/// One for each dead end that a more thorough search cannot leave either. Adds to `doubts` where that cannot tell.
[[nodiscard]] std::vector<Candidate> candidate_traps(const AuditedLevel& audited, std::vector<std::string>& doubts);
/// The graph takes no account of time, nor of a call that the player did not mean. So this plays to each of
/// `enclosures` and to each trigger of a machine, and from there back to the spawn. `free` marks the places that seem
/// to lead out.
[[nodiscard]] std::vector<Candidate> candidate_shut_ins(const AuditedLevel& audited, std::vector<PlaceId> enclosures,
                                                        const std::vector<bool>& free,
                                                        std::vector<std::string>& doubts);
[[nodiscard]] std::vector<Candidate> candidate_goals(const AuditedLevel& audited);
[[nodiscard]] std::vector<Candidate> candidate_trespasses(const AuditedLevel& audited);
[[nodiscard]] std::vector<Candidate> candidate_bugs(const AuditedLevel& audited);

/// The sentence for a place that a search could not decide.
[[nodiscard]] std::string possible_trap(const DVec3& feet, const std::string& doubt);
/// Whether that one of the level's goals is a Forbidden mark.
[[nodiscard]] bool is_forbidden(const WorldLevel& level, std::size_t goal);
/// Adds the name of the facet's object to `finding.objects`, unless it is there already or the list is full.
void name_object(Finding& finding, const AuditedLevel& audited, const FacetId& facet);

struct Proof {
    std::optional<Finding> finding;
    bool disproved = false; ///< With no finding: whether play showed that there is no such problem.
    std::string doubt;      ///< With a goal that was not reached: why there may be a way to it after all.
};

/// Plays routes to the candidate in the full level, with its moving objects, until one gives a walk that fails on
/// replay.
[[nodiscard]] Proof prove(const AuditedLevel& audited, const Candidate& candidate);
/// For a goal that the search reached: whether its way there needs no machine, or else works in the full level.
[[nodiscard]] bool can_be_played(const AuditedLevel& audited, std::size_t goal);

/// As search_check(), with one budget for both questions.
[[nodiscard]] SearchCheck cancellable_search_check(Work budget, const std::function<bool()>& is_cancelled);
} // namespace amble::findings
