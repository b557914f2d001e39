#pragma once
#include <algorithm>
#include <array>
#include <bit>

#include "amble/geometry/mesh_search.hpp"

namespace amble {
/// Finds the triangles of a mesh that a moving capsule may touch, nearest first, so that each hit shortens the search.
///
/// A box or a triangle is ruled out by a separating plane. The plane faces the nearest point of the space that the
/// capsule's axis sweeps, so for the small triangles of a scan it is almost as tight as the exact test.
class CapsuleSearch {
public:
    /// The axis runs from `base` to `base + shaft`, and moves by `motion`. All are relative to the mesh's origin.
    CapsuleSearch(const CollisionMesh& mesh, const Vec3& base, const Vec3& shaft, const Vec3& motion, float reach)
        : mesh_(mesh), base_(base), shaft_(shaft), motion_(motion), per_shaft_(reciprocal(shaft)),
          per_motion_(reciprocal(motion)), reach_squared_(reach * reach) {}

    /// Calls `visitor(const Triangle&, TriangleId)` for each triangle that may come within reach in the first `share`
    /// of the motion, which the visitor may lower. Stops, and returns false, once the visitor returns false.
    template <class Visitor>
    bool visit_while(const double& share, Visitor&& visitor);

private:
    using Float4 = lanes::Float4;
    using Triple = std::array<Float4, 3>; ///< Four vectors, an axis to a row.

    /// For each of four boxes, from its nearest point to a point of the swept axis.
    struct Separator {
        Triple point;
        Triple direction; ///< Not of unit length.
        Float4 lowest;    ///< The least of dot(direction, p - point) over the swept axis.
    };

    static Vec3 reciprocal(const Vec3& v) { return dot(v, v) > 1e-20f ? v / dot(v, v) : Vec3(0); }

    static Float4 clamp(Float4 value, Float4 low, Float4 high) { return lanes::min(lanes::max(value, low), high); }

    template <class Row>
    static Triple each(Row&& row) {
        return {row(0), row(1), row(2)};
    }

    template <class Vector>
    static Float4 inner(const Triple& a, const Vector& b) {
        return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    }

    // Any plane gives a true bound, so the point need only be roughly the nearest.
    [[nodiscard]] Separator separator(const Triple& low, const Triple& high) const {
        const Float4 zero{};
        const Triple to_middle = each([&](int i) { return (low[i] + high[i]) * 0.5f - base_[i]; });
        const Float4 up = clamp(inner(to_middle, per_shaft_), zero, zero + 1);
        const Triple rest = each([&](int i) { return to_middle[i] - up * shaft_[i]; });
        const Float4 along = clamp(inner(rest, per_motion_), zero, zero + share_);
        const Triple point = each([&](int i) { return base_[i] + up * shaft_[i] + along * motion_[i]; });
        const Triple direction = each([&](int i) { return point[i] - clamp(point[i], low[i], high[i]); });
        const Float4 by_shaft = inner(direction, shaft_);
        const Float4 by_motion = inner(direction, motion_);
        return {point, direction,
                lanes::min(by_shaft, zero) - by_shaft * up + lanes::min(by_motion * share_, zero) - by_motion * along};
    }

    // A bit for each lane. `gap` is the distance across the plane, times the length of its direction.
    [[nodiscard]] unsigned out_of_reach(const Triple& direction, Float4 gap) const {
        return lanes::bits((gap > 0) & (gap * gap > inner(direction, direction) * reach_squared_));
    }

    void set_share(double share) {
        share_ = static_cast<float>(share) * (1 + 1e-6f);
        const Vec3 move = motion_ * share_;
        swept_ = {base_ + glm::min(shaft_, 0.0f) + glm::min(move, 0.0f),
                  base_ + glm::max(shaft_, 0.0f) + glm::max(move, 0.0f)};
    }

    // A bit for each of the `count` triangles from `first` that may be touched.
    [[nodiscard]] unsigned triangles_near(std::uint32_t first, std::uint32_t count) const {
        static_assert(BvhNode::leaf_size == 4);
        const auto slot = [&](std::uint32_t lane) { return &mesh_.triangle(first + std::min(lane, count - 1)); };
        const std::array four{slot(0), slot(1), slot(2), slot(3)};
        const auto corner = [&](Vec3 Triangle::* which) {
            return each([&](int i) {
                return Float4{(four[0]->*which)[i], (four[1]->*which)[i], (four[2]->*which)[i], (four[3]->*which)[i]};
            });
        };
        const Triple a = corner(&Triangle::a);
        const Triple b = corner(&Triangle::b);
        const Triple c = corner(&Triangle::c);
        const Triple low = each([&](int i) { return lanes::min(a[i], lanes::min(b[i], c[i])); });
        const Triple high = each([&](int i) { return lanes::max(a[i], lanes::max(b[i], c[i])); });
        const Triple apart = each(
            [&](int i) { return lanes::max(lanes::max(low[i] - swept_.max[i], swept_.min[i] - high[i]), Float4{}); });
        const unsigned boxed = lanes::bits(inner(apart, apart) <= reach_squared_) & ((1U << count) - 1);
        if (boxed == 0) return 0;
        const Separator plane = separator(low, high);
        const auto height_over = [&](const Triple& p) {
            return inner(each([&](int i) { return plane.point[i] - p[i]; }), plane.direction);
        };
        const Float4 height = lanes::min(height_over(a), lanes::min(height_over(b), height_over(c)));
        return boxed & ~out_of_reach(plane.direction, height + plane.lowest);
    }

    struct Pending {
        std::uint32_t child; ///< As in BvhNode::child.
        float distance;      ///< Squared, from where the axis starts. It only sets the order.
    };

    // Pushes the children that may be touched, with the nearest on top.
    void push_children(const BvhNode& node) {
        const unsigned near = MeshSearch::children_near(node, swept_, reach_squared_);
        const std::size_t first_pushed = pending_;
        for (int first = 0; first < BvhNode::width; first += 4) {
            if ((near >> first & 15U) == 0) continue;
            const auto rows = [&](const auto& bounds) {
                return Triple{lanes::load(&bounds[0][first]), lanes::load(&bounds[1][first]),
                              lanes::load(&bounds[2][first])};
            };
            const auto low = rows(node.min);
            const auto high = rows(node.max);
            const auto plane = separator(low, high);
            const unsigned far = out_of_reach(plane.direction, inner(plane.direction, plane.direction) + plane.lowest);
            const auto gap = [&](int i) { return base_[i] - clamp(lanes::splat(base_[i]), low[i], high[i]); };
            const lanes::Float4 distance = gap(0) * gap(0) + gap(1) * gap(1) + gap(2) * gap(2);
            for (unsigned kept = near >> first & 15U & ~far; kept != 0; kept &= kept - 1) {
                const int lane = std::countr_zero(kept);
                if (node.child[first + lane] != 0) push({node.child[first + lane], distance[lane]}, first_pushed);
            }
        }
    }

    void push(const Pending& entry, std::size_t floor) {
        std::size_t at = pending_++;
        for (; ordered_ && at > floor && stack_[at - 1].distance < entry.distance; --at) stack_[at] = stack_[at - 1];
        stack_[at] = entry;
    }

    MeshSearch mesh_;
    Vec3 base_;
    Vec3 shaft_;
    Vec3 motion_;
    Vec3 per_shaft_;
    Vec3 per_motion_;
    float reach_squared_;
    bool ordered_ = motion_ != Vec3(0); ///< With no motion there is no bound to shrink.
    float share_ = 1;
    Bounds swept_;
    std::size_t pending_ = 0;
    std::array<Pending, std::tuple_size_v<Bvh::Stack>> stack_;
};

template <class Visitor>
[[gnu::flatten]] bool CapsuleSearch::visit_while(const double& share, Visitor&& visitor) {
    constexpr double worth_shrinking = 0.99;
    set_share(share);
    push_children(mesh_.bvh().nodes[0]);
    while (pending_ > 0) {
        const std::uint32_t child = stack_[--pending_].child;
        const std::uint32_t index = child >> BvhNode::count_bits;
        const std::uint32_t count = child & BvhNode::count_mask;
        if (count == 0) {
            push_children(mesh_.bvh().nodes[index]);
            continue;
        }
        for (unsigned near = triangles_near(index, count); near != 0; near &= near - 1) {
            const std::uint32_t slot = index + std::countr_zero(near);
            if (!visitor(mesh_.triangle(slot), mesh_.bvh().order[slot])) return false;
        }
        if (share < share_ * worth_shrinking) set_share(share);
    }
    return true;
}
} // namespace amble
