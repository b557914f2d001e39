#pragma once
#include "amble/audit/finding.hpp"
#include "amble/audit/search/search.hpp"

// The stages from a finished Search to Findings: suspects, then a short route to each, then a walk that proves it.
namespace amble::search {
/// A finding that has no walk yet.
struct Candidate {
    Finding finding;
    std::vector<Attempt> attempts; ///< The last move of each route that reproduces it, best first.
    /// Whether a TrialMover's last attempt, which had this Outcome, reproduces the problem.
    std::function<bool(TrialMover&, const Outcome&)> is_shown;
    std::string check; ///< The walk's `expect` condition, which fails now and passes after any fix.
};

/// One for each opening, and one for a whole rim.
[[nodiscard]] std::vector<Candidate> candidate_holes(const Search& search, unsigned jobs);
/// One for each dead end that a more thorough search cannot leave either.
[[nodiscard]] std::vector<Candidate> candidate_traps(const Search& search, unsigned jobs);
[[nodiscard]] std::vector<Candidate> candidate_goals(const Search& search);
[[nodiscard]] std::vector<Candidate> candidate_bugs(const Search& search);

/// Adds the name of the facet's object to `finding.objects`, unless it is there already or the list is full.
void name_object(Finding& finding, const StaticLevel& level, const FacetId& facet);

/// A move, and where it leaves the feet.
struct Leg {
    Move move;
    DVec3 end;
};

/// A short, simple route from the search's start that reproduces the suspect, as `last` does.
[[nodiscard]] std::vector<Leg> short_route(const Search& search, const Candidate& candidate, const Attempt& last);

/// Plays routes to the suspect in the full level, with its moving objects, until one gives a walk that fails on replay.
[[nodiscard]] std::optional<Finding> prove(const Search& search, const Candidate& candidate);
} // namespace amble::search
