#pragma once
#include "amble/geometry/shapes/shape.hpp"
#include "amble/model/model.hpp"

namespace amble::planning {
/// amble's shape for one that a glTF file declares. Cylinders, cones and tapered capsules become convex hulls.
/// With `solid`, so do triangles and a finite plane. Throws std::invalid_argument if it cannot be made.
[[nodiscard]] Shape shape_for(const declared::Geometry& geometry, bool solid);
} // namespace amble::planning
