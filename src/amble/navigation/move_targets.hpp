#pragma once
#include "amble/navigation/geometry_queries.hpp"

namespace amble::navigation {
/// A position, chosen from the geometry, that the search tries to reach. The crouched body fits there.
struct MoveTarget {
    enum class TargetKind : std::uint8_t {
        ledge, ///< On the edge of a floor, on top of a wall, or in a goal: to be landed on.
        drop,  ///< Just off the edge of a floor: to be stepped into.
        gap,   ///< Between the side of a wall and something near it: to be squeezed through.
    };

    DVec3 feet;
    TargetKind kind;
    bool low; ///< Whether there is no room to stand.
};

/// The targets along the sharp edges and in the goals within `tile`, at most one of each kind per body width.
[[nodiscard]] std::vector<MoveTarget> find_targets(GeometryQueries& queries, const DBounds& tile);
} // namespace amble::navigation
