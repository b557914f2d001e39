#include "amble/replay/report/storeys.hpp"

#include <algorithm>
#include <limits>

namespace amble::detail {
namespace {
constexpr int raster_side = 250;
constexpr double most_overlap = 0.03; // Of a storey's area, so that a bridge or a table is not a new storey.
constexpr double stray_share = 0.08;  // The lowest and highest share of a storey's area: pits and furniture.

// A value for each square of an area, seen from above.
template <class Value>
class Raster {
public:
    Raster(const DBounds& area, Value empty)
        : area_(area), step_(std::max({area.size().x, area.size().z, 0.01}) / raster_side),
          values_(std::size_t{raster_side} * raster_side, empty) {}

    // Visits the squares whose middles are in `patch`, or else the one that holds it.
    template <class Visit>
    void each_in(const DBounds& patch, Visit&& visit) {
        const auto span = [&](int axis) {
            const double low = (patch.min[axis] - area_.min[axis]) / step_;
            const double high = (patch.max[axis] - area_.min[axis]) / step_;
            const double first = std::min(std::round(low), std::floor((low + high) / 2));
            return std::pair{
                static_cast<int>(std::clamp<double>(first, 0, raster_side)),
                static_cast<int>(std::clamp<double>(std::max(std::round(high), first + 1), 0, raster_side))};
        };
        const auto [left, right] = span(0);
        for (auto [row, last] = span(2); row < last; ++row)
            for (int column = left; column < right; ++column) visit(at(row, column));
    }

    Value& at(int row, int column) { return values_[static_cast<std::size_t>(row) * raster_side + column]; }
    [[nodiscard]] DVec3 corner(int row, int column) const { return area_.min + DVec3(column, 0, row) * step_; }

private:
    DBounds area_;
    double step_;
    std::vector<Value> values_;
};

double area_of(const DBounds& patch) {
    return patch.size().x * patch.size().z;
}

// How many of `patches`, sorted by height, form the lowest storey. It ends below the first floor to cover much of it.
std::size_t lowest_storey(std::span<const DBounds> patches, const DBounds& all, double headroom) {
    Raster<double> lowest(all, std::numeric_limits<double>::infinity());
    double area = 0;
    double overlap = 0;
    for (const DBounds& patch : patches) {
        bool covers = true;
        lowest.each_in(patch, [&](double& height) {
            covers = covers && height < patch.min.y - headroom;
            height = std::min(height, patch.min.y);
        });
        area += area_of(patch);
        overlap += covers ? area_of(patch) : 0;
        if (overlap <= most_overlap * area || overlap < 4 * headroom * headroom) continue;
        const auto cut = std::ranges::partition_point(
            patches, [&](const DBounds& other) { return other.min.y < patch.min.y - headroom / 2; });
        return std::max<std::size_t>(cut - patches.begin(), 1);
    }
    return patches.size();
}

Storey storey_of(std::span<const DBounds> patches) {
    Storey storey{
        .patches = {patches.begin(), patches.end()}, .floor = patches.front().min.y, .top = patches.front().min.y};
    double area = 0;
    for (const DBounds& patch : patches) area += area_of(patch);
    double below = 0;
    for (const DBounds& patch : patches) {
        storey.bounds.add(patch);
        if (below <= stray_share * area) storey.floor = patch.min.y;
        if (below <= (1 - stray_share) * area) storey.top = patch.min.y;
        below += area_of(patch);
    }
    return storey;
}
} // namespace

std::vector<Storey> storeys_of(std::vector<DBounds> patches, double headroom) {
    std::ranges::stable_sort(patches, {}, [](const DBounds& patch) { return patch.min.y; });
    DBounds all;
    for (const DBounds& patch : patches) all.add(patch);
    std::vector<Storey> storeys;
    for (std::span<const DBounds> rest = patches; !rest.empty(); rest = rest.subspan(storeys.back().patches.size()))
        storeys.push_back(storey_of(rest.first(lowest_storey(rest, all, headroom))));
    return storeys;
}

std::vector<DBounds> merged_patches(std::span<const DBounds> patches, const DBounds& area) {
    Raster<char> covered(area, 0);
    for (const DBounds& patch : patches) covered.each_in(patch, [](char& square) { square = 1; });
    std::vector<DBounds> boxes;
    for (int row = 0; row < raster_side; ++row) {
        for (int column = 0; column < raster_side; ++column) {
            const int first = column;
            while (column < raster_side && covered.at(row, column) != 0) ++column;
            if (column > first) boxes.push_back({covered.corner(row, first), covered.corner(row + 1, column)});
        }
    }
    return boxes;
}
} // namespace amble::detail
