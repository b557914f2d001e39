#pragma once
#include "amble/geometry/boxes.hpp"
#include "amble/geometry/mesh_search.hpp"
#include "amble/geometry/shapes/polyhedron.hpp"
#include "amble/geometry/shapes/shape.hpp"

// The convex forms that the pair functions work on: shapes, or a mesh's triangles, put in place in floats relative to
// an origin nearby. A form that derives from another is a special case of it, with faster pair functions of its own.
namespace amble::convex {
/// Every point within `radius` of a segment.
struct PlacedCapsule {
    Vec3 from;
    Vec3 to;
    float radius;
};
struct PlacedSphere : PlacedCapsule {};

struct PlacedBox {
    Vec3 center;
    Mat3 axes;
    Vec3 half;
};
struct PlacedAabb : PlacedBox {};

struct HalfSpace {
    Vec3 normal;
    float offset; ///< Of the surface from the origin, along the normal.
};

/// A triangle with an area.
struct PlacedTriangle {
    std::array<Vec3, 3> corner;
    Vec3 normal;
    bool one_sided;
};

/// A Pose, relative to the origin.
struct RelativePose {
    DVec3 position{0};
    Quat rotation{1, 0, 0, 0};
};

[[nodiscard]] inline RelativePose relative_pose(const Pose& pose, const DVec3& origin) {
    return {pose.position - origin, Quat(pose.rotation)};
}

[[nodiscard]] inline PlacedSphere form_of(const Sphere& sphere, const RelativePose& frame) {
    return {{frame.position, frame.position, sphere.radius}};
}
[[nodiscard]] inline PlacedCapsule form_of(const Capsule& capsule, const RelativePose& frame) {
    const Vec3 half = frame.rotation * Vec3(0, capsule.half_height - capsule.radius, 0);
    return {Vec3(frame.position) - half, Vec3(frame.position) + half, capsule.radius};
}
[[nodiscard]] inline PlacedAabb form_of(const Aabb& box, const RelativePose& frame) {
    return {{frame.position, Mat3(1), box.half_extents}};
}
[[nodiscard]] inline PlacedBox form_of(const Box& box, const RelativePose& frame) {
    return {frame.position, mat3_cast(frame.rotation), box.half_extents};
}
[[nodiscard]] Polyhedron form_of(const Wedge& wedge, const RelativePose& frame);
[[nodiscard]] Polyhedron form_of(const ConvexHull& hull, const RelativePose& frame);
[[nodiscard]] HalfSpace form_of(const Plane& plane, const RelativePose& frame);

[[nodiscard]] Polyhedron polyhedron_of(const PlacedBox& box);
[[nodiscard]] Polyhedron polyhedron_of(const PlacedTriangle& triangle);

[[nodiscard]] inline Bounds bounds_of(const PlacedCapsule& capsule) {
    return Bounds{glm::min(capsule.from, capsule.to), glm::max(capsule.from, capsule.to)}.grown(capsule.radius);
}
[[nodiscard]] inline Bounds bounds_of(const PlacedBox& box) {
    const auto along = [&](int i) { // glm's abs() branches.
        return Vec3(std::abs(box.axes[i].x), std::abs(box.axes[i].y), std::abs(box.axes[i].z)) * box.half[i];
    };
    const Vec3 reach = along(0) + along(1) + along(2);
    return {box.center - reach, box.center + reach};
}
[[nodiscard]] Bounds bounds_of(const Polyhedron& solid);
[[nodiscard]] Bounds bounds_of(const HalfSpace& space);
[[nodiscard]] Bounds bounds_of(const PlacedTriangle& triangle);

void shift(PlacedCapsule& capsule, const Vec3& offset);
void shift(PlacedBox& box, const Vec3& offset);
void shift(Polyhedron& solid, const Vec3& offset);
void shift(HalfSpace& space, const Vec3& offset);
void shift(PlacedTriangle& triangle, const Vec3& offset);

/// The part of a placed mesh that may be in a region. The region and the placed triangles are relative to an origin.
class MeshRegion {
public:
    MeshRegion(const CollisionMesh& mesh, const Pose& pose, const DVec3& origin, const DBounds& region)
        : mesh_(mesh), region_(region), turned_(pose.rotation != DQuat(1, 0, 0, 0)) {
        if (turned_) {
            carry_ = {mat3_cast(pose.rotation), pose * mesh.origin() - origin};
            local_ = rounded_out(Affine{transpose(carry_.linear), local_origin()} * region);
        } else {
            carry_.offset = pose.position - origin + mesh.origin();
            local_ = rounded_out({region.min - carry_.offset, region.max - carry_.offset});
        }
    }

    /// Calls `visitor(const Triangle&)` with the mesh's own triangles until that returns false, and then returns false.
    template <class Visitor>
    bool visit_while(Visitor&& visitor) const {
        return MeshSearch(mesh_).visit_while(local_, 0, [&](const Triangle& t, TriangleId) { return visitor(t); });
    }
    /// One of the mesh's own triangles, relative to the origin.
    [[nodiscard]] DTriangle placed(const Triangle& t) const {
        const auto place = [&](const DVec3& corner) { return turned_ ? carry_ * corner : corner + carry_.offset; };
        return {place(t.a), place(t.b), place(t.c)};
    }

    [[nodiscard]] const DBounds& region() const { return region_; }
    [[nodiscard]] bool turned() const { return turned_; }
    [[nodiscard]] const DMat3& rotation() const { return carry_.linear; }
    /// The origin, in the space of the mesh's own triangles.
    [[nodiscard]] DVec3 local_origin() const { return transpose(carry_.linear) * -carry_.offset; }

private:
    const CollisionMesh& mesh_;
    DBounds region_;
    bool turned_;
    Affine carry_;
    Bounds local_;
};

/// Calls `visitor(const DTriangle&)` for the triangles of a placed mesh that may be in `region`.
/// The region and the triangles are relative to `origin`.
template <class Visitor>
void visit_triangles(const CollisionMesh& mesh, const Pose& pose, const DVec3& origin, const DBounds& region,
                     Visitor&& visitor) {
    const MeshRegion near(mesh, pose, origin, region);
    near.visit_while([&](const Triangle& triangle) {
        visitor(near.placed(triangle));
        return true;
    });
}
} // namespace amble::convex
