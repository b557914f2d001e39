#pragma once
#include "amble/geometry/shapes/shape.hpp"
#include "amble/model/model.hpp"

namespace amble {
/// A collision shape as something to draw. A whole image lies on each flat face, and once around a round shape.
/// A plane is drawn 2 km wide, with the image repeating each metre; a triangle mesh has no texture coordinates.
/// The shape must be valid; see validate().
[[nodiscard]] std::shared_ptr<const MeshData> shape_mesh(const Shape& shape,
                                                         std::shared_ptr<const Material> material = nullptr);

/// The same, in one matt colour, which is linear.
[[nodiscard]] std::shared_ptr<const MeshData> shape_mesh(const Shape& shape, const Vec3& color);
} // namespace amble
