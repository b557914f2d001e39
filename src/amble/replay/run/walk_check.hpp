#pragma once
#include <set>

#include "amble/replay/check.hpp"
#include "amble/replay/format/walk.hpp"

namespace amble {
/// Where a walk went.
struct Visits {
    std::vector<DVec3> path;        ///< The feet after each tick.
    std::set<std::string> triggers; ///< That the player entered, by their objects' keys.
};

/// check_walk() for a walk that has been read, or that is in no file. It fills in `visits`, unless that is null.
[[nodiscard]] WalkResult check_walk(const Walk& walk, std::shared_ptr<const Level> level,
                                    const CheckOptions& options = {}, Visits* visits = nullptr);
} // namespace amble
