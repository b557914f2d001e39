#include "amble/replay/report/buildings.hpp"

#include <algorithm>
#include <map>

#include "amble/support/union_find.hpp"

namespace amble::detail {
namespace {
// In heights of the body.
constexpr double highest_ceiling = 4;
constexpr double least_area = 12; // Squared. Less, on one storey, is a tree or an awning.
constexpr std::size_t most_buildings = 12;

double ground_area(const DBounds& patch) {
    return patch.size().x * patch.size().z;
}

// The middle of a wide patch on a slope may lie under the ground, which is then no ceiling.
bool is_indoors(const World& world, const DVec3& feet, double height) {
    const Filter solids{.layers = ~character_layer};
    const DVec3 from = feet + upward(height / 2);
    return world.cast_ray({from, upward(1), highest_ceiling * height}, solids) &&
           world.cast_ray({from, upward(-1), height}, solids);
}
} // namespace

std::vector<BuildingGround> buildings_among(std::span<const DBounds> patches, const World& world, double height) {
    // Seen from above, the indoor ground falls into squares as wide as the body is high.
    using Square = std::pair<std::int64_t, std::int64_t>;
    std::map<Square, std::size_t> squares;
    std::vector<std::pair<DBounds, double>> indoors; // The bounds and the area of each square's share.
    for (const DBounds& patch : patches) {
        const DVec3 middle = patch.center();
        if (!is_indoors(world, middle, height)) continue;
        const Square square{static_cast<std::int64_t>(std::floor(middle.x / height)),
                            static_cast<std::int64_t>(std::floor(middle.z / height))};
        const auto [entry, is_new] = squares.try_emplace(square, indoors.size());
        if (is_new) indoors.emplace_back();
        indoors[entry->second].first.add(patch);
        indoors[entry->second].second += ground_area(patch);
    }
    UnionFind groups(indoors.size());
    for (const auto& [square, index] : squares)
        for (int i = 0; i < 25; ++i)
            if (const auto other = squares.find({square.first + i % 5 - 2, square.second + i / 5 - 2});
                other != squares.end())
                groups.join(index, other->second);

    std::vector<std::pair<DBounds, double>> found;
    for (const std::vector<std::size_t>& group : groups.all()) {
        auto& [bounds, area] = found.emplace_back();
        for (const std::size_t index : group) {
            bounds.add(indoors[index].first);
            area += indoors[index].second;
        }
        if (area < least_area * height * height * (bounds.size().y > height ? 0.25 : 1)) found.pop_back();
    }
    std::ranges::stable_sort(found, std::greater(), [](const auto& building) { return building.second; });
    found.resize(std::min(found.size(), most_buildings));

    DBounds all;
    for (const DBounds& patch : patches) all.add(patch);
    if (!found.empty() && ground_area(found.front().first) > ground_area(all) / 2) return {};
    std::vector<BuildingGround> buildings;
    for (const auto& [bounds, area] : found) {
        BuildingGround& building = buildings.emplace_back(BuildingGround{bounds.grown(height)});
        building.bounds.min.y = all.min.y - height;
        building.bounds.max.y = all.max.y + height;
        const DBounds& frame = building.bounds;
        for (const DBounds& patch : patches)
            if (frame.overlaps(patch))
                building.patches.push_back({glm::max(patch.min, frame.min), glm::min(patch.max, frame.max)});
    }
    return buildings;
}
} // namespace amble::detail
