#include "amble/geometry/shapes/forms.hpp"

namespace amble::convex {
namespace {
Bounds bounds_around(std::span<const Vec3> points) {
    Bounds bounds;
    for (const Vec3& point : points) bounds.add(point);
    return bounds;
}

// Carries the corners and normals of `local` into `placed`, which may be the same object.
void carry(const Polyhedron& local, const RelativePose& frame, Polyhedron& placed) {
    const Mat3 axes = mat3_cast(frame.rotation);
    const Vec3 position = frame.position;
    placed.topology = local.topology;
    for (int i = 0; i < local.topology->corner_count; ++i) placed.corner[i] = position + axes * local.corner[i];
    for (int i = 0; i < local.face_count(); ++i) placed.normal[i] = axes * local.normal[i];
}
} // namespace

Polyhedron form_of(const Wedge& wedge, const RelativePose& frame) {
    static const Topology topology({{0, 2, 1}, {3, 4, 5}, {0, 3, 5, 2}, {0, 1, 4, 3}, {1, 2, 5, 4}});
    // The sign of x is chosen so that the signs together mirror nothing, and the faces keep their winding.
    Vec3 half = wedge.half_extents;
    half.x = (half.y < 0) == (half.z < 0) ? std::abs(half.x) : -std::abs(half.x);
    const Vec3 signs = sign(half);

    Polyhedron solid;
    solid.topology = &topology;
    for (const int end : {0, 1}) {
        const float x = end == 0 ? -half.x : half.x;
        solid.corner[3 * end + 0] = {x, -half.y, -half.z};
        solid.corner[3 * end + 1] = {x, half.y, -half.z};
        solid.corner[3 * end + 2] = {x, -half.y, half.z};
    }
    solid.normal[0] = {-signs.x, 0, 0};
    solid.normal[1] = {signs.x, 0, 0};
    solid.normal[2] = {0, -signs.y, 0};
    solid.normal[3] = {0, 0, -signs.z};
    solid.normal[4] = normalize(DVec3(0, 1 / double{half.y}, 1 / double{half.z}));
    carry(solid, frame, solid);
    return solid;
}

Polyhedron form_of(const ConvexHull& hull, const RelativePose& frame) {
    Polyhedron solid;
    carry(polyhedron_of(hull), frame, solid);
    return solid;
}

HalfSpace form_of(const Plane& plane, const RelativePose& frame) {
    const Vec3 normal = normalize(frame.rotation * plane.normal);
    return {normal, static_cast<float>(dot(DVec3(normal), frame.position))};
}

Polyhedron polyhedron_of(const PlacedBox& box) {
    // Bit k of a corner's number is set where it is on the positive side of axis k.
    static const Topology topology(
        {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}});
    Polyhedron solid;
    solid.topology = &topology;
    for (int i = 0; i < 8; ++i) {
        const Vec3 signs{(i & 1) != 0 ? 1 : -1, (i & 2) != 0 ? 1 : -1, (i & 4) != 0 ? 1 : -1};
        solid.corner[i] = box.center + box.axes * (signs * box.half);
    }
    for (int face = 0; face < 6; ++face) solid.normal[face] = face % 2 == 0 ? -box.axes[face / 2] : box.axes[face / 2];
    return solid;
}

Polyhedron polyhedron_of(const PlacedTriangle& triangle) {
    static const Topology topology({{0, 1, 2}, {0, 2, 1}});
    Polyhedron solid;
    solid.topology = &topology;
    for (int i = 0; i < 3; ++i) solid.corner[i] = triangle.corner[i];
    solid.normal[0] = triangle.normal;
    solid.normal[1] = -triangle.normal;
    return solid;
}

Bounds bounds_of(const Polyhedron& solid) {
    return bounds_around(solid.corners());
}

Bounds bounds_of(const HalfSpace&) {
    return {Vec3(-world_extent), Vec3(world_extent)};
}

Bounds bounds_of(const PlacedTriangle& triangle) {
    return bounds_around(triangle.corner);
}

void shift(PlacedCapsule& capsule, const Vec3& offset) {
    capsule.from += offset;
    capsule.to += offset;
}

void shift(PlacedBox& box, const Vec3& offset) {
    box.center += offset;
}

void shift(Polyhedron& solid, const Vec3& offset) {
    for (int i = 0; i < solid.topology->corner_count; ++i) solid.corner[i] += offset;
}

void shift(HalfSpace& space, const Vec3& offset) {
    space.offset += dot(space.normal, offset);
}

void shift(PlacedTriangle& triangle, const Vec3& offset) {
    for (Vec3& corner : triangle.corner) corner += offset;
}
} // namespace amble::convex
