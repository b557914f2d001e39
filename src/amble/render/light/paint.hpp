#pragma once
#include <glm/ext/vector_uint3_sized.hpp>

#include "amble/model/model.hpp"

namespace amble::light {
/// What one triangle does to light, averaged over its textures. Shares are in 255ths, to keep a large mesh small.
struct Paint {
    glm::u8vec3 reflected{0};
    glm::u8vec3 passed{0};  ///< Through glass, or through the holes of a mask.
    glm::u8vec3 emitted{0}; ///< Of its material's emissive colour.
    bool is_wall = true;    ///< Whether it divides one place's light from another's, as leaves do not.
    std::uint32_t primitive = 0;
};

[[nodiscard]] inline Vec3 share_of(const glm::u8vec3& bytes) {
    return Vec3(bytes) * (1.0f / 255);
}

/// Of the triangle whose corners start at `first_index`. It reads each texture at `samples` points.
[[nodiscard]] Paint paint_of(const Primitive& primitive, std::size_t first_index, int samples);

/// Point `index` of a sequence in the unit square, any run of which is evenly spread (Roberts's R2).
[[nodiscard]] inline Vec2 spread_point(std::uint32_t index) {
    return Vec2(index * 0xC13FA9A9U, index * 0x91E10DA5U) * 0x1p-32f;
}

/// Barycentric coordinates that are evenly spread over a triangle if `point` is over the unit square.
[[nodiscard]] inline Vec3 within_triangle(Vec2 point) {
    if (point.x + point.y > 1) point = 1.0f - point;
    return {1 - point.x - point.y, point};
}
} // namespace amble::light
