#pragma once
#include <vector>

#include "amble/physics/mover/obstacles.hpp"

namespace amble {
/// Where a level's triangles are. They crowd where its author spent time, whatever a ground plane does to the bounds.
struct Survey {
    std::vector<DVec3> flats; ///< The middles of a fair sample of the triangles: those that lie flat, and the rest.
    std::vector<DVec3> walls;
    DBounds bounds; ///< Of all of them.
    DBounds core;   ///< Around all but the outermost of the sample.
    DVec3 middle{0};
};

[[nodiscard]] Survey survey_of(const Obstacles& level);
} // namespace amble
