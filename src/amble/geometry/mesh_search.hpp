#pragma once
#include <bit>

#include "amble/geometry/boxes.hpp"
#include "amble/geometry/bvh.hpp"
#include "amble/geometry/collision_mesh.hpp"
#include "amble/geometry/lanes.hpp"

namespace amble {
/// Finds the triangles of a mesh that are near a region. It is made of templates, so that the visitor is inlined.
class MeshSearch {
public:
    explicit MeshSearch(const CollisionMesh& mesh) : triangles_(mesh.triangles_.data()), bvh_(*mesh.bvh_) {}

    /// Calls `visitor(const Triangle&, TriangleId)` for each triangle whose box is within `reach` of `region`.
    /// Both the region and the triangles are relative to the mesh's origin. The order is the same on every machine.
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

    /// A bit for each child of the node whose box is within reach of `region`.
    [[nodiscard]] static unsigned children_near(const BvhNode& node, const Bounds& region, float reach_squared);
    [[nodiscard]] const Bvh& bvh() const { return bvh_; }
    /// In the tree's order.
    [[nodiscard]] const Triangle& triangle(std::uint32_t slot) const { return triangles_[slot]; }

private:
    const Triangle* triangles_;
    const Bvh& bvh_;
};

inline unsigned MeshSearch::children_near(const BvhNode& node, const Bounds& region, float reach_squared) {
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
bool MeshSearch::visit_while(const Bounds& region, float reach, Visitor&& visitor) const {
    const float reach_squared = reach * reach;
    Bvh::Stack stack;
    std::size_t pending = 0;
    stack[pending++] = 0;
    while (pending > 0) {
        const BvhNode& node = bvh_.nodes[stack[--pending]];
        for (unsigned near = children_near(node, region, reach_squared); near != 0; near &= near - 1) {
            const std::uint32_t child = node.child[std::countr_zero(near)];
            const std::uint32_t index = child >> BvhNode::count_bits;
            const std::uint32_t count = child & BvhNode::count_mask;
            if (count == 0 && index != 0) stack[pending++] = index; // An endless region is near unused children too.
            for (std::uint32_t i = index; i < index + count; ++i) {
                const Triangle& t = triangles_[i];
                const Bounds box = box_around(t);
                const Vec3 gap = glm::max(box.min - region.max, region.min - box.max);
                if (length_squared(glm::max(gap, 0.0f)) <= reach_squared && !visitor(t, bvh_.order[i])) return false;
            }
        }
    }
    return true;
}
} // namespace amble
