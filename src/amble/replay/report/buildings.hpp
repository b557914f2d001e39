#pragma once
#include <span>
#include <vector>

#include "amble/world/world.hpp"

namespace amble::detail {
/// The reached ground in and about one building.
struct BuildingGround {
    DBounds bounds; ///< Of the ground that has a ceiling, with a margin. It has every height.
    std::vector<DBounds> patches;
};

/// The largest stretches of `patches` that lie under a ceiling, largest first. `height` is the body's.
/// There are none if most of the ground is indoors, since the whole level is then the building.
[[nodiscard]] std::vector<BuildingGround> buildings_among(std::span<const DBounds> patches, const World& world,
                                                          double height);
} // namespace amble::detail
