#include "amble/physics/bodies/facets.hpp"

#include <algorithm>

#include "amble/geometry/boxes.hpp"
#include "amble/geometry/shapes/pairs.hpp"

namespace amble {
namespace {
// A plane is handed over as squares of this side, in metres, on a grid that is fixed to it.
constexpr double plane_cell = 1024;
// Squares either side of a region's middle. No walking query needs a larger region.
constexpr double most_plane_cells = 4;

// Each returns false once the sink has declined.
struct GatherFacets {
    const Pose& pose;
    std::uint32_t collider;
    const Region& region;
    FacetSink& sink;

    [[nodiscard]] bool add(const DTriangle& t, TriangleId id, float radius = 0) const {
        const DBounds bounds = box_around(t);
        return !bounds.overlaps(region.box.grown(region.reach + radius)) || sink.add({t, {collider, id}, radius});
    }

    [[nodiscard]] bool add(const convex::Polyhedron& solid, const Pose& at) const {
        const Affine carry{mat3_cast(at.rotation), at.position};
        bool wanted = true;
        TriangleId id = 0;
        solid.visit_triangles([&](const DVec3& a, const DVec3& b, const DVec3& c) {
            wanted = wanted && add({carry * a, carry * b, carry * c}, id++);
        });
        return wanted;
    }

    bool operator()(const Sphere& sphere) const { return (*this)(Capsule{sphere.radius, sphere.radius}); }
    bool operator()(const Capsule& capsule) const {
        const DVec3 end = upward(double{capsule.half_height} - capsule.radius);
        return add({pose * -end, pose * end, pose * end}, 0, capsule.radius);
    }
    bool operator()(const Aabb& box) const { return add(polyhedron_of(convex::form_of(box, {})), {pose.position}); }
    bool operator()(const Box& box) const { return add(polyhedron_of(convex::form_of(box, {})), pose); }
    bool operator()(const Wedge& wedge) const { return add(convex::form_of(wedge, {}), pose); }
    bool operator()(const ConvexHull& hull) const { return add(polyhedron_of(hull), pose); }
    bool operator()(const TriangleMesh& mesh) const {
        return gather_mesh({*mesh.mesh, pose.position, pose.rotation, collider, mesh.one_sided}, region, sink);
    }

    bool operator()(const Plane& plane) const {
        const DVec3 normal = normalize(pose.rotation * DVec3(plane.normal));
        const DVec3 u = normalize(cross(normal, DVec3(convex::any_perpendicular(normal))));
        const DVec3 v = cross(normal, u);
        // The plane's origin is in the middle of a square, away from any seam.
        const DVec3 offset = region.box.center() - pose.position;
        const DVec2 middle = DVec2(dot(offset, u), dot(offset, v)) / plane_cell;
        const double reach = std::min((length(region.box.size()) / 2 + region.reach) / plane_cell, most_plane_cells);
        const glm::ivec2 first = glm::round(middle - reach);
        const glm::ivec2 last = glm::round(middle + reach);
        const auto corner = [&](int i, int j) { return pose.position + (u * (i - 0.5) + v * (j - 0.5)) * plane_cell; };
        for (int i = first.x; i <= last.x; ++i) {
            for (int j = first.y; j <= last.y; ++j) {
                const TriangleId id = static_cast<TriangleId>(i) << 16 | (static_cast<TriangleId>(j) << 1 & 0xFFFFU);
                if (!add({corner(i, j), corner(i + 1, j), corner(i + 1, j + 1)}, id) ||
                    !add({corner(i, j), corner(i + 1, j + 1), corner(i, j + 1)}, id + 1))
                    return false;
            }
        }
        return true;
    }
};
} // namespace

bool gather_shape(const Shape& shape, const Pose& pose, ColliderId id, const Region& region, FacetSink& sink) {
    return std::visit(GatherFacets{pose, static_cast<std::uint32_t>(id), region, sink}, shape);
}

void gather_colliders(const Simulation& simulation, const QueryFilter& filter, const Region& region, FacetSink& sink) {
    constexpr double rounding = 0.001; // Metres: bounds are worked out in floats, and facets in doubles.
    bool wanted = true;
    simulation.visit_near(region.box.grown(region.reach + rounding), filter, [&](ColliderId id) {
        const PlacedShape& placed = simulation.placed(id);
        wanted = wanted && gather_shape(placed.shape, placed.pose, id, region, sink);
    });
}
} // namespace amble
