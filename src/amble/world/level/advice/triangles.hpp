#pragma once
#include "amble/geometry/bounds.hpp"
#include "amble/geometry/triangle.hpp"
#include "amble/model/model.hpp"

namespace amble::planning {
/// Its front normal, as long as its area.
[[nodiscard]] inline DVec3 area_vector(const DTriangle& triangle) {
    return glm::cross(triangle.b - triangle.a, triangle.c - triangle.a) / 2.0;
}

[[nodiscard]] inline DVec3 centroid_of(const DTriangle& triangle) {
    return (triangle.a + triangle.b + triangle.c) / 3.0;
}

[[nodiscard]] inline DBounds extent_of(std::span<const DTriangle> triangles) {
    DBounds bounds;
    for (const DTriangle& triangle : triangles)
        for (const DVec3& corner : {triangle.a, triangle.b, triangle.c}) bounds.add(corner);
    return bounds;
}

/// Whether its texture leaves holes in it. Some exporters write such a material as blended.
[[nodiscard]] inline bool is_cut_out(const Material* material) {
    return material != nullptr &&
           (material->alpha_mode == AlphaMode::mask || (material->alpha_mode == AlphaMode::blend &&
                                                        material->base_color_map.image && material->base_color.a == 1));
}

/// Calls `visit` with each triangle of `part` as it is placed. A mirrored one keeps its front.
template <class Visit>
void each_placed_triangle(const Primitive& part, const Affine& placement, Visit visit) {
    const bool mirrors = glm::determinant(placement.linear) < 0;
    const auto corner = [&](std::size_t k) { return placement * DVec3(part.positions[part.indices[k]]); };
    for (std::size_t k = 0; k < part.indices.size(); k += 3)
        visit(DTriangle{corner(k), corner(k + (mirrors ? 2 : 1)), corner(k + (mirrors ? 1 : 2))});
}
} // namespace amble::planning
