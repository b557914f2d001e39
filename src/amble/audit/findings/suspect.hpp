#pragma once
#include "amble/audit/finding.hpp"
#include "amble/audit/search/search.hpp"

// The stages from a finished Search to Findings: suspects, then a short route to each, then a walk that proves it.
namespace amble::search {
/// A finding that has no walk yet.
struct Suspect {
    Finding finding;
    std::vector<Attempt> attempts; ///< The last move of each way to show it, the best first.
    /// Whether a TrialMover's last attempt, which ended so, shows it.
    std::function<bool(TrialMover&, const Outcome&)> is_shown;
    std::string check; ///< The condition that fails now, and that any cure meets.
};

/// One for each opening, and one for a whole rim.
[[nodiscard]] std::vector<Suspect> suspect_holes(const Search& search, unsigned jobs);
/// One for each dead end that a harder search cannot leave either.
[[nodiscard]] std::vector<Suspect> suspect_traps(const Search& search, unsigned jobs);
[[nodiscard]] std::vector<Suspect> suspect_goals(const Search& search);
[[nodiscard]] std::vector<Suspect> suspect_bugs(const Search& search);

/// Adds the name of the facet's object to the finding's, unless it has that one or enough.
void name_object(Finding& finding, const StaticLevel& level, const FacetId& facet);

/// A move, and where it leaves the feet.
struct Leg {
    Move move;
    DVec3 end;
};

/// Few and plain moves from the search's start that end as `last` does, in showing the suspect.
[[nodiscard]] std::vector<Leg> short_route(const Search& search, const Suspect& suspect, const Attempt& last);

/// Plays routes to the suspect in the whole level, moving things and all, until one makes a walk that fails on replay.
[[nodiscard]] std::optional<Finding> prove(const Search& search, const Suspect& suspect);
} // namespace amble::search
