#include "page/light_codec.hpp"

#include <algorithm>
#include <cmath>

namespace amble::page {
namespace {
using light::Probe;
using light::ProbeGrid;

enum LightStream : std::size_t { layout, presence, greens, tints, skies, light_streams };

constexpr float darkest_stop = -24; // Anything darker is black.
constexpr int stops_of_range = 64;
constexpr int most_steps_a_stop = 64;
constexpr float sky_steps = 16;

/// For each face its green, and its red and blue over that, in steps. Last is the share of sky.
using ProbeCode = std::array<int, 6 * 3 + 1>;

LightStream stream_of(std::size_t place_in_code) {
    if (place_in_code + 1 == ProbeCode().size()) return skies;
    return place_in_code % 3 == 0 ? greens : tints;
}

ProbeCode code_of(const Probe& probe, int steps_a_stop) {
    ProbeCode code{};
    for (std::size_t face = 0; face < probe.light.size(); ++face) {
        const Vec3 stops =
            glm::clamp(glm::log2(glm::max(probe.light[face], 1e-30f)) - darkest_stop, 0.0f, 1.0f * stops_of_range);
        const Vec3 steps =
            glm::round(Vec3(stops.g, stops.r - stops.g, stops.b - stops.g) * static_cast<float>(steps_a_stop));
        for (int part = 0; part < 3; ++part) code.at(3 * face + part) = static_cast<int>(steps[part]);
    }
    code.back() = static_cast<int>(std::lround(probe.sky_share * sky_steps));
    return code;
}

Probe probe_of(const ProbeCode& code, int steps_a_stop) {
    Probe probe{.sky_share = std::clamp(static_cast<float>(code.back()) / sky_steps, 0.0f, 1.0f)};
    for (std::size_t face = 0; face < probe.light.size(); ++face) {
        const int green = code.at(3 * face);
        const Vec3 stops = Vec3(green + code.at(3 * face + 1), green, green + code.at(3 * face + 2)) /
                           static_cast<float>(steps_a_stop);
        probe.light[face] =
            glm::exp2(glm::min(stops, 1.0f * stops_of_range) + darkest_stop) * Vec3(glm::greaterThan(stops, Vec3(0)));
    }
    return probe;
}

/// The codes of one grid so far, from which the next is predicted.
class CodedGrid {
public:
    /// The median of the three neighbours that come before the slot. One that is absent counts as the last probe.
    [[nodiscard]] ProbeCode predict(int slot) const {
        std::array<const ProbeCode*, 3> beside{};
        for (int axis = 0; axis < 3; ++axis) {
            glm::ivec3 cell = ProbeGrid::cell_of(slot);
            const int index = --cell[axis] >= 0 ? places_[ProbeGrid::slot_of(cell)] : 0;
            beside.at(axis) = index != 0 ? &codes_[index] : &codes_.back();
        }
        ProbeCode median{};
        for (std::size_t i = 0; i < median.size(); ++i) {
            const auto [low, high] = std::minmax((*beside[0])[i], (*beside[1])[i]);
            median[i] = std::clamp((*beside[2])[i], low, high);
        }
        return median;
    }

    void add(int slot, const ProbeCode& code) {
        places_[slot] = static_cast<int>(codes_.size());
        codes_.push_back(code);
    }

private:
    std::vector<ProbeCode> codes_{ProbeCode{}};
    std::vector<int> places_ = std::vector<int>(ProbeGrid::slots); ///< In `codes_`, or 0.
};
} // namespace

std::vector<ByteWriter> write_light(const light::ProbeField& field, const LightDetail& detail) {
    std::vector<ByteWriter> streams(light_streams);
    streams[layout].put_unsigned(detail.steps_a_stop);
    for (std::size_t level = detail.dropped_grids; level < field.grids.size(); ++level) {
        const ProbeGrid& grid = field.grids[level];
        for (const double whole : {grid.spacing, grid.first.x, grid.first.y, grid.first.z})
            streams[layout].put_signed(std::llround(whole));
        CodedGrid coded;
        for (int slot = 0; slot < ProbeGrid::slots; ++slot) {
            const bool is_present = grid.probes[slot] != ProbeGrid::absent;
            streams[presence].put_unsigned(is_present ? 1 : 0);
            if (!is_present) continue;
            const ProbeCode code = code_of(field.probes[grid.probes[slot]], detail.steps_a_stop);
            const ProbeCode predicted = coded.predict(slot);
            for (std::size_t i = 0; i < code.size(); ++i) streams[stream_of(i)].put_signed(code[i] - predicted[i]);
            coded.add(slot, code);
        }
    }
    return streams;
}

light::ProbeField read_light(std::string_view streams) {
    std::array readers = split_streams<light_streams>(streams);
    const std::uint64_t steps_a_stop = readers[layout].take_unsigned();
    if (steps_a_stop == 0 || steps_a_stop > most_steps_a_stop) fail_as_damaged();
    light::ProbeField field;
    while (!readers[layout].at_end()) {
        if (field.grids.size() == light::ProbeField::most_grids) fail_as_damaged();
        ProbeGrid& grid = field.grids.emplace_back();
        for (double* whole : {&grid.spacing, &grid.first.x, &grid.first.y, &grid.first.z})
            *whole = static_cast<double>(readers[layout].take_signed());
        grid.probes.assign(ProbeGrid::slots, ProbeGrid::absent);
        CodedGrid coded;
        for (int slot = 0; slot < ProbeGrid::slots; ++slot) {
            if (readers[presence].take_unsigned() == 0) continue;
            ProbeCode code = coded.predict(slot);
            for (std::size_t i = 0; i < code.size(); ++i) {
                constexpr std::int64_t largest_change = std::int64_t{2} * stops_of_range * most_steps_a_stop;
                const std::int64_t change = readers.at(stream_of(i)).take_signed();
                if (change < -largest_change || change > largest_change) fail_as_damaged();
                code[i] += static_cast<int>(change);
            }
            coded.add(slot, code);
            grid.probes[slot] = static_cast<int>(field.probes.size());
            field.probes.push_back(probe_of(code, static_cast<int>(steps_a_stop)));
        }
    }
    return field;
}
} // namespace amble::page
