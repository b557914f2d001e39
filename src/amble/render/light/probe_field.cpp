#include "amble/render/light/probe_field.hpp"

#include <algorithm>

namespace amble::light {
namespace {
constexpr float clear_ratio = 0.92f; // As in probes.glsl.

/// 1 for a point well before a wall. Behind one it falls steeply but not to 0, so the least hidden probe still counts.
float visibility(float depth_ratio) {
    constexpr float steepness = 90;
    return depth_ratio <= clear_ratio ? 1 : std::exp2(steepness * std::max(clear_ratio - depth_ratio, -1.0f));
}

bool see_each_other(const Probe& from, const Probe& to, const Vec3& step) {
    const Vec3 between = step + to.offset - from.offset;
    return from.walls.depth_ratio(between) < 1 && to.walls.depth_ratio(-between) < 1;
}

AmbientCube average_with_neighbours(const ProbeField& field, const ProbeGrid& grid, const glm::ivec3& cell) {
    const Probe& middle = field.probes[grid.probe_at(cell)];
    AmbientCube light = middle.light;
    float weight = 1;
    for (int axis = 0; axis < 3; ++axis) {
        glm::ivec3 step{0};
        step[axis] = 1;
        // Neighbours count only in pairs, so that a gradient is not shifted.
        const int before = grid.probe_at(cell - step);
        const int after = grid.probe_at(cell + step);
        if (before == ProbeGrid::absent || after == ProbeGrid::absent) continue;
        if (!see_each_other(middle, field.probes[before], -step) || !see_each_other(middle, field.probes[after], step))
            continue;
        constexpr float each = 0.6f;
        for (std::size_t face = 0; face < light.size(); ++face)
            light[face] += each * (field.probes[before].light[face] + field.probes[after].light[face]);
        weight += 2 * each;
    }
    for (Vec3& face : light) face /= weight;
    return light;
}
} // namespace

Vec3 light_on(const AmbientCube& cube, const Vec3& normal) {
    const Vec3 share = normal * normal;
    return cube[normal.x < 0 ? 1 : 0] * share.x + cube[normal.y < 0 ? 3 : 2] * share.y +
           cube[normal.z < 0 ? 5 : 4] * share.z;
}

Vec3 WallMap::direction_of(int sample) {
    const int face = sample % width / side;
    const int row = sample / width;
    const int axis = face / 2;
    Vec3 direction;
    direction[axis] = face % 2 == 0 ? 1 : -1;
    direction[(axis + 1) % 3] = static_cast<float>(sample % side) * 2 / (side - 1) - 1;
    direction[(axis + 2) % 3] = static_cast<float>(row) * 2 / (side - 1) - 1;
    return direction;
}

float WallMap::depth_ratio(const Vec3& offset) const {
    const Vec3 size = glm::abs(offset);
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    const Vec3 turned = axis == 0   ? offset
                        : axis == 1 ? Vec3(offset.y, offset.z, offset.x)
                                    : Vec3(offset.z, offset.x, offset.y);
    const float depth = std::max(std::abs(turned.x), 1e-6f);
    const Vec2 place = (Vec2(turned.y, turned.z) / depth + 1.0f) * (0.5f * (side - 1));
    const glm::ivec2 low = glm::min(glm::ivec2(place), side - 2);
    const Vec2 along = place - Vec2(low);
    const float* near = &nearness[low.y * width + (2 * axis + (turned.x < 0 ? 1 : 0)) * side + low.x];
    return depth *
           glm::mix(glm::mix(near[0], near[1], along.x), glm::mix(near[width], near[width + 1], along.x), along.y);
}

int ProbeGrid::probe_at(const glm::ivec3& cell) const {
    const bool inside = glm::all(glm::greaterThanEqual(cell, glm::ivec3(0))) && glm::all(glm::lessThan(cell, size));
    return inside ? probes[slot_of(cell)] : absent;
}

std::optional<Vec3> ProbeField::light_at(const DVec3& point, const Vec3& normal, const Vec3& to_viewer,
                                         Random& random) const {
    // In cells, as in probes.glsl. They take the point off its own surface and out of corners.
    constexpr float normal_lift = 0.1f;
    constexpr float viewer_lift = 0.2f;
    constexpr float least_weight = 4e-6f; // A point that no probe sees is dark.
    for (const ProbeGrid& grid : grids) {
        const Vec3 place = Vec3((point - grid.corner()) / grid.spacing) + normal * normal_lift;
        if (!Bounds{Vec3(0), Vec3(ProbeGrid::size) - 1.001f}.contains(place)) continue;
        const glm::ivec3 cell(place);
        const Vec3 within = place - Vec3(cell);
        const Vec3 tested = within + no_longer_than(to_viewer / static_cast<float>(2 * grid.spacing), viewer_lift);
        // One probe that is picked by its share and sees the point is as good as all eight, and far quicker.
        std::uint64_t bits = random.bits();
        for (int tries = 0; tries < 2; ++tries, bits >>= 32) {
            const Vec3 picks = Vec3(bits & 1023, bits >> 10 & 1023, bits >> 20 & 1023) / 1024.0f;
            const glm::ivec3 step(glm::lessThan(picks, within));
            const int index = grid.probes[ProbeGrid::slot_of(cell + step)];
            if (index == ProbeGrid::absent) break;
            const Probe& probe = probes[index];
            if (probe.walls.depth_ratio(tested - Vec3(step) - probe.offset) <= clear_ratio)
                return light_on(probe.light, normal);
        }

        Vec3 light{0};
        float weights = least_weight;
        float present = 0;
        for (int corner = 0; corner < 8; ++corner) {
            const glm::ivec3 step{corner & 1, corner >> 1 & 1, corner >> 2};
            const int index = grid.probes[ProbeGrid::slot_of(cell + step)];
            if (index == ProbeGrid::absent) continue;
            const Probe& probe = probes[index];
            const Vec3 shares = glm::abs(1.0f - Vec3(step) - within);
            const float share = shares.x * shares.y * shares.z + 1e-3f;
            const float weight = share * visibility(probe.walls.depth_ratio(tested - Vec3(step) - probe.offset));
            light += light_on(probe.light, normal) * weight;
            weights += weight;
            present += share;
        }
        if (present > 0.5f) return light / weights;
    }
    return std::nullopt;
}

void smooth(ProbeField& field) {
    std::vector<AmbientCube> averages(field.probes.size());
    for (const ProbeGrid& grid : field.grids) {
        for (int slot = 0; slot < ProbeGrid::slots; ++slot) {
            if (grid.probes[slot] != ProbeGrid::absent)
                averages[grid.probes[slot]] = average_with_neighbours(field, grid, ProbeGrid::cell_of(slot));
        }
    }
    for (std::size_t i = 0; i < averages.size(); ++i) field.probes[i].light = averages[i];
}
} // namespace amble::light
