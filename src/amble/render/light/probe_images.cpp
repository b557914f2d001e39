#include "amble/render/light/probe_images.hpp"

#include <bit>

#include "amble/model/color.hpp"

namespace amble::light {
namespace {
/// For positive numbers well within a half float's range.
std::uint16_t to_half(float value) {
    constexpr std::uint32_t dropped_bits = 13;
    constexpr std::uint32_t exponent_difference = (127 - 15) << 10;
    const std::uint32_t rounded = std::bit_cast<std::uint32_t>(value) + (1U << (dropped_bits - 1));
    return static_cast<std::uint16_t>((rounded >> dropped_bits) - exponent_difference);
}
} // namespace

ProbeImages images_of(const ProbeField& field) {
    constexpr std::size_t across = ProbeImages::across;
    ProbeImages images{.grids = field.grids, .rows = static_cast<int>(field.probes.size() / across + 1)};
    for (ProbeGrid& grid : images.grids) {
        images.slots.insert(images.slots.end(), grid.probes.begin(), grid.probes.end());
        grid.probes = std::vector<int>();
    }
    images.records.resize(images.rows * across * ProbeImages::record_texels);
    images.walls.resize(images.rows * across * WallMap::width * WallMap::side);
    for (std::size_t index = 0; index < field.probes.size(); ++index) {
        const Probe& probe = field.probes[index];
        Vec4* record = &images.records[index * ProbeImages::record_texels];
        // With the opposite face's luminance beside each, three reads give the light's direction too.
        for (std::size_t face = 0; face < probe.light.size(); ++face)
            record[face] = {probe.light[face], luminance(probe.light[face ^ 1U])};
        record[probe.light.size()] = {probe.offset, probe.is_buried ? -1 : probe.sky_share};

        for (std::size_t y = 0; y < WallMap::side; ++y) {
            const std::size_t row = index / across * WallMap::side + y;
            std::uint16_t* texels = &images.walls[(row * across + index % across) * WallMap::width];
            for (std::size_t x = 0; x < WallMap::width; ++x)
                texels[x] = to_half(probe.walls.nearness[y * WallMap::width + x]);
        }
    }
    return images;
}
} // namespace amble::light
