#pragma once
#include <bit>

#include "amble/geometry/bvh.hpp"
#include "amble/geometry/lanes.hpp"

// Searches of a BVH in floats. The collision code's are exact and several times slower, which light does not need.
namespace amble::light {
struct LightRay {
    Vec3 from;
    Vec3 direction;
    float limit; ///< In lengths of the direction.
};

/// Calls `visit(first, count)` for the leaves on the ray, the nearer first, until it returns true.
/// `visit` may shorten the ray. Returns whether it stopped the search.
template <class Visit>
bool search_along(std::span<const BvhNode> nodes, const LightRay& ray, Visit&& visit) {
    using namespace lanes;
    struct Pending {
        std::uint32_t child;
        float distance;
    };
    std::array<Pending, std::tuple_size_v<Bvh::Stack>> stack; // NOLINT(*-member-init)
    Vec3 inverse;
    for (int axis = 0; axis < 3; ++axis)
        inverse[axis] = 1 / (std::abs(ray.direction[axis]) > 1e-20f ? ray.direction[axis] : 1e-20f);
    const std::array entries{inverse.x < 0 ? &BvhNode::max : &BvhNode::min,
                             inverse.y < 0 ? &BvhNode::max : &BvhNode::min,
                             inverse.z < 0 ? &BvhNode::max : &BvhNode::min};
    const std::array exits{inverse.x < 0 ? &BvhNode::min : &BvhNode::max, inverse.y < 0 ? &BvhNode::min : &BvhNode::max,
                           inverse.z < 0 ? &BvhNode::min : &BvhNode::max};
    constexpr float rounding = 1.00001f; // So that a ray does not slip past a flat box.

    std::size_t size = 0;
    stack[size++] = {0, 0};
    while (size > 0) {
        const auto [child, distance] = stack[--size];
        if (distance > ray.limit) continue;
        if (const std::uint32_t count = child & BvhNode::count_mask; count != 0) {
            if (visit(child >> BvhNode::count_bits, count)) return true;
            continue;
        }
        const BvhNode& node = nodes[child >> BvhNode::count_bits];
        std::array<Float4, 2> enters; // NOLINT(*-member-init)
        unsigned hits = 0;
        for (std::size_t half = 0; half < 2; ++half) {
            const auto at = [&](const auto& sides, int axis) {
                return (load(&(node.*sides[axis])[axis][4 * half]) - ray.from[axis]) * inverse[axis];
            };
            enters[half] = max(max(at(entries, 0), at(entries, 1)), max(at(entries, 2), splat(0)));
            const Float4 leaves = min(min(at(exits, 0), at(exits, 1)), min(at(exits, 2), splat(ray.limit)));
            hits |= bits(enters[half] <= leaves * rounding) << (4 * half);
        }
        for (const std::size_t base = size; hits != 0; hits &= hits - 1) {
            const int lane = std::countr_zero(hits);
            const Pending next{node.child[lane], enters[lane / 4][lane % 4]};
            std::size_t place = size++;
            for (; place > base && stack[place - 1].distance < next.distance; --place) stack[place] = stack[place - 1];
            stack[place] = next;
        }
    }
    return false;
}

/// Calls `visit(first, count)` for the leaves that overlap the box, until it returns true. Returns whether it did.
template <class Visit>
bool search_within(std::span<const BvhNode> nodes, const Bounds& box, Visit&& visit, std::uint32_t index = 0) {
    const BvhNode& node = nodes[index];
    for (int i = 0; i < BvhNode::width; ++i) {
        const Bounds bounds{{node.min[0][i], node.min[1][i], node.min[2][i]},
                            {node.max[0][i], node.max[1][i], node.max[2][i]}};
        if (!bounds.overlaps(box)) continue;
        const std::uint32_t first = node.child[i] >> BvhNode::count_bits;
        const std::uint32_t count = node.child[i] & BvhNode::count_mask;
        if (count != 0 ? visit(first, count) : search_within(nodes, box, visit, first)) return true;
    }
    return false;
}
} // namespace amble::light
