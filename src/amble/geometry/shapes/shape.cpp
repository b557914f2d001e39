#include "amble/geometry/shapes/shape.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "amble/geometry/shapes/forms.hpp"

namespace amble {
namespace {
// Scale and shear below this are the rounding of a rotation that a file stored in floats.
constexpr double unnoticed_stretch = 1e-6;

void require_size(float size, const char* name) {
    if (!(size > 0 && size <= world_extent))
        throw std::invalid_argument(std::string(name) + " must be finite and above zero");
}

void require_sizes(const Vec3& sizes, const char* name) {
    for (int axis = 0; axis < 3; ++axis) require_size(sizes[axis], name);
}

struct Validate {
    void operator()(const Sphere& sphere) const { require_size(sphere.radius, "a sphere's radius"); }
    void operator()(const Capsule& capsule) const {
        require_size(capsule.radius, "a capsule's radius");
        require_size(capsule.half_height, "a capsule's half height");
        if (capsule.half_height < capsule.radius)
            throw std::invalid_argument("a capsule's half height must be at least its radius");
    }
    void operator()(const Aabb& box) const { require_sizes(box.half_extents, "an AABB's half extents"); }
    void operator()(const Box& box) const { require_sizes(box.half_extents, "a box's half extents"); }
    void operator()(const Wedge& wedge) const {
        require_sizes(abs(wedge.half_extents), "the size of a wedge's half extents");
    }
    void operator()(const ConvexHull&) const {} // Its constructor has seen to it.
    void operator()(const Plane& plane) const { require_size(length(plane.normal), "the length of a plane's normal"); }
    void operator()(const TriangleMesh& mesh) const {
        if (!mesh.mesh) throw std::invalid_argument("a triangle mesh needs a mesh");
    }
};

struct BoundsOf {
    const Pose& pose;

    template <class Solid>
    DBounds operator()(const Solid& solid) const {
        const Bounds around = convex::bounds_of(convex::form_of(solid, convex::frame_of(pose, pose.position)));
        return {pose.position + DVec3(around.min), pose.position + DVec3(around.max)};
    }
    DBounds operator()(const Plane&) const { return {DVec3(-world_extent), DVec3(world_extent)}; }
    DBounds operator()(const TriangleMesh& mesh) const {
        if (mesh.mesh->bounds().empty()) return {pose.position, pose.position};
        return Affine{mat3_cast(pose.rotation), pose.position} * mesh.mesh->bounds();
    }
};

bool nearly_equal(const DMat3& a, const DMat3& b) {
    for (int column = 0; column < 3; ++column)
        if (length(a[column] - b[column]) > unnoticed_stretch * length(b[column])) return false;
    return true;
}

// Works `stretch`, which acts in the shape's own space, into a shape.
struct Stretch {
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

    Shape operator()(const Sphere& sphere) const {
        const Vec3 scale = lengths();
        return Sphere{sphere.radius * std::max({scale.x, scale.y, scale.z})};
    }
    Shape operator()(const Capsule& capsule) const {
        const Vec3 scale = lengths();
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
    Shape operator()(const ConvexHull& hull) const { return hull_of(hull.polyhedron()); }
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

void validate(const Shape& shape) {
    std::visit(Validate{}, shape);
}

void validate(const Pose& pose) {
    constexpr double most_length_error = 1e-4; // A rotation typed with five digits passes.
    if (!(length_squared(pose.position) <= world_extent * world_extent))
        throw std::invalid_argument("the position must be finite, and within a million kilometres of the origin");
    if (!(std::abs(dot(pose.rotation, pose.rotation) - 1) < most_length_error))
        throw std::invalid_argument("the rotation must be a finite quaternion of length 1");
}

bool has_volume(const Shape& shape) {
    return !std::holds_alternative<Plane>(shape) && !std::holds_alternative<TriangleMesh>(shape);
}

DBounds bounds_of(const PlacedShape& placed) {
    return std::visit(BoundsOf{placed.pose}, placed.shape);
}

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
    PlacedShape placed{std::visit(Stretch{stretch}, shape), pose};
    validate(placed.shape);
    return placed;
}
} // namespace amble
