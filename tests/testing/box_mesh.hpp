#pragma once
#include <memory>
#include <vector>

#include "amble/geometry/shapes/shape.hpp"

namespace amble::testing {
/// The twelve triangles of a box about the origin, facing outwards.
inline TriangleMesh box_mesh(const DVec3& half) {
    std::vector<DTriangle> triangles;
    for (int side = 0; side < 6; ++side) {
        const double sign = side % 2 == 0 ? 1 : -1;
        DVec3 out{0}, u{0}, v{0};
        out[side / 2] = sign;
        u[(side / 2 + 1) % 3] = sign;
        v[(side / 2 + 2) % 3] = 1;
        triangles.push_back({(out - u - v) * half, (out + u - v) * half, (out + u + v) * half});
        triangles.push_back({(out - u - v) * half, (out + u + v) * half, (out - u + v) * half});
    }
    return {std::make_shared<const CollisionMesh>(triangles)};
}

/// A level square that faces up.
inline TriangleMesh deck_mesh(double half, bool one_sided = false) {
    const std::vector<DTriangle> triangles{{{-half, 0, -half}, {-half, 0, half}, {half, 0, half}},
                                           {{-half, 0, -half}, {half, 0, half}, {half, 0, -half}}};
    return {std::make_shared<const CollisionMesh>(triangles), one_sided};
}
} // namespace amble::testing
