#pragma once
#include <bit>
#include <optional>
#include <span>
#include <vector>

#include "amble/geometry/bvh.hpp"
#include "amble/geometry/lanes.hpp"

namespace amble {
struct MeshRayHit {
    double distance; ///< In lengths of the ray's direction.
    DVec3 normal;    ///< The triangle's, unit length, on the side that the ray came from.
    TriangleId triangle;
};

/// Triangles in a tree of boxes. It never changes, so threads and Worlds may share it. Searches never allocate.
/// Corners are floats relative to origin(), so a mesh far from zero is as exact as one around it.
class CollisionMesh {
public:
    /// Takes the origin to be the middle of the triangles. Throws std::invalid_argument if a corner is not finite.
    explicit CollisionMesh(std::span<const DTriangle> triangles);
    /// For corners that are already relative to `origin`.
    explicit CollisionMesh(std::vector<Triangle> triangles, const DVec3& origin = DVec3{0});

    [[nodiscard]] const DVec3& origin() const { return origin_; }
    /// With the origin added.
    [[nodiscard]] const DBounds& bounds() const { return bounds_; }
    /// Relative to origin(), in the tree's order; ids() says which is which.
    [[nodiscard]] std::span<const Triangle> triangles() const { return triangles_; }
    [[nodiscard]] std::span<const TriangleId> ids() const { return bvh_.order; }
    [[nodiscard]] std::size_t memory_bytes() const;

    /// Calls `visitor(const Triangle&, TriangleId)` for each triangle whose box is within `reach` of `region`.
    /// Both the region and the triangles are relative to origin(). The order is the same on every machine.
    template <class Visitor>
    void visit(const Bounds& region, float reach, Visitor&& visitor) const {
        visit_while(region, reach, [&](const Triangle& triangle, TriangleId id) {
            visitor(triangle, id);
            return true;
        });
    }

    /// Like visit(), but stops, and returns false, once the visitor returns false.
    template <class Visitor>
    bool visit_while(const Bounds& region, float reach, Visitor&& visitor) const;

    /// The first triangle on the ray within `limit`. `from` includes the origin. Ties go to the lowest id.
    [[nodiscard]] std::optional<MeshRayHit> cast_ray(const DVec3& from, const DVec3& direction, double limit,
                                                     bool fronts_only = false) const;

private:
    using Stack = std::array<std::uint32_t, std::size_t{Bvh::deepest} * BvhNode::width>;
    static constexpr std::uint32_t count_mask = (1U << BvhNode::count_bits) - 1;

    void build();
    static unsigned children_near(const BvhNode& node, const Bounds& region, float reach_squared);

    std::vector<Triangle> triangles_;
    Bvh bvh_;
    DVec3 origin_{0};
    DBounds bounds_;
};

inline unsigned CollisionMesh::children_near(const BvhNode& node, const Bounds& region, float reach_squared) {
    unsigned near = 0;
#pragma GCC unroll 2
    for (int first = 0; first < BvhNode::width; first += 4) {
        const auto gap_squared = [&](int axis, float low, float high) {
            const lanes::Float4 gap =
                lanes::max(lanes::load(&node.min[axis][first]) - high, low - lanes::load(&node.max[axis][first]));
            const lanes::Float4 outside = lanes::max(gap, lanes::splat(0));
            return outside * outside;
        };
        const lanes::Float4 distance_squared = gap_squared(0, region.min.x, region.max.x) +
                                               gap_squared(1, region.min.y, region.max.y) +
                                               gap_squared(2, region.min.z, region.max.z);
        near |= lanes::bits(distance_squared <= reach_squared) << first;
    }
    return near;
}

template <class Visitor>
bool CollisionMesh::visit_while(const Bounds& region, float reach, Visitor&& visitor) const {
    const float reach_squared = reach * reach;
    Stack stack;
    std::size_t pending = 0;
    stack[pending++] = 0;
    while (pending > 0) {
        const BvhNode& node = bvh_.nodes[stack[--pending]];
        for (unsigned near = children_near(node, region, reach_squared); near != 0; near &= near - 1) {
            const std::uint32_t child = node.child[std::countr_zero(near)];
            const std::uint32_t index = child >> BvhNode::count_bits;
            const std::uint32_t count = child & count_mask;
            if (count == 0 && index != 0) stack[pending++] = index; // An endless region is near unused children too.
            for (std::uint32_t i = index; i < index + count; ++i) {
                const Triangle& t = triangles_[i];
                const Vec3 gap = glm::max(glm::min(t.a, glm::min(t.b, t.c)) - region.max,
                                          region.min - glm::max(t.a, glm::max(t.b, t.c)));
                if (length_squared(glm::max(gap, 0.0f)) <= reach_squared && !visitor(t, bvh_.order[i])) return false;
            }
        }
    }
    return true;
}
} // namespace amble
