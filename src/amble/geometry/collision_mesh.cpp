#include "amble/geometry/collision_mesh.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "amble/geometry/boxes.hpp"
#include "amble/geometry/bvh.hpp"
#include "amble/geometry/float_mode.hpp"

namespace amble {
namespace {
// Metres. The origin is a multiple of this, so it subtracts exactly, and a level near zero keeps its coordinates.
constexpr double origin_grid = 256;

struct LocalRay {
    DVec3 from;
    DVec3 direction;
};

// Where the ray enters a child's box, if it does so before `limit`.
std::optional<double> entry(const BvhNode& node, int child, const LocalRay& ray, double limit) {
    constexpr double slack = 1e-7; // Metres: rounding must not lose a ray along a box's side.
    const DBounds box{{node.min[0][child], node.min[1][child], node.min[2][child]},
                      {node.max[0][child], node.max[1][child], node.max[2][child]}};
    return entry_into(box.grown(slack), ray.from, ray.direction, limit);
}

// Two triangles compute the same volume, with opposite signs, for the edge that they share: no ray slips between them.
std::optional<MeshRayHit> ray_vs_triangle(const Triangle& triangle, TriangleId id, const LocalRay& ray,
                                          bool fronts_only) {
    const DVec3 a = DVec3(triangle.a) - ray.from;
    const DVec3 b = DVec3(triangle.b) - ray.from;
    const DVec3 c = DVec3(triangle.c) - ray.from;
    const DVec3 sides{dot(cross(a, b), ray.direction), dot(cross(b, c), ray.direction),
                      dot(cross(c, a), ray.direction)};
    if (std::min({sides.x, sides.y, sides.z}) < 0 && std::max({sides.x, sides.y, sides.z}) > 0) return std::nullopt;
    const DVec3 normal = cross(DVec3(triangle.b) - DVec3(triangle.a), DVec3(triangle.c) - DVec3(triangle.a));
    const double approach = dot(normal, ray.direction);
    if (approach == 0 || (fronts_only && approach > 0)) return std::nullopt;
    const double distance = dot(normal, a) / approach;
    if (distance < 0) return std::nullopt;
    return MeshRayHit{distance, unit_or_zero(approach < 0 ? normal : -normal), id};
}
} // namespace

CollisionMesh::CollisionMesh(std::span<const DTriangle> triangles) {
    const DefaultFloatMode float_mode;
    DBounds all;
    for (const DTriangle& t : triangles)
        if (is_finite(t.a + t.b + t.c)) all.add(box_around(t));
    origin_ = glm::round(all.center() / origin_grid) * origin_grid;
    triangles_.reserve(triangles.size());
    for (const DTriangle& t : triangles) triangles_.push_back({t.a - origin_, t.b - origin_, t.c - origin_});
    build();
}

CollisionMesh::CollisionMesh(std::vector<Triangle> triangles, const DVec3& origin)
    : triangles_(std::move(triangles)), origin_(origin) {
    const DefaultFloatMode float_mode;
    build();
}

void CollisionMesh::build() {
    if (triangles_.size() >= Bvh::most_triangles) throw std::invalid_argument("too many triangles for one mesh");
    if (!is_finite(origin_)) throw std::invalid_argument("the origin of a mesh must be finite");
    Bounds all;
    for (const Triangle& t : triangles_) {
        if (!is_finite(t.a) || !is_finite(t.b) || !is_finite(t.c))
            throw std::invalid_argument("triangle " + std::to_string(&t - triangles_.data()) + " is not finite");
        all.add(box_around(t));
    }
    if (!all.empty()) bounds_ = {origin_ + DVec3(all.min), origin_ + DVec3(all.max)};

    bvh_ = std::make_shared<const Bvh>(build_bvh(triangles_));
    std::vector<Triangle> ordered;
    ordered.reserve(triangles_.size());
    for (const TriangleId id : bvh_->order) ordered.push_back(triangles_[id]);
    triangles_ = std::move(ordered);
}

std::span<const TriangleId> CollisionMesh::ids() const {
    return bvh_->order;
}

std::size_t CollisionMesh::memory_bytes() const {
    return triangles_.capacity() * sizeof(Triangle) + bvh_->order.capacity() * sizeof(TriangleId) +
           bvh_->nodes.capacity() * sizeof(BvhNode);
}

std::optional<MeshRayHit> CollisionMesh::cast_ray(const DVec3& from, const DVec3& direction, double limit,
                                                  bool fronts_only) const {
    if (!is_finite(from) || !is_finite(direction) || std::isnan(limit)) return std::nullopt;
    const LocalRay ray{from - origin_, direction};
    std::optional<MeshRayHit> first;
    const auto try_leaf = [&](std::uint32_t start, std::uint32_t count) {
        for (std::uint32_t i = start; i < start + count; ++i) {
            const auto hit = ray_vs_triangle(triangles_[i], bvh_->order[i], ray, fronts_only);
            if (!hit || hit->distance > limit) continue;
            if (!first || hit->distance < limit || hit->triangle < first->triangle) first = hit;
            limit = hit->distance;
        }
    };

    Bvh::Stack stack;
    std::size_t pending = 0;
    stack[pending++] = 0;
    while (pending > 0) {
        const BvhNode& node = bvh_->nodes[stack[--pending]];
        double nearest = std::numeric_limits<double>::infinity();
        const std::size_t first_pushed = pending;
        for (int i = 0; i < BvhNode::width && node.child[i] != 0; ++i) {
            const std::optional<double> enter = entry(node, i, ray, limit);
            if (!enter) continue;
            const std::uint32_t index = node.child[i] >> BvhNode::count_bits;
            if (const std::uint32_t count = node.child[i] & BvhNode::count_mask; count > 0) {
                try_leaf(index, count);
                continue;
            }
            // The nearest child stays on top, so that its hit rules out the others.
            stack[pending++] = index;
            if (*enter >= nearest && pending > first_pushed + 1) std::swap(stack[pending - 1], stack[pending - 2]);
            nearest = std::min(nearest, *enter);
        }
    }
    return first;
}
} // namespace amble
