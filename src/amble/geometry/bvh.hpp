#pragma once
#include <array>
#include <span>
#include <vector>

#include "amble/geometry/bounds.hpp"
#include "amble/geometry/triangle.hpp"

namespace amble {
/// The boxes of up to eight children, an axis to a row so that they are tested together. Unused ones are empty.
struct alignas(32) BvhNode {
    static constexpr int width = 8;
    static constexpr std::uint32_t leaf_size = 4;
    static constexpr int count_bits = 3;
    static constexpr std::uint32_t count_mask = (1U << count_bits) - 1;

    std::array<std::array<float, width>, 3> min;
    std::array<std::array<float, width>, 3> max;
    /// `index << count_bits | count`: a leaf of `count` triangles from `index`, or with no count, the node `index`.
    std::array<std::uint32_t, width> child;
};

struct Bvh {
    /// No path from the root is longer, whatever the triangles, so a search needs only a fixed stack.
    static constexpr int deepest = 48;
    static constexpr std::size_t most_triangles = std::size_t{1} << (32 - BvhNode::count_bits);
    using Stack = std::array<std::uint32_t, std::size_t{deepest} * BvhNode::width>;

    std::vector<BvhNode> nodes;    ///< The root is first, and is there even with no triangles.
    std::vector<TriangleId> order; ///< Which triangle each leaf slot holds.
};

/// Builds by the surface area heuristic. The triangles must be finite, and fewer than Bvh::most_triangles.
[[nodiscard]] Bvh build_bvh(std::span<const Triangle> triangles);
} // namespace amble
