#pragma once
#include "amble/replay/check.hpp"
#include "amble/replay/format/walk.hpp"

namespace amble::detail {
struct WaypointWalk {
    std::string text;
    WalkResult result; ///< Of running it.
};

/// A short typed walk, for a file at `destination`, that goes where `walk` does and expects the triggers that it
/// enters. A leg is a `goto`, or a `route` where that does not get there. Throws an Error if the walk cannot be run.
[[nodiscard]] WaypointWalk waypoint_walk(const Walk& walk, const std::shared_ptr<const Level>& level,
                                         const CheckOptions& options, const std::filesystem::path& destination);
} // namespace amble::detail
