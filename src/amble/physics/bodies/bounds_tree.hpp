#pragma once
#include <array>

#include "amble/geometry/boxes.hpp"
#include "amble/physics/bodies/pool.hpp"

namespace amble::bodies {
/// A dynamic AABB tree: a binary tree of boxes that stays good as leaves come and go, by rotations that shrink its
/// surface area (Kopta and others, "Fast, Effective BVH Updates for Animated Scenes", 2012).
class BoundsTree {
public:
    /// Returns the leaf, which stands for the item until it is removed.
    Index insert(const Bounds& bounds, Index item);
    void remove(Index leaf);
    /// Gives a leaf new bounds, and returns the leaf that now stands for its item. It keeps its place in the tree if it
    /// still overlaps its sibling, which is quicker than inserting it again.
    Index update(Index leaf, const Bounds& bounds);

    [[nodiscard]] const Bounds& bounds(Index leaf) const { return nodes_[leaf].bounds; }
    /// The most nodes on a path from the root.
    [[nodiscard]] int depth() const { return root_ == none ? 0 : nodes_[root_].height + 1; }

    /// Calls `visitor(item)` for each leaf whose bounds pass `test`, which must also pass any bounds that hold those.
    template <class Test, class Visitor>
    void search(Test&& test, Visitor&& visitor) const {
        for (const Index leaf : endless_)
            if (test(nodes_[leaf].bounds)) visitor(nodes_[leaf].item);
        if (root_ != none && test(nodes_[root_].bounds)) search_below(root_, test, visitor);
    }

    template <class Visitor>
    void visit(const Bounds& region, Visitor&& visitor) const {
        const auto overlaps = [region](const Bounds& bounds) {
            const Vec3 gap = glm::max(bounds.min - region.max, region.min - bounds.max);
            return glm::max(gap.x, glm::max(gap.y, gap.z)) <= 0; // One branch in place of six.
        };
        search(overlaps, visitor);
    }

private:
    struct TreeNode {
        Bounds bounds;
        Index parent = none;
        std::array<Index, 2> child{none, none};
        Index item = none;
        int height = 0; ///< 0 for a leaf.
    };

    template <class Test, class Visitor>
    void search_below(Index top, Test& test, Visitor& visitor) const;

    [[nodiscard]] Index best_sibling(const Bounds& bounds) const;
    void replace_child(Index parent, Index old_child, Index new_child);
    void fit(Index index);
    void refit_from(Index index);
    void rotate(Index index);
    void repair_from(Index index);

    Pool<TreeNode> nodes_;
    Index root_ = none;
    /// Leaves as large as planes are kept out of the tree, where their area would swamp every choice.
    std::vector<Index> endless_;
};

template <class Test, class Visitor>
void BoundsTree::search_below(Index top, Test& test, Visitor& visitor) const {
    std::array<Index, 64> stack;
    std::size_t pending = 0;
    stack[pending++] = top;
    while (pending > 0) {
        const Index index = stack[--pending];
        const TreeNode& node = nodes_[index];
        if (node.height == 0) {
            visitor(node.item);
        } else if (pending + 2 > stack.size()) {
            search_below(index, test, visitor);
        } else {
            for (const Index child : node.child) {
                stack[pending] = child;
                pending += test(nodes_[child].bounds) ? 1 : 0;
            }
        }
    }
}
} // namespace amble::bodies
