#pragma once
#include "amble/audit/audit.hpp"
#include "amble/replay/conditions.hpp"

namespace amble {
/// For CheckOptions: decides a walk's `trapped` and `reachable` by searching from where the player is.
/// `goal_budget` is the work that one `reachable` may take.
[[nodiscard]] SearchCheck search_check(std::uint64_t goal_budget = AuditOptions{}.budget);
} // namespace amble
