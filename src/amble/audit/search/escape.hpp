#pragma once
#include "amble/audit/search/search.hpp"

namespace amble::search {
/// Where a player who presses nothing comes to rest after spawning.
[[nodiscard]] DVec3 resting_home(const StaticLevel& level);

/// Whether `place` is as good as being at `home`: it is there, or in a refuge.
[[nodiscard]] bool is_haven(const Search& search, const Place& place, const DVec3& home);

/// Whether a hard search from `start` runs dry without returning to the spawn or falling out. A region too large to
/// search is no trap. `is_free` may name more places that are known to lead out.
[[nodiscard]] bool is_trapped(const StaticLevel& level, const MoverState& start,
                              const std::function<bool(const DVec3& feet)>& is_free = {});
} // namespace amble::search
