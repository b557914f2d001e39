#pragma once
#include <cstdint>
#include <functional>
#include <vector>

#include "amble/audit/finding.hpp"
#include "amble/replay/check.hpp"
#include "amble/world/sandbox.hpp"

namespace amble {
struct AuditProgress {
    double spent = 0;       ///< Of the budget, 0 to 1.
    std::size_t places = 0; ///< Found so far.
};

struct AuditOptions {
    std::uint64_t seed = 0;             ///< Chooses the random moves.
    std::uint64_t budget = 800'000'000; ///< In units of work: about one for each triangle that the search looks at.
    unsigned jobs = 0;                  ///< Threads; 0 for one a core. It changes no result.
    std::vector<Finding> baseline;      ///< Findings that match one of these are marked as known.
    /// Called often, on the caller's thread. Returning false ends the search, and what it has found is reported.
    std::function<bool(const AuditProgress&)> on_progress;
    /// Called very often, on any thread. Once it returns true the search ends, and the audit soon after.
    std::function<bool()> is_cancelled;
};

struct AuditResult {
    enum class End {
        dry, ///< The search tried every move it has. After any other end there may be more to find.
        out_of_budget,
        out_of_room, ///< The search reached its limit on places.
        interrupted, ///< By `on_progress` or `is_cancelled`.
    };
    static constexpr std::size_t most_of_a_kind = 100; ///< The limit on new findings of each kind.

    std::vector<Finding> findings;
    End end = End::dry;
    std::uint64_t seed = 0;
    std::uint64_t work = 0;
    std::size_t places = 0;
    std::vector<DBounds> reached; ///< Horizontal rectangles that together cover where the feet came to rest.
    double area = 0;              ///< Of `reached`, in square metres.
    std::size_t moving = 0;       ///< Colliders that can move.
    std::size_t unconfirmed = 0;  ///< Problems that a replay did not show, and that are not among the findings.
    std::size_t left_out = 0;     ///< Problems past `most_of_a_kind`.
    double floor_share = 0;       ///< From 0 to 1: of the level's ground on which the body fits, how much was reached.
    std::vector<std::string> doubts; ///< What the audit could not decide, each as a sentence without its full stop.

    /// Whether a problem may be missing from the findings for a reason that the audit knows of.
    [[nodiscard]] bool inconclusive() const { return end != End::dry || !doubts.empty(); }
    /// How many findings are not in the baseline.
    [[nodiscard]] std::size_t new_findings() const;
};

/// Searches the level of `sandbox`, which must not have been stepped, from its player's spawn and with its settings.
/// The same level, seed and budget give the same result on any machine. docs/audit.md says what it can promise.
/// It proves findings in Sandboxes of its own, so `set_up` is called again, on many threads at once.
[[nodiscard]] AuditResult audit(const Sandbox& sandbox, const AuditOptions& options = {});

/// For CheckOptions: decides a walk's `trapped` and `reachable` by searching from where the player is.
/// `goal_budget` is the work that one `reachable` may take. Both throw an InconclusiveSearch where they cannot tell.
/// They try out a way that depends on machines in the Sandbox itself, and then restore its World from a snapshot.
[[nodiscard]] SearchCheck search_check(std::uint64_t goal_budget = AuditOptions{}.budget);
} // namespace amble
