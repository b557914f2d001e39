#pragma once
#include <functional>

#include "amble/navigation/reach_graph.hpp"

namespace amble::navigation {
/// A move of a route, and what it leads to.
struct Leg {
    Move move;
    DVec3 end;
    MachineId ends_on = no_machine;
    Arrangement arrangement; ///< At its end.
    bool sets_off = false;   ///< Whether it touches a trigger that calls a machine with no key pressed.
};

/// The moves that first reached `last.from` from the graph's first place, and then `last`.
[[nodiscard]] std::vector<Leg> legs_to(const ReachGraph& graph, const Attempt& last);

/// Whether a TrialMover's last attempt, which had this Outcome, does what a route is for.
using RouteCheck = std::function<bool(TrialMover&, const Outcome&)>;

/// Straightens and simplifies a route from `start`. Each change is simulated to the end, and kept only if `check`
/// passes. With no check, it only notes where each leg ends.
[[nodiscard]] std::vector<Leg> shortened(const SearchLevel& level, const MoverState& start,
                                         const Arrangement& arrangement, std::vector<Leg> legs,
                                         const RouteCheck& check);
} // namespace amble::navigation
