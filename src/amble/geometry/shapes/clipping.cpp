#include "amble/geometry/shapes/clipping.hpp"

#include "amble/geometry/shapes/pairs.hpp"

namespace amble::convex {
namespace {
// One step of Sutherland and Hodgman's clipping: keeps what is on the side of `through` that `inwards` points to.
void keep_inside(const Polygon& from, const Vec3& through, const Vec3& inwards, Polygon& to) {
    int count = 0;
    Vec3 previous = from.corner[from.count - 1];
    float previous_depth = dot(previous - through, inwards);
    for (int i = 0; i < from.count && count + 2 <= Polygon::capacity; ++i) {
        const Vec3 corner = from.corner[i];
        const float depth = dot(corner - through, inwards);
        if ((depth < 0) != (previous_depth < 0))
            to.corner[count++] = previous + (corner - previous) * (previous_depth / (previous_depth - depth));
        if (depth >= 0) to.corner[count++] = corner;
        previous = corner;
        previous_depth = depth;
    }
    to.count = count;
}
} // namespace

Polygon face_towards(const PlacedBox& box, const Vec3& direction) {
    const Vec3 local = direction * box.axes;
    const Vec3 size = abs(local);
    const int axis = size.x > size.y ? (size.x > size.z ? 0 : 2) : (size.y > size.z ? 1 : 2);
    const float side = local[axis] < 0 ? -1 : 1;
    const Vec3 u = box.axes[(axis + 1) % 3] * box.half[(axis + 1) % 3];
    const Vec3 v = box.axes[(axis + 2) % 3] * (box.half[(axis + 2) % 3] * side);

    Polygon face;
    face.normal = box.axes[axis] * side;
    face.count = 4;
    const Vec3 middle = box.center + face.normal * box.half[axis];
    face.corner[0] = middle + u + v;
    face.corner[1] = middle - u + v;
    face.corner[2] = middle - u - v;
    face.corner[3] = middle + u - v;
    return face;
}

Polygon face_towards(const Polyhedron& solid, const Vec3& direction) {
    return face_of(solid, solid.face_towards(direction));
}

Polygon face_of(const Polyhedron& solid, int index) {
    Polygon face;
    face.normal = solid.normal[index];
    face.count = 0;
    for (const int corner : solid.topology->faces[index]) face.corner[face.count++] = solid.corner[corner];
    return face;
}

Polygon face_towards(const PlacedTriangle& triangle, const Vec3& direction) {
    const bool front = dot(triangle.normal, direction) >= 0;
    Polygon face;
    face.normal = front ? triangle.normal : -triangle.normal;
    face.count = 3;
    for (int i = 0; i < 3; ++i) face.corner[i] = triangle.corner[front ? i : 2 - i];
    return face;
}

[[gnu::flatten]] Manifold clip(const Polygon& incident, const Polygon& reference, float margin) {
    std::array<Polygon, 2> buffers;
    const Polygon* part = &incident;
    for (int i = 0, previous = reference.count - 1; i < reference.count && part->count > 0; previous = i++) {
        const Vec3 inwards = cross(reference.normal, reference.corner[i] - reference.corner[previous]);
        keep_inside(*part, reference.corner[i], inwards, buffers[i % 2]);
        part = &buffers[i % 2];
    }

    std::array<Manifold::Point, Polygon::capacity> candidates;
    std::size_t count = 0;
    for (int i = 0; i < part->count; ++i) {
        const float height = dot(part->corner[i] - reference.corner[0], reference.normal);
        if (height <= margin) candidates[count++] = {part->corner[i] - reference.normal * height, height};
    }
    Manifold manifold;
    manifold.normal = reference.normal;
    manifold.on_face_of_a = dot(incident.normal, reference.normal) < -same_direction;
    manifold.on_face_of_b = true;
    manifold.set_points({candidates.data(), count});
    return manifold;
}
} // namespace amble::convex
