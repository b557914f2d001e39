#include "amble/render/light/changes.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace amble::light {
namespace {
/// Smaller changes than these, such as a flicker or a sway, do not show in bounced light.
bool is_much_the_same(const Vec3& a, const Vec3& b) {
    return glm::distance(a, b) <= 0.15f * std::max(glm::length(a), glm::length(b));
}

bool is_same_sun(const Sun& a, const Sun& b) {
    return glm::distance(a.direction, b.direction) < 0.03 && is_much_the_same(a.color, b.color);
}
} // namespace

bool blocks_light(const MeshInstance& placed) {
    constexpr double smallest_door = 1.8; // Metres, on its longest side.
    if (!placed.mesh || placed.mesh->bounds.empty()) return false;
    const Vec3 size = placed.mesh->bounds.size();
    const DMat3& axes = placed.placement.linear;
    const double longest =
        std::max({size.x * glm::length(axes[0]), size.y * glm::length(axes[1]), size.z * glm::length(axes[2])});
    return placed.mobility == Mobility::fixed || longest >= smallest_door;
}

std::vector<DBounds> changed_places(std::span<const MeshInstance> before, std::span<const MeshInstance> after) {
    using Key = std::pair<const MeshData*, std::array<double, 6>>;
    std::map<Key, int> balance;
    const auto count = [&](std::span<const MeshInstance> meshes, int each) {
        for (const MeshInstance& placed : meshes) {
            const auto [low, high] = placed.bounds();
            if (is_finite(high - low))
                balance[{placed.mesh.get(), {low.x, low.y, low.z, high.x, high.y, high.z}}] += each;
        }
    };
    count(before, -1);
    count(after, 1);
    std::vector<DBounds> places;
    for (const auto& [key, surplus] : balance) {
        const std::array<double, 6>& box = key.second;
        if (surplus != 0) places.push_back({{box[0], box[1], box[2]}, {box[3], box[4], box[5]}});
    }
    return places;
}

bool is_same_lamp(const Lamp& a, const Lamp& b) {
    return glm::distance(a.position, b.position) < 0.3 && is_much_the_same(a.color, b.color) &&
           (a.cone_scale == 0 || is_much_the_same(a.direction, b.direction)) && a.cone_offset == b.cone_offset &&
           is_much_the_same(Vec3(a.reach), Vec3(b.reach));
}

bool is_same_sky(const Lighting& a, const Lighting& b) {
    const auto agree = [&](const Vec3& direction) {
        return is_much_the_same(sky_light(a.sky, direction), sky_light(b.sky, direction));
    };
    return is_same_sun(a.sun, b.sun) && std::ranges::equal(a.other_suns, b.other_suns, is_same_sun) &&
           agree({0, 1, 0}) && agree({1, 0, 0}) && agree({0, -1, 0});
}
} // namespace amble::light
