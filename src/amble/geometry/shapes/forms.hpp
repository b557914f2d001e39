#pragma once
#include "amble/geometry/boxes.hpp"
#include "amble/geometry/mesh_search.hpp"
#include "amble/geometry/shapes/polyhedron.hpp"
#include "amble/geometry/shapes/shape.hpp"

// The convex forms that the pair functions work on: shapes, or a mesh's triangles, put in place in floats relative to
// an origin nearby. A form that derives from another is a special case of it, with faster pair functions of its own.
namespace amble::convex {
/// Every point within `radius` of a segment.
struct Rod {
    Vec3 from;
    Vec3 to;
    float radius;
};
struct Ball : Rod {};

struct Cuboid {
    Vec3 center;
    Mat3 axes;
    Vec3 half;
};
struct AlignedCuboid : Cuboid {};

struct HalfSpace {
    Vec3 normal;
    float offset; ///< Of the surface from the origin, along the normal.
};

/// A triangle with an area.
struct Tile {
    std::array<Vec3, 3> corner;
    Vec3 normal;
    bool one_sided;
};

/// A Pose, relative to the origin.
struct Frame {
    DVec3 position{0};
    Quat rotation{1, 0, 0, 0};
};

[[nodiscard]] inline Frame frame_of(const Pose& pose, const DVec3& origin) {
    return {pose.position - origin, Quat(pose.rotation)};
}

[[nodiscard]] inline Ball form_of(const Sphere& sphere, const Frame& frame) {
    return {{frame.position, frame.position, sphere.radius}};
}
[[nodiscard]] inline Rod form_of(const Capsule& capsule, const Frame& frame) {
    const Vec3 half = frame.rotation * Vec3(0, capsule.half_height - capsule.radius, 0);
    return {Vec3(frame.position) - half, Vec3(frame.position) + half, capsule.radius};
}
[[nodiscard]] inline AlignedCuboid form_of(const Aabb& box, const Frame& frame) {
    return {{frame.position, Mat3(1), box.half_extents}};
}
[[nodiscard]] inline Cuboid form_of(const Box& box, const Frame& frame) {
    return {frame.position, mat3_cast(frame.rotation), box.half_extents};
}
[[nodiscard]] Polyhedron form_of(const Wedge& wedge, const Frame& frame);
[[nodiscard]] Polyhedron form_of(const ConvexHull& hull, const Frame& frame);
[[nodiscard]] HalfSpace form_of(const Plane& plane, const Frame& frame);

[[nodiscard]] Polyhedron polyhedron_of(const Cuboid& box);
[[nodiscard]] Polyhedron polyhedron_of(const Tile& tile);

[[nodiscard]] inline Bounds bounds_of(const Rod& rod) {
    return Bounds{glm::min(rod.from, rod.to), glm::max(rod.from, rod.to)}.grown(rod.radius);
}
[[nodiscard]] inline Bounds bounds_of(const Cuboid& box) {
    const Vec3 reach = abs(box.axes[0]) * box.half.x + abs(box.axes[1]) * box.half.y + abs(box.axes[2]) * box.half.z;
    return {box.center - reach, box.center + reach};
}
[[nodiscard]] Bounds bounds_of(const Polyhedron& solid);
[[nodiscard]] Bounds bounds_of(const HalfSpace& space);
[[nodiscard]] Bounds bounds_of(const Tile& tile);

void shift(Rod& rod, const Vec3& offset);
void shift(Cuboid& box, const Vec3& offset);
void shift(Polyhedron& solid, const Vec3& offset);
void shift(HalfSpace& space, const Vec3& offset);
void shift(Tile& tile, const Vec3& offset);

/// Calls `visitor(const DTriangle&)` for the triangles of a placed mesh that may be in `region`.
/// The region and the triangles are relative to `origin`.
template <class Visitor>
void visit_triangles(const CollisionMesh& mesh, const Pose& pose, const DVec3& origin, const DBounds& region,
                     Visitor&& visitor) {
    const auto search = [&](const DBounds& local, auto&& to_region) {
        MeshSearch(mesh).visit(rounded_out(local), 0, [&](const Triangle& t, TriangleId) {
            visitor(DTriangle{to_region(t.a), to_region(t.b), to_region(t.c)});
        });
    };
    if (pose.rotation == DQuat(1, 0, 0, 0)) {
        const DVec3 offset = pose.position - origin + mesh.origin();
        search({region.min - offset, region.max - offset}, [&](const Vec3& corner) { return DVec3(corner) + offset; });
        return;
    }
    const Affine carry{mat3_cast(pose.rotation), pose * mesh.origin() - origin};
    const DMat3 back = transpose(carry.linear);
    search(Affine{back, back * -carry.offset} * region, [&](const Vec3& corner) { return carry * DVec3(corner); });
}
} // namespace amble::convex
