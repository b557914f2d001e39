#include "amble/physics/coupling/solids.hpp"

#include <algorithm>
#include <array>

namespace amble::detail {
PlacedShape shape_of(const UprightCapsule& body) {
    return {Capsule{static_cast<float>(body.radius), static_cast<float>(body.radius + body.shaft / 2)},
            {body.base + upward(body.shaft / 2)}};
}

bool meets_axis(const PlacedShape& shape, const UprightCapsule& body) {
    constexpr double thickness = 0.001; // Metres.
    return check_collision(shape_of({body.base, body.shaft, thickness}), shape).has_value();
}

bool encloses(const PlacedShape& shape, const DVec3& point) {
    const auto* triangles = std::get_if<TriangleMesh>(&shape.shape);
    if (triangles == nullptr || triangles->one_sided) return false;
    const CollisionMesh& mesh = *triangles->mesh;
    const DVec3 from = inverse(shape.pose) * point;
    if (!mesh.bounds().contains(from)) return false;

    // Slanted, so that they miss the edges and diagonals of a box.
    constexpr std::array<DVec3, 3> axes{{{1, 0.13, 0.07}, {0.11, 1, 0.05}, {0.03, 0.17, 1}}};
    const auto sees_a_back = [&](const DVec3& direction) {
        const std::optional<MeshRayHit> any = mesh.cast_ray(from, direction, world_extent);
        if (!any) return false;
        const std::optional<MeshRayHit> front = mesh.cast_ray(from, direction, world_extent, true);
        return !front || front->distance > any->distance;
    };
    return std::ranges::all_of(axes, [&](const DVec3& axis) { return sees_a_back(axis) && sees_a_back(-axis); });
}
} // namespace amble::detail
