#include "amble/geometry/shapes/shape.hpp"

#include <stdexcept>
#include <string>

#include "amble/geometry/shapes/forms.hpp"

namespace amble {
namespace {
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
    void operator()(const ConvexHull&) const {} // Its constructor validates it.
    void operator()(const Plane& plane) const { require_size(length(plane.normal), "the length of a plane's normal"); }
    void operator()(const TriangleMesh& mesh) const {
        if (!mesh.mesh) throw std::invalid_argument("a triangle mesh needs a mesh");
    }
};

struct BoundsOf {
    const Pose& pose;

    template <class Solid>
    [[gnu::flatten]] DBounds operator()(const Solid& solid) const {
        const Bounds around = convex::bounds_of(convex::form_of(solid, convex::relative_pose(pose, pose.position)));
        return {pose.position + DVec3(around.min), pose.position + DVec3(around.max)};
    }
    DBounds operator()(const Plane&) const { return {DVec3(-world_extent), DVec3(world_extent)}; }
    DBounds operator()(const TriangleMesh& mesh) const {
        if (mesh.mesh->bounds().empty()) return {pose.position, pose.position};
        return Affine{mat3_cast(pose.rotation), pose.position} * mesh.mesh->bounds();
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
} // namespace amble
