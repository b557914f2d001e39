#include <algorithm>
#include <stdexcept>

#include "amble/geometry/shapes/collision.hpp"
#include "amble/geometry/shapes/contacts.hpp"
#include "amble/geometry/shapes/forms.hpp"

namespace amble {
namespace {
// Metres: a cast sphere stops this near to what it hits.
constexpr float cast_gap = 1e-4f;

// The stretch of a ray, in metres along it, that is inside every half space so far.
struct RaySpan {
    DVec3 from;
    DVec3 direction;
    double exit;
    double entry = 0;
    DVec3 normal{0}; // At the entry; zero while the ray starts inside.

    void keep_behind(const DVec3& outwards, const DVec3& through) {
        const double height = dot(from - through, outwards);
        const double climb = dot(direction, outwards);
        if (climb > 0) {
            exit = std::min(exit, -height / climb);
        } else if (climb == 0) {
            if (height > 0) exit = -1;
        } else if (-height / climb >= entry) {
            entry = -height / climb;
            normal = outwards;
        }
    }
    void keep_within(const DBounds& bounds) {
        for (int axis = 0; axis < 3; ++axis) {
            keep_behind(DMat3(1)[axis], bounds.max);
            keep_behind(-DMat3(1)[axis], bounds.min);
        }
    }
    // Keeps what is within `radius` of `center`, measuring only along the axes where `mask` is 1.
    void keep_near(const DVec3& center, double radius, const DVec3& mask) {
        const DVec3 start = (from - center) * mask;
        const DVec3 run = direction * mask;
        const double middle = length_squared(run) > 0 ? -dot(start, run) / length_squared(run) : 0;
        const double room = radius * radius - length_squared(start + run * middle);
        if (room < 0) exit = -1;
        if (room < 0 || length_squared(run) == 0) return;
        const double half = std::sqrt(room / length_squared(run));
        exit = std::min(exit, middle + half);
        if (middle - half < entry) return;
        entry = middle - half;
        normal = normalize(start + run * entry);
    }
    [[nodiscard]] bool empty() const { return entry > exit; }
};

// Narrows a ray, in a shape's own space, to where it enters the shape.
struct Enter {
    RaySpan& span;

    void operator()(const Sphere& sphere) const { span.keep_near(DVec3(0), sphere.radius, DVec3(1)); }
    void operator()(const Capsule& capsule) const {
        const DVec3 end = upward(capsule.half_height - capsule.radius);
        std::array parts{span, span, span};
        parts[0].keep_near(end, capsule.radius, DVec3(1));
        parts[1].keep_near(-end, capsule.radius, DVec3(1));
        parts[2].keep_near(end, capsule.radius, {1, 0, 1});
        parts[2].keep_behind(upward(1), end);
        parts[2].keep_behind(upward(-1), -end);
        span = std::ranges::min(parts, {}, [](const RaySpan& part) { return std::pair(part.empty(), part.entry); });
    }
    void operator()(const Aabb& box) const { span.keep_within({-box.half_extents, box.half_extents}); }
    void operator()(const Box& box) const { span.keep_within({-box.half_extents, box.half_extents}); }
    void operator()(const Wedge& wedge) const { (*this)(convex::form_of(wedge, {})); }
    void operator()(const ConvexHull& hull) const { (*this)(polyhedron_of(hull)); }
    void operator()(const convex::Polyhedron& solid) const {
        for (int face = 0; face < solid.face_count(); ++face)
            span.keep_behind(solid.normal[face], solid.corner_of(face));
    }
    void operator()(const Plane& plane) const { span.keep_behind(normalize(DVec3(plane.normal)), DVec3(0)); }
    void operator()(const TriangleMesh& mesh) const {
        const auto hit = mesh.mesh->cast_ray(span.from, span.direction, span.exit, mesh.one_sided);
        span.entry = hit ? hit->distance : span.exit + 1;
        if (hit) span.normal = hit->normal;
    }
};
} // namespace

std::optional<ShapeHit> cast_ray(const Ray& ray, const PlacedShape& target) {
    const DQuat rotation = std::holds_alternative<Aabb>(target.shape) ? DQuat(1, 0, 0, 0) : target.pose.rotation;
    const DVec3 direction = normalize(ray.direction);
    RaySpan span{conjugate(rotation) * (ray.from - target.pose.position), conjugate(rotation) * direction,
                 std::min(ray.length, world_extent)};
    std::visit(Enter{span}, target.shape);
    if (span.empty()) return std::nullopt;
    const bool inside = span.normal == DVec3(0);
    return ShapeHit{span.entry, ray.from + direction * span.entry, inside ? -direction : rotation * span.normal,
                    inside};
}

std::optional<ShapeHit> cast_sphere(const Ray& ray, float radius, const PlacedShape& target) {
    const DVec3 direction = normalize(ray.direction);
    RaySpan span{ray.from, direction, std::min(ray.length, world_extent)};
    span.keep_within(bounds_of(target).grown(radius + 2 * cast_gap));
    if (const auto* plane = std::get_if<Plane>(&target.shape)) {
        const DVec3 normal = normalize(target.pose.rotation * DVec3(plane->normal));
        span.keep_behind(normal, target.pose.position + normal * double{radius + 2 * cast_gap});
    }

    // In stretches, so that a long cast looks only at the triangles near its path, and stays exact in floats.
    constexpr double most_stretches = 256;
    constexpr double shortest_stretch = 2; // Metres.
    const bool on_mesh = std::holds_alternative<TriangleMesh>(target.shape);
    const double whole = span.exit - span.entry;
    const double stretch = std::max(shortest_stretch, on_mesh ? whole / most_stretches : whole);
    std::vector<Manifold> manifolds;
    for (int i = 0; i * stretch < whole; ++i) {
        const double start = span.entry + i * stretch;
        const double run = std::min(stretch, span.exit - start);
        const DVec3 center = ray.from + direction * start;
        find_contacts({Sphere{radius}, {center}}, target, {center, direction * run, cast_gap}, manifolds);
        std::erase_if(manifolds, [&](const Manifold& m) { return dot(DVec3(m.normal), direction) >= 0; });
        if (manifolds.empty()) continue;
        const Manifold& first = *std::ranges::min_element(manifolds, {}, &Manifold::fraction);
        return ShapeHit{start + run * first.fraction, center + DVec3(first.point[0].position), first.normal,
                        first.separation < -cast_gap};
    }
    return std::nullopt;
}

void validate(const Ray& ray) {
    const double size = length(ray.direction);
    if (!is_finite(ray.from) || !std::isfinite(size) || size == 0 || !(ray.length >= 0))
        throw std::invalid_argument("a ray needs a finite start, a direction, and a length that is not negative");
}
} // namespace amble
