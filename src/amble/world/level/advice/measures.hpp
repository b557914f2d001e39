#pragma once
#include <optional>
#include <span>
#include <vector>

#include "amble/geometry/triangle.hpp"

// The sizes of what buildings are made of, found from triangles in any unit, with +Y up.
namespace amble::planning {
/// Each is a median by area, and unset if the level has no such thing.
struct BuildingMeasures {
    std::optional<double> storey; ///< From a floor up to its ceiling.
    std::optional<double> door;   ///< From a floor up to a lintel.
    std::optional<double> step;   ///< The rise of a flight of stairs.
    std::optional<double> wall;   ///< The height of an upright triangle.
};

[[nodiscard]] BuildingMeasures measure_buildings(std::span<const DTriangle> triangles);

/// Removes a sky dome or a sky box, and returns whether there was one.
bool remove_sky(std::vector<DTriangle>& triangles);
} // namespace amble::planning
