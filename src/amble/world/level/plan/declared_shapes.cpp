#include "amble/world/level/plan/declared_shapes.hpp"

#include <cmath>
#include <stdexcept>

#include "amble/geometry/angles.hpp"
#include "amble/world/level/plan/proxies.hpp"

namespace amble::planning {
namespace {
using Kind = declared::Geometry::Kind;

void add_ring(std::vector<Vec3>& points, double radius, double height, int corners) {
    for (int i = 0; i < (radius > 0 ? corners : 1); ++i) {
        const SineCosine angle = sine_cosine(360.0 * i / corners);
        points.emplace_back(radius * angle.cosine, height, radius * angle.sine);
    }
}

// A hull has at most 64 corners. With 32 sides, a cylinder's flats are half a percent inside its radius.
Shape cylinder_hull(const declared::Geometry& cylinder) {
    constexpr int sides = 32;
    std::vector<Vec3> points;
    add_ring(points, cylinder.bottom_radius, -cylinder.height / 2, sides);
    add_ring(points, cylinder.top_radius, cylinder.height / 2, sides);
    return solid_hull(std::move(points));
}

Shape capsule_shape(const declared::Geometry& capsule) {
    const auto radius = static_cast<float>(capsule.top_radius);
    if (capsule.top_radius == capsule.bottom_radius)
        return Capsule{radius, static_cast<float>(capsule.height / 2) + radius};
    constexpr int sides = 12;
    std::vector<Vec3> points;
    for (const double latitude : {-90, -60, -30, 0, 30, 60, 90}) {
        const SineCosine angle = sine_cosine(latitude);
        for (const auto& [size, centre] :
             {std::pair(capsule.bottom_radius, -capsule.height / 2), {capsule.top_radius, capsule.height / 2}})
            add_ring(points, size * angle.cosine, centre + size * angle.sine, sides);
    }
    return solid_hull(std::move(points));
}

Shape plane_shape(const declared::Geometry& plane, bool solid) {
    const bool endless = std::isinf(plane.size.x) && std::isinf(plane.size.z);
    if (endless && solid) throw std::invalid_argument("an endless plane cannot be part of a dynamic body or a trigger");
    if (endless && !plane.double_sided) return Plane{};
    constexpr double longest_side = 2e4; // Metres that stand for no end. Floats are still good to a millimetre there.
    const double x = (std::isinf(plane.size.x) ? longest_side : plane.size.x) / 2;
    const double z = (std::isinf(plane.size.z) ? longest_side : plane.size.z) / 2;
    const DVec3 a{-x, 0, -z}, b{-x, 0, z}, c{x, 0, z}, d{x, 0, -z};
    if (solid) return solid_hull({a, b, c, d});
    const std::vector<DTriangle> triangles{{a, b, c}, {a, c, d}};
    return TriangleMesh{std::make_shared<const CollisionMesh>(triangles), !plane.double_sided};
}

Shape triangle_shape(const MeshData& mesh) {
    std::vector<DTriangle> triangles;
    for (const Primitive& part : mesh.primitives) {
        const auto corner = [&](std::size_t i) { return DVec3(part.positions[part.indices[i]]); };
        for (std::size_t i = 0; i < part.indices.size(); i += 3)
            triangles.push_back({corner(i), corner(i + 1), corner(i + 2)});
    }
    return TriangleMesh{std::make_shared<const CollisionMesh>(triangles)};
}
} // namespace

Shape shape_for(const declared::Geometry& geometry, bool solid) {
    switch (geometry.kind) {
    case Kind::box: return Box{geometry.size / 2.0};
    case Kind::sphere: return Sphere{static_cast<float>(geometry.top_radius)};
    case Kind::capsule: return capsule_shape(geometry);
    case Kind::cylinder: return cylinder_hull(geometry);
    case Kind::plane: return plane_shape(geometry, solid);
    default: break;
    }
    if (geometry.kind == Kind::hull || solid) return solid_hull(points_of(*geometry.mesh));
    return triangle_shape(*geometry.mesh);
}
} // namespace amble::planning
