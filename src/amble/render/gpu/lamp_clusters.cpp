#include "amble/render/gpu/lamp_clusters.hpp"

#include <algorithm>

#include "amble/render/gpu/programs.hpp"

namespace amble::gpu {
namespace {
// As in lamps.glsl.
constexpr glm::ivec3 cluster_counts{16, 9, 16};
constexpr int list_width = 1024;
constexpr int count_bits = 8;
constexpr std::size_t most_in_a_cluster = (1U << count_bits) - 1;

/// Each slice is deeper than the last by the square root of two.
double slice_start(int slice) {
    constexpr double at_the_eye = 1e-3;
    return slice == 0 ? at_the_eye : slice == cluster_counts.z ? 1e30 : std::exp2(slice / 2.0);
}

/// Calls `visit(cluster)` for those that a ball may touch. Its centre is in the view's axes.
template <class Visit>
void for_clusters_of(const DVec3& center, double radius, const DVec2& half_view, bool is_plan, Visit&& visit) {
    const DVec2 tiles(cluster_counts);
    for (int slice = 0; slice < (is_plan ? 1 : cluster_counts.z); ++slice) {
        const double near = is_plan ? 1 : std::max(slice_start(slice), -center.z - radius);
        const double far = is_plan ? 1 : std::min(slice_start(slice + 1), -center.z + radius);
        if (near > far) continue;
        const double apart = is_plan ? 0 : std::clamp(-center.z, near, far) + center.z;
        const double width = std::sqrt(std::max(radius * radius - apart * apart, 0.0));
        const DVec2 low = DVec2(center) - width;
        const DVec2 high = DVec2(center) + width;
        const auto tile_at = [&](const DVec2& slope) { return glm::floor((slope / half_view + 1.0) / 2.0 * tiles); };
        const glm::ivec2 first(glm::clamp(tile_at(glm::min(low / near, low / far)), DVec2(0), tiles));
        const glm::ivec2 last(glm::clamp(tile_at(glm::max(high / near, high / far)), DVec2(-1), tiles - 1.0));
        for (int y = first.y; y <= last.y; ++y)
            for (int x = first.x; x <= last.x; ++x) visit((slice * cluster_counts.y + y) * cluster_counts.x + x);
    }
}
} // namespace

std::vector<light::Lamp> lamps_in_view(std::span<const light::Lamp> lamps, const DVec3& eye, const Frustum& visible) {
    std::vector<light::Lamp> found;
    for (const light::Lamp& lamp : lamps) {
        const bool is_seen = std::ranges::all_of(visible.sides, [&](const Frustum::Side& side) {
            return glm::dot(side.normal, lamp.position) + lamp.reach * glm::length(side.normal) >= side.offset;
        });
        if (is_seen) found.push_back(lamp);
    }
    std::ranges::stable_sort(found, {}, [&](const light::Lamp& lamp) { return length_squared(lamp.position - eye); });
    found.resize(std::min(found.size(), LampClusters::most_lamps));
    return found;
}

void LampClusters::update(std::span<const light::Lamp> lamps, std::span<const Vec3> slots, const View& view,
                          PictureSize size) {
    members_.resize(static_cast<std::size_t>(cluster_counts.x) * cluster_counts.y * cluster_counts.z);
    for (std::vector<int>& members : members_) members.clear();
    std::vector<std::array<Vec4, 4>> records(std::max<std::size_t>(lamps.size(), 1));
    const DVec2 half_view = half_extent(view, size);
    for (int index = 0; index < std::ssize(lamps); ++index) {
        const light::Lamp& lamp = lamps[index];
        const DVec3 offset = lamp.position - view.eye;
        records[index] = {Vec4(offset, 1 / lamp.reach), Vec4(lamp.color, lamp.cone_scale),
                          Vec4(lamp.direction, lamp.cone_offset), Vec4(slots[index], 0)};
        for_clusters_of(glm::conjugate(view.rotation) * offset, lamp.reach, half_view, view.plan.has_value(),
                        [&](int cluster) {
                            if (members_[cluster].size() < most_in_a_cluster) members_[cluster].push_back(index);
                        });
    }

    std::vector<int> lists(members_.size());
    for (std::size_t cluster = 0; cluster < members_.size(); ++cluster) {
        lists[cluster] = static_cast<int>(lists.size() << count_bits | members_[cluster].size());
        lists.insert(lists.end(), members_[cluster].begin(), members_[cluster].end());
    }
    const std::size_t rows = lists.size() / list_width + 1;
    lists.resize(rows * list_width);
    records_.fill(unit::lamp_records, four_floats, 4, static_cast<int>(records.size()), records.data());
    lists_.fill(unit::lamp_lists, one_integer, list_width, static_cast<int>(rows), lists.data());
}
} // namespace amble::gpu
