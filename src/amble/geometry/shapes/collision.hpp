#pragma once
#include <optional>
#include <vector>

#include "amble/geometry/shapes/shape.hpp"

// Questions about one or two shapes. Shapes, poses and rays must be valid, which is not checked; see validate().
// They are safe from many threads.
namespace amble {
struct Ray {
    DVec3 from{0};
    DVec3 direction{0, 0, -1};    ///< Of any length but zero.
    double length = world_extent; ///< In metres.
};

struct Collision {
    DVec3 normal; ///< From b towards a, of length 1.
    double depth; ///< Moving a this far along the normal parts two convex shapes, and no shorter move does.
    std::vector<DVec3> points; ///< One to four, each midway between the two surfaces.
};

/// How `a` and `b` overlap, if they do. For a mesh, it is the overlap with the triangle that is deepest in. Two planes
/// that do not face each other squarely overlap to a depth of world_extent.
[[nodiscard]] std::optional<Collision> check_collision(const PlacedShape& a, const PlacedShape& b);

/// The point is where the ray meets the shape, and the depth is how much of the ray lies beyond it.
[[nodiscard]] std::optional<Collision> check_collision(const Ray& a, const PlacedShape& b);
[[nodiscard]] std::optional<Collision> check_collision(const PlacedShape& a, const Ray& b);

struct ShapeHit {
    double distance; ///< In metres along the ray.
    DVec3 point;     ///< On the shape.
    DVec3 normal;    ///< Out of the shape, of length 1.
    bool from_inside = false;
};

/// Where the ray first meets the shape. One that starts inside a solid hits at once, with the normal against it.
[[nodiscard]] std::optional<ShapeHit> cast_ray(const Ray& ray, const PlacedShape& target);

/// Where a sphere whose centre runs along the ray first comes within 0.1 mm of the shape. A sphere that starts in
/// contact is free to leave.
[[nodiscard]] std::optional<ShapeHit> cast_sphere(const Ray& ray, float radius, const PlacedShape& target);

/// Throws std::invalid_argument unless the ray is finite, and has a direction and a length that is not negative.
void validate(const Ray& ray);
} // namespace amble
