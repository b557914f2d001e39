#include "amble/geometry/bvh.hpp"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include "amble/geometry/boxes.hpp"
#include "amble/geometry/lanes.hpp"

namespace amble {
namespace {
using lanes::Float4;

constexpr int bin_count = 16;
// So few triangles are halved, which fills their leaves; more are cut by area.
constexpr std::size_t most_to_halve = std::size_t{4} * BvhNode::leaf_size;
constexpr float huge = std::numeric_limits<float>::max();
// Below this depth every split is a halving, which brings the largest mesh down to leaves before Bvh::deepest.
constexpr int deepest_heuristic = Bvh::deepest - 30;

struct Extent {
    Float4 min = lanes::splat(huge);
    Float4 max = lanes::splat(-huge);

    void add(Float4 low, Float4 high) {
        min = lanes::min(min, low);
        max = lanes::max(max, high);
    }
    void add(const Extent& other) { add(other.min, other.max); }
    [[nodiscard]] float half_area() const {
        const Float4 size = max - min;
        return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
    }
};

// A triangle's box. The id rides in the fourth lane of `min`, disguised as an ordinary float since denormals are slow.
struct BuildItem {
    static constexpr std::uint32_t disguise = 1U << 29;
    Extent box;

    BuildItem(const Triangle& t, TriangleId id) {
        const auto [low, high] = box_around(t);
        box = {Float4{low.x, low.y, low.z, std::bit_cast<float>(id + disguise)}, Float4{high.x, high.y, high.z, 0}};
    }
    [[nodiscard]] TriangleId id() const { return std::bit_cast<std::uint32_t>(float{box.min[3]}) - disguise; }
    [[nodiscard]] Float4 center() const { return box.min * 0.5f + box.max * 0.5f; }
};

struct BuildRange {
    std::span<BuildItem> items;
    Extent box;
    Extent centers;

    void add(const BuildItem& item) {
        box.add(item.box);
        centers.add(item.center(), item.center());
    }
};

BuildRange group_of(std::span<BuildItem> items) {
    BuildRange group{items};
    for (const BuildItem& item : items) group.add(item);
    return group;
}

std::pair<BuildRange, BuildRange> split_at(std::span<BuildItem> items, std::size_t count) {
    return {group_of(items.first(count)), group_of(items.subspan(count))};
}

int longest_axis(const Extent& extent) {
    const Float4 size = extent.max - extent.min;
    if (size[0] >= size[1] && size[0] >= size[2]) return 0;
    return size[1] > size[2] ? 1 : 2;
}

// Full leaves keep the tree small, so the cut falls on a multiple of the leaf size.
std::pair<BuildRange, BuildRange> halve(const BuildRange& group) {
    const int axis = longest_axis(group.centers);
    const auto before = [axis](const BuildItem& a, const BuildItem& b) {
        return std::pair(a.center()[axis], a.id()) < std::pair(b.center()[axis], b.id());
    };
    // A full sort, unlike nth_element, leaves the same order in every standard library.
    std::sort(group.items.begin(), group.items.end(), before);
    const std::size_t leaves = (group.items.size() + BvhNode::leaf_size - 1) / BvhNode::leaf_size;
    return split_at(group.items, leaves / 2 * BvhNode::leaf_size);
}

struct Bin {
    Extent box;
    float count = 0;

    void add(const Bin& other) {
        box.add(other.box);
        count += other.count;
    }
    [[nodiscard]] float cost() const { return box.half_area() * count; }
};

// The first bin of the far side. The first and last bins are never empty.
int cheapest_cut(const std::array<Bin, bin_count>& bins) {
    std::array<float, bin_count> far_cost{};
    Bin far;
    for (int i = bin_count - 1; i > 0; --i) {
        far.add(bins[i]);
        far_cost[i] = far.cost();
    }
    Bin near;
    int cut = bin_count / 2;
    float least = huge;
    for (int i = 1; i < bin_count; ++i) {
        near.add(bins[i - 1]);
        const float cost = near.cost() + far_cost[i];
        cut = cost < least ? i : cut;
        least = std::min(least, cost);
    }
    return cut;
}

std::pair<BuildRange, BuildRange> split(const BuildRange& group, int depth) {
    const int axis = longest_axis(group.centers);
    const float start = group.centers.min[axis];
    const float bins_per_metre = (bin_count - 0.5f) / (group.centers.max[axis] - start);
    const bool spread = bins_per_metre > 0 && bins_per_metre < huge;
    const bool few = group.items.size() <= most_to_halve;
    if (!spread || few || depth >= deepest_heuristic) return halve(group);

    const auto bin_of = [&](const BuildItem& item) {
        const float center = item.box.min[axis] * 0.5f + item.box.max[axis] * 0.5f;
        return static_cast<int>((center - start) * bins_per_metre);
    };
    std::array<Bin, bin_count> bins;
    for (const BuildItem& item : group.items) bins[bin_of(item)].add({item.box, 1});
    const int cut = cheapest_cut(bins);

    // Swapping every time costs less than the branch that would avoid it.
    std::size_t near = 0;
    for (BuildItem& item : group.items) {
        const bool is_near = bin_of(item) < cut;
        std::swap(item, group.items[near]);
        near += is_near ? 1 : 0;
    }
    return split_at(group.items, near);
}

class Builder {
public:
    Builder(std::span<BuildItem> items, std::vector<BvhNode>& nodes) : first_(items.data()), nodes_(nodes) {}

    std::uint32_t add_node(const BuildRange& group, int depth) {
        std::array<BuildRange, BvhNode::width> children{group};
        std::size_t count = 1;
        for (; count < children.size(); ++count) {
            BuildRange* next = next_to_split(std::span(children).first(count), depth);
            if (next == nullptr) break;
            std::tie(*next, children[count]) = split(*next, depth);
        }

        const auto index = static_cast<std::uint32_t>(nodes_.size());
        nodes_.emplace_back();
        BvhNode node{};
        for (std::size_t i = 0; i < children.size(); ++i) {
            for (int axis = 0; axis < 3; ++axis) {
                node.min[axis][i] = children[i].box.min[axis];
                node.max[axis][i] = children[i].box.max[axis];
            }
            if (!children[i].items.empty()) node.child[i] = add_child(children[i], depth);
        }
        nodes_[index] = node;
        return index;
    }

private:
    // A group that fills most of one node is better left to become that node than split into two sparse ones.
    static BuildRange* next_to_split(std::span<BuildRange> children, int depth) {
        constexpr std::size_t node_capacity = std::size_t{BvhNode::width} * BvhNode::leaf_size;
        std::size_t total = 0;
        for (const BuildRange& child : children) total += child.items.size();
        const std::size_t small_enough = total > node_capacity ? node_capacity : BvhNode::leaf_size;
        const auto is_larger = [depth](const BuildRange& a, const BuildRange& b) {
            return depth < deepest_heuristic ? a.box.half_area() > b.box.half_area() : a.items.size() > b.items.size();
        };
        BuildRange* best = nullptr;
        for (BuildRange& child : children)
            if (child.items.size() > small_enough && (best == nullptr || is_larger(child, *best))) best = &child;
        return best;
    }

    std::uint32_t add_child(const BuildRange& group, int depth) {
        if (group.items.size() > BvhNode::leaf_size) return add_node(group, depth + 1) << BvhNode::count_bits;
        const auto start = static_cast<std::uint32_t>(group.items.data() - first_);
        return start << BvhNode::count_bits | static_cast<std::uint32_t>(group.items.size());
    }

    const BuildItem* first_;
    std::vector<BvhNode>& nodes_;
};
} // namespace

Bvh build_bvh(std::span<const Triangle> triangles) {
    std::vector<BuildItem> items;
    items.reserve(triangles.size());
    for (const Triangle& triangle : triangles) items.emplace_back(triangle, static_cast<TriangleId>(items.size()));

    Bvh bvh;
    Builder(items, bvh.nodes).add_node(group_of(items), 0);
    bvh.nodes.shrink_to_fit();
    bvh.order.reserve(items.size());
    for (const BuildItem& item : items) bvh.order.push_back(item.id());
    return bvh;
}
} // namespace amble
