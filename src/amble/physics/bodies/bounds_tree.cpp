#include "amble/physics/bodies/bounds_tree.hpp"

#include <algorithm>

namespace amble::bodies {
namespace {
constexpr float endless_size = 1e8f; // Metres.

float half_area(const Bounds& bounds) {
    const Vec3 size = bounds.size();
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

Bounds around_both(const Bounds& a, const Bounds& b) {
    return {glm::min(a.min, b.min), glm::max(a.max, b.max)};
}

bool is_endless(const Bounds& bounds) {
    const Vec3 size = bounds.size();
    return size.x + size.y + size.z > endless_size;
}
} // namespace

Index BoundsTree::insert(const Bounds& bounds, Index item) {
    const Index leaf = nodes_.add({.bounds = bounds, .item = item});
    if (is_endless(bounds)) {
        endless_.push_back(leaf);
    } else if (root_ == none) {
        root_ = leaf;
    } else {
        const Index sibling = best_sibling(bounds);
        const Index parent = nodes_.add({.child = {sibling, leaf}});
        replace_child(nodes_[sibling].parent, sibling, parent);
        nodes_[sibling].parent = nodes_[leaf].parent = parent;
        repair_from(parent);
    }
    return leaf;
}

[[gnu::flatten]] void BoundsTree::remove(Index leaf) {
    const Index parent = nodes_[leaf].parent;
    if (leaf == root_) {
        root_ = none;
    } else if (parent == none) {
        std::erase(endless_, leaf);
    } else {
        const TreeNode& node = nodes_[parent];
        replace_child(node.parent, parent, node.child[node.child[0] == leaf ? 1 : 0]);
        refit_from(node.parent);
        nodes_.remove(parent);
    }
    nodes_.remove(leaf);
}

[[gnu::flatten]] Index BoundsTree::update(Index leaf, const Bounds& bounds) {
    const Index parent = nodes_[leaf].parent;
    if (parent == none || is_endless(bounds) ||
        !bounds.overlaps(nodes_[nodes_[parent].child[nodes_[parent].child[0] == leaf ? 1 : 0]].bounds)) {
        const Index item = nodes_[leaf].item;
        remove(leaf);
        return insert(bounds, item);
    }
    nodes_[leaf].bounds = bounds;
    refit_from(parent);
    return leaf;
}

// Stops at the first node that does not change, since its ancestors cannot change either.
void BoundsTree::refit_from(Index index) {
    for (; index != none; index = nodes_[index].parent) {
        const TreeNode before = nodes_[index];
        fit(index);
        if (nodes_[index].bounds == before.bounds && nodes_[index].height == before.height) break;
    }
}

// Goes down towards the child that grows least, for as long as that may add less area than stopping would.
[[gnu::flatten]] Index BoundsTree::best_sibling(const Bounds& bounds) const {
    Index index = root_;
    while (nodes_[index].height > 0) {
        const TreeNode& node = nodes_[index];
        const auto cost = [&](Index child) {
            const TreeNode& below = nodes_[child];
            const float area = half_area(around_both(below.bounds, bounds));
            const float added = below.height == 0 ? area : area - half_area(below.bounds) + half_area(bounds);
            return std::pair(added, length_squared(below.bounds.center() - bounds.center()));
        };
        const std::array costs{cost(node.child[0]), cost(node.child[1])};
        const int cheaper = costs[1] < costs[0] ? 1 : 0;
        if (half_area(node.bounds) < costs[cheaper].first) break;
        index = node.child[cheaper];
    }
    return index;
}

void BoundsTree::replace_child(Index parent, Index old_child, Index new_child) {
    nodes_[new_child].parent = parent;
    if (parent == none)
        root_ = new_child;
    else
        nodes_[parent].child[nodes_[parent].child[0] == old_child ? 0 : 1] = new_child;
}

void BoundsTree::fit(Index index) {
    TreeNode& node = nodes_[index];
    node.bounds = around_both(nodes_[node.child[0]].bounds, nodes_[node.child[1]].bounds);
    node.height = 1 + std::max(nodes_[node.child[0]].height, nodes_[node.child[1]].height);
}

// Swaps a child with a child of its sibling where that saves area or, for the same area, height.
void BoundsTree::rotate(Index index) {
    std::pair best_saving{0.0f, 0};
    Index lowered = none;
    Index raised = none;
    for (const int side : {0, 1}) {
        const Index child = nodes_[index].child[side];
        const TreeNode& sibling = nodes_[nodes_[index].child[1 - side]];
        if (sibling.height == 0) continue;
        for (const int pick : {0, 1}) {
            const Bounds joined = around_both(nodes_[child].bounds, nodes_[sibling.child[1 - pick]].bounds);
            const std::pair saving{half_area(sibling.bounds) - half_area(joined),
                                   nodes_[sibling.child[pick]].height - nodes_[child].height};
            if (saving <= best_saving) continue;
            best_saving = saving;
            lowered = child;
            raised = sibling.child[pick];
        }
    }
    if (lowered == none) return;
    const Index sibling = nodes_[raised].parent;
    replace_child(index, lowered, raised);
    replace_child(sibling, raised, lowered);
    fit(sibling);
}

[[gnu::flatten]] void BoundsTree::repair_from(Index index) {
    for (; index != none; index = nodes_[index].parent) {
        rotate(index);
        fit(index);
    }
}
} // namespace amble::bodies
