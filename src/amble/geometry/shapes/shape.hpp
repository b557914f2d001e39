#pragma once
#include <memory>
#include <span>
#include <variant>

#include "amble/geometry/collision_mesh.hpp"
#include "amble/geometry/transform.hpp"

// The shapes that collide. They hold no position: each lies about its own origin, and a Pose puts it in the world.
// Sizes are in metres.
namespace amble {
namespace convex {
struct Polyhedron;
}

struct Sphere {
    float radius = 0.5f;
};

/// Upright along Y.
struct Capsule {
    float radius = 0.5f;
    float half_height = 1; ///< From the middle to a tip, so at least the radius.
};

/// A box that keeps to the world's axes however its pose turns.
struct Aabb {
    Vec3 half_extents{0.5f};
};

struct Box {
    Vec3 half_extents{0.5f};
};

/// Half of a box, cut along a diagonal that runs the length of X. The slope faces the way that the signs of `y` and
/// `z` point: with both positive it is a ramp that rises towards -Z.
struct Wedge {
    Vec3 half_extents{0.5f};
};

/// The smallest convex solid around some points. Copies share their corners.
class ConvexHull {
public:
    /// Keeps the 64 corners that stand out most. Throws std::invalid_argument if the points are flat or not finite.
    explicit ConvexHull(std::span<const Vec3> points);

    [[nodiscard]] std::span<const Vec3> corners() const;

private:
    friend const convex::Polyhedron& polyhedron_of(const ConvexHull& hull) { return *hull.polyhedron_; }

    std::shared_ptr<const convex::Polyhedron> polyhedron_;
};

/// Endless, and solid on the side that the normal points away from.
struct Plane {
    Vec3 normal{0, 1, 0}; ///< Of any length but zero.
};

/// A surface with no inside.
struct TriangleMesh {
    std::shared_ptr<const CollisionMesh> mesh;
    bool one_sided = false; ///< Whether things pass freely from behind.
};

using Shape = std::variant<Sphere, Capsule, Aabb, Box, Wedge, ConvexHull, Plane, TriangleMesh>;

/// A place and a turn, with no scale.
struct Pose {
    DVec3 position{0};
    DQuat rotation{1, 0, 0, 0};

    bool operator==(const Pose&) const = default;
};

[[nodiscard]] inline DVec3 operator*(const Pose& pose, const DVec3& point) {
    return pose.position + pose.rotation * point;
}
[[nodiscard]] inline Pose operator*(const Pose& parent, const Pose& child) {
    return {parent * child.position, parent.rotation * child.rotation};
}
[[nodiscard]] inline Pose inverse(const Pose& pose) {
    const DQuat back = conjugate(pose.rotation);
    return {back * -pose.position, back};
}

struct PlacedShape {
    Shape shape;
    Pose pose;
};

/// Metres: how far a plane's bounds reach, and the most that a size or a coordinate may be.
constexpr double world_extent = 1e9;

/// Throws std::invalid_argument, naming the field, for a size that is zero, negative or not finite.
void validate(const Shape& shape);
/// Throws std::invalid_argument unless the position is within world_extent and the rotation has length 1.
void validate(const Pose& pose);

/// Whether the shape is bounded and has an inside, as all but planes and meshes do.
[[nodiscard]] bool has_volume(const Shape& shape);

/// The shape must be valid. A plane's bounds are the whole world.
[[nodiscard]] DBounds bounds_of(const PlacedShape& placed);
} // namespace amble
