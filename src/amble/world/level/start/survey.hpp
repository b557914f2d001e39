#pragma once
#include <vector>

#include "amble/physics/mover/obstacles.hpp"

namespace amble::planning {
/// Where a level's triangles are. They crowd where its author spent time, whatever a ground plane does to the bounds.
struct Survey {
    std::vector<DVec3> flats;   ///< Of a fair sample of the triangles, the middles of those that lie flat.
    std::vector<DBounds> walls; ///< The bounds of the rest of the sample.
    DBounds bounds;             ///< Of all the triangles.
    DBounds core;               ///< Around all but the outermost of the sample.
    DVec3 middle{0};
};

[[nodiscard]] Survey survey_of(const Obstacles& level);
} // namespace amble::planning
