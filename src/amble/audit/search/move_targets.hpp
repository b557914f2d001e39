#pragma once
#include "amble/audit/search/geometry_queries.hpp"

namespace amble::search {
/// A place that the geometry says is worth trying for, and where the crouched body fits.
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

/// The aims along the sharp edges and in the goals within `tile`, at most one of a kind to a body's width.
[[nodiscard]] std::vector<MoveTarget> find_aims(GeometryQueries& queries, const DBounds& tile);
} // namespace amble::search
