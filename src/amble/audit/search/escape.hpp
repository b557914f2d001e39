#pragma once
#include "amble/audit/search/search.hpp"

namespace amble::search {
/// Where a player who presses nothing comes to rest after spawning.
[[nodiscard]] DVec3 resting_home(const StaticLevel& level);

/// Whether `place` cannot be a trap: it is at `home`, or beside a lift, a crate or a fall zone.
[[nodiscard]] bool is_safe_place(const Search& search, const Place& place, const DVec3& home);

/// Whether a thorough search from `start` runs out of moves without returning to the spawn or falling out. A region too
/// large to search does not count as a trap. `is_free` may name more places that are known to lead out.
[[nodiscard]] bool is_trapped(const StaticLevel& level, const MoverState& start,
                              const std::function<bool(const DVec3& feet)>& is_free = {});
} // namespace amble::search
