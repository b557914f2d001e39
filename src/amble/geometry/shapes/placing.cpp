#include "amble/geometry/shapes/placing.hpp"

#include <algorithm>
#include <stdexcept>

#include "amble/geometry/angles.hpp"
#include "amble/geometry/shapes/forms.hpp"

namespace amble {
namespace {
// Scale and shear below this are the rounding of a rotation that a file stored in floats.
constexpr double unnoticed_stretch = 1e-6;

bool nearly_equal(const DMat3& a, const DMat3& b) {
    for (int column = 0; column < 3; ++column)
        if (length(a[column] - b[column]) > unnoticed_stretch * length(b[column])) return false;
    return true;
}

// Works `stretch`, which acts in the shape's own space, into a shape.
struct ShapeScaler {
    DMat3 stretch;

    [[nodiscard]] Vec3 diagonal() const { return {stretch[0].x, stretch[1].y, stretch[2].z}; }
    [[nodiscard]] Vec3 lengths() const { return {length(stretch[0]), length(stretch[1]), length(stretch[2])}; }
    [[nodiscard]] bool shears() const {
        return !nearly_equal(stretch, DMat3(stretch[0].x, 0, 0, 0, stretch[1].y, 0, 0, 0, stretch[2].z));
    }
    [[nodiscard]] Shape hull_of(const convex::Polyhedron& solid) const {
        std::vector<Vec3> corners;
        for (const Vec3& corner : solid.corners()) corners.emplace_back(stretch * DVec3(corner));
        return ConvexHull(corners);
    }

    /// Whether some direction is scaled by clearly less than `roundness`, the scale of the shape's radius.
    [[nodiscard]] bool is_flattened(float roundness) const {
        constexpr double nearly = 0.97; // A hull's flat faces would be as far out as this.
        const double least = roundness * nearly;
        // The stretch is no less than `least` in any direction if this matrix is positive definite.
        const DMat3 excess = transpose(stretch) * stretch - DMat3(least * least);
        return !(excess[0].x > 0 && excess[0].x * excess[1].y > excess[0].y * excess[0].y && determinant(excess) > 0);
    }

    /// Of a sphere, or a capsule whose end spheres are `half_shaft` from its middle. It has as many corners as a hull
    /// may.
    [[nodiscard]] Shape hull_of_round(double radius, double half_shaft) const {
        struct Ring {
            double latitude; ///< Degrees.
            int corners;
        };
        const std::vector<Ring> rings = half_shaft > 0 ? std::vector<Ring>{{90, 1}, {60, 7}, {30, 12}, {0, 12}}
                                                       : std::vector<Ring>{{90, 1}, {62, 8}, {31, 14}, {0, 16}};
        std::vector<Vec3> corners;
        for (const Ring& ring : rings) {
            for (int i = 0; i < ring.corners; ++i) {
                const DVec3 point =
                    look_direction(360.0 * i / ring.corners, ring.latitude) * radius + upward(half_shaft);
                corners.emplace_back(stretch * point);
                corners.emplace_back(stretch * DVec3(point.x, -point.y, point.z));
            }
        }
        return ConvexHull(corners);
    }

    Shape operator()(const Sphere& sphere) const {
        const Vec3 scale = lengths();
        const float largest = std::max({scale.x, scale.y, scale.z});
        if (is_flattened(largest)) return hull_of_round(sphere.radius, 0);
        return Sphere{sphere.radius * largest};
    }
    Shape operator()(const Capsule& capsule) const {
        const Vec3 scale = lengths();
        if (is_flattened(std::max(scale.x, scale.z)))
            return hull_of_round(capsule.radius, capsule.half_height - capsule.radius);
        const float radius = capsule.radius * std::max(scale.x, scale.z);
        return Capsule{radius, std::max(radius, capsule.half_height * scale.y)};
    }
    Shape operator()(const Aabb& box) const { return Aabb{box.half_extents * lengths()}; }
    Shape operator()(const Box& box) const {
        if (shears()) return hull_of(convex::polyhedron_of(convex::form_of(box, {})));
        return Box{box.half_extents * lengths()};
    }
    Shape operator()(const Wedge& wedge) const {
        if (shears()) return hull_of(convex::form_of(wedge, {}));
        return Wedge{wedge.half_extents * diagonal()};
    }
    Shape operator()(const ConvexHull& hull) const { return hull_of(polyhedron_of(hull)); }
    Shape operator()(const Plane& plane) const {
        return Plane{normalize(transpose(glm::inverse(stretch)) * DVec3(plane.normal))};
    }
    Shape operator()(const TriangleMesh& shape) const {
        const CollisionMesh& mesh = *shape.mesh;
        const bool mirrors = determinant(stretch) < 0;
        std::vector<DTriangle> triangles(mesh.triangles().size());
        const auto moved = [&](const Vec3& corner) { return stretch * (mesh.origin() + DVec3(corner)); };
        for (std::size_t i = 0; i < triangles.size(); ++i) {
            const Triangle& t = mesh.triangles()[i];
            triangles[mesh.ids()[i]] = {moved(t.a), moved(mirrors ? t.c : t.b), moved(mirrors ? t.b : t.c)};
        }
        return TriangleMesh{std::make_shared<const CollisionMesh>(triangles), shape.one_sided};
    }
};
} // namespace

Pose pose_of(const Affine& affine) {
    const double volume = determinant(affine.linear);
    if (volume == 0 || !std::isfinite(volume))
        throw std::invalid_argument("the rotation and the scale must be finite, and the scale not zero");
    // Y is kept exactly, so that a capsule's axis goes where the affine takes it.
    const DVec3 y = normalize(affine.linear[1]);
    const DVec3 x = normalize(cross(y, affine.linear[2]));
    return {affine.offset, normalize(quat_cast(DMat3(x, y, cross(x, y))))};
}

PlacedShape place(const Shape& shape, const Affine& affine) {
    validate(shape);
    const Pose pose = pose_of(affine);
    validate(pose);
    const DMat3 stretch = transpose(mat3_cast(pose.rotation)) * affine.linear;
    if (nearly_equal(stretch, DMat3(1))) return {shape, pose};
    PlacedShape placed{std::visit(ShapeScaler{stretch}, shape), pose};
    validate(placed.shape);
    return placed;
}
} // namespace amble
