#pragma once
#include <algorithm>
#include <array>

#include <glm/mat4x4.hpp>

#include "amble/geometry/bounds.hpp"

namespace amble {
/// What a camera sees: the points p with dot(plane, {p, 1}) >= 0 for every plane.
struct Frustum {
    std::array<glm::dvec4, 6> planes;

    /// Never false for bounds that reach inside, but may be true for some that pass just outside a corner.
    [[nodiscard]] bool may_see(const DBounds& bounds) const {
        return std::ranges::all_of(planes, [&](const glm::dvec4& plane) {
            const DVec3 normal(plane);
            return dot(normal, bounds.center()) + dot(abs(normal), bounds.size()) / 2 + plane.w >= 0;
        });
    }
};

/// The frustum of a matrix that takes points relative to `origin` to OpenGL's clip space.
[[nodiscard]] inline Frustum frustum_of(const glm::dmat4& view_projection, const DVec3& origin = DVec3{0}) {
    const glm::dmat4 rows = transpose(view_projection);
    Frustum frustum{{rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1], rows[3] + rows[2],
                     rows[3] - rows[2]}};
    for (glm::dvec4& plane : frustum.planes) plane.w -= dot(DVec3(plane), origin);
    return frustum;
}
} // namespace amble
