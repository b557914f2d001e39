#pragma once
#include "amble/audit/search/gauge.hpp"

namespace amble::search {
/// A place that the geometry says is worth trying for, and where the crouched body fits.
struct Aim {
    enum class Kind : std::uint8_t {
        ledge, ///< On the edge of a floor, on top of a wall, or in a goal: to be landed on.
        drop,  ///< Just off the edge of a floor: to be stepped into.
        gap,   ///< Between the side of a wall and something near it: to be squeezed through.
    };

    DVec3 feet;
    Kind kind;
    bool low; ///< Whether there is no room to stand.
};

/// The aims along the sharp edges and in the goals within `tile`, at most one of a kind to a body's width.
[[nodiscard]] std::vector<Aim> find_aims(Gauge& gauge, const DBounds& tile);
} // namespace amble::search
