#pragma once
#include <span>

#include "amble/geometry/triangle.hpp"

namespace amble::bench {
struct PlacePair {
    DVec3 from;
    DVec3 to;
};

/// Builds a Recast navigation mesh for the default body, around the pairs, and returns how many of them Detour joins.
int recast_joins(std::span<const DTriangle> level, std::span<const PlacePair> pairs);
} // namespace amble::bench
