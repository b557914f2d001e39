#include "amble/geometry/shapes/mass.hpp"

#include <algorithm>
#include <numbers>

#include "amble/geometry/shapes/forms.hpp"

namespace amble {
namespace {
// The inertia about the origin of a unit mass at `offset`.
DMat3 point_inertia(const DVec3& offset) {
    return DMat3(length_squared(offset)) - outerProduct(offset, offset);
}

DMat3 principal(const DVec3& moments) {
    return {moments.x, 0, 0, 0, moments.y, 0, 0, 0, moments.z};
}

// At a density of 1, in the shape's own space.
struct UnitMass {
    MassProperties operator()(const Sphere& sphere) const { return (*this)(Capsule{sphere.radius, sphere.radius}); }
    MassProperties operator()(const Capsule& capsule) const {
        const double radius = capsule.radius;
        const double shaft = 2 * (double{capsule.half_height} - radius);
        const double cylinder = std::numbers::pi * radius * radius * shaft;
        const double caps = 4 * std::numbers::pi * radius * radius * radius / 3;
        const double along = (cylinder / 2 + caps * 2 / 5) * radius * radius;
        const double across = cylinder * (radius * radius / 4 + shaft * shaft / 12) +
                              caps * (radius * radius * 2 / 5 + shaft * shaft / 4 + shaft * radius * 3 / 8);
        return {cylinder + caps, DVec3(0), principal({across, along, across})};
    }
    MassProperties operator()(const Aabb& box) const { return (*this)(Box{box.half_extents}); }
    MassProperties operator()(const Box& box) const {
        const DVec3 half = box.half_extents;
        const double volume = 8 * half.x * half.y * half.z;
        return {volume, DVec3(0), principal((length_squared(half) - half * half) * (volume / 3))};
    }
    MassProperties operator()(const Wedge& wedge) const { return (*this)(convex::form_of(wedge, {})); }
    MassProperties operator()(const ConvexHull& hull) const { return (*this)(polyhedron_of(hull)); }
    MassProperties operator()(const Plane&) const { return {}; }
    MassProperties operator()(const TriangleMesh&) const { return {}; }

    // As tetrahedra from one corner to each triangle of the surface.
    MassProperties operator()(const convex::Polyhedron& solid) const {
        const DVec3 apex = solid.corner[0];
        MassProperties whole;
        solid.visit_triangles([&](const DVec3& a, const DVec3& b, const DVec3& c) {
            const double volume = dot(a - apex, cross(b - apex, c - apex)) / 6;
            const DVec3 center = (apex + a + b + c) / 4.0;
            DMat3 inertia(0);
            for (const DVec3& corner : {apex, a, b, c}) inertia += point_inertia(corner - center) * (volume / 20);
            if (volume > 0) whole = whole + MassProperties{volume, center, inertia};
        });
        return whole;
    }
};

struct InnerRadius {
    float operator()(const Sphere& sphere) const { return sphere.radius; }
    float operator()(const Capsule& capsule) const { return capsule.radius; }
    float operator()(const Aabb& box) const { return (*this)(Box{box.half_extents}); }
    float operator()(const Box& box) const {
        return std::min({box.half_extents.x, box.half_extents.y, box.half_extents.z});
    }
    float operator()(const Wedge& wedge) const { return (*this)(convex::form_of(wedge, {})); }
    float operator()(const ConvexHull& hull) const { return (*this)(polyhedron_of(hull)); }
    float operator()(const Plane&) const { return 0; }
    float operator()(const TriangleMesh&) const { return 0; }
    float operator()(const convex::Polyhedron& solid) const {
        const Vec3 center = UnitMass{}(solid).center;
        float radius = std::numeric_limits<float>::max();
        for (int face = 0; face < solid.face_count(); ++face) radius = std::min(radius, -solid.height(face, center));
        return radius;
    }
};
} // namespace

MassProperties mass_of(const PlacedShape& placed, double density) {
    const MassProperties unit = std::visit(UnitMass{}, placed.shape);
    const DMat3 turn = std::holds_alternative<Aabb>(placed.shape) ? DMat3(1) : mat3_cast(placed.pose.rotation);
    return {unit.mass * density, placed.pose * unit.center, turn * unit.inertia * transpose(turn) * density};
}

MassProperties operator+(const MassProperties& a, const MassProperties& b) {
    if (a.mass == 0 || b.mass == 0) return a.mass == 0 ? b : a;
    const double mass = a.mass + b.mass;
    return {mass, a.center + (b.center - a.center) * (b.mass / mass),
            a.inertia + b.inertia + point_inertia(b.center - a.center) * (a.mass * b.mass / mass)};
}

float inner_radius(const Shape& shape) {
    return std::visit(InnerRadius{}, shape);
}
} // namespace amble
