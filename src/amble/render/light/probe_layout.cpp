#include "amble/render/light/probe_layout.hpp"

#include <algorithm>

namespace amble::light {
namespace {
/// Adds the slots from `low` up to `high`, halving the range so that empty space is passed over quickly.
void find_slots(const ProbeGrid& grid, const RayScene& scene, const glm::ivec3& low, const glm::ivec3& high,
                std::vector<int>& slots) {
    const DVec3 corner = grid.corner() - scene.origin();
    if (!scene.may_touch({corner + DVec3(low - 1) * grid.spacing, corner + DVec3(high) * grid.spacing})) return;
    const glm::ivec3 size = high - low;
    if (size == glm::ivec3(1)) return slots.push_back(ProbeGrid::slot_of(low));
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    glm::ivec3 first_end = high;
    glm::ivec3 second_start = low;
    first_end[axis] = second_start[axis] = low[axis] + size[axis] / 2;
    find_slots(grid, scene, low, first_end, slots);
    find_slots(grid, scene, second_start, high, slots);
}

/// How far a probe should move along `step`, which is one cell long: out of a solid, or else away from a wall.
float shift_along(const Vec3& point, const Vec3& step, const RayScene& scene) {
    constexpr float clearance = 0.25f;
    constexpr float deepest_exit = 0.35f;
    constexpr float past_the_face = 0.15f;
    const auto look = [&](const Vec3& from, const Vec3& along) {
        return scene.first_hit({from, along, 1}, true).value_or(SurfaceHit{.distance = 1});
    };
    const SurfaceHit ahead = look(point, step);
    const SurfaceHit behind = look(point, -step);
    const float towards_nearer = ahead.distance < behind.distance ? 1 : -1;
    const SurfaceHit& nearer = towards_nearer > 0 ? ahead : behind;
    const float gap = ahead.distance + behind.distance;

    // A room may be wound inside out, so a back face alone does not show that the probe is in a solid.
    // The probe is moved out only if the solid is thin, or borders a passage too narrow to get another probe.
    if (nearer.is_back && nearer.distance < deepest_exit) {
        const float exit = towards_nearer * (nearer.distance + past_the_face);
        const float beyond =
            look(point + step * towards_nearer * (nearer.distance + 0.01f), step * towards_nearer).distance;
        const bool is_thin = ahead.is_back && behind.is_back && gap < 2 * deepest_exit;
        if (beyond > 0.4f && (is_thin || beyond < 1)) return exit;
    }
    return -towards_nearer * std::max(std::min(clearance, gap / 2) - nearer.distance, 0.0f);
}
} // namespace

std::vector<ProbeGrid> place_grids(const DBounds& level, const DVec3& eye, std::span<const ProbeGrid> earlier) {
    constexpr std::array<double, ProbeField::most_grids> spacings{1, 3, 9, 27};
    constexpr double margin = 3; // Cells around a level that fits, in which its grid fades out.
    std::vector<ProbeGrid> grids;
    if (level.empty()) return grids;
    for (const double spacing : spacings) {
        ProbeGrid grid{.spacing = spacing};
        const DVec3 size(ProbeGrid::size);
        grid.follows_eye = glm::greaterThan(level.size() / spacing + 2 * margin + 2.0, size);
        const DVec3 wanted = glm::mix(level.center(), eye, grid.follows_eye) / spacing - size / 2.0;
        grid.first = glm::round(wanted);
        if (grids.size() < earlier.size()) {
            const DVec3& before = earlier[grids.size()].first;
            const DVec3 slack = glm::mix(DVec3(1), DVec3(grid_slack), grid.follows_eye);
            if (glm::all(glm::lessThan(glm::abs(wanted - before), slack))) grid.first = before;
        }
        grids.push_back(grid);
    }
    return grids;
}

std::vector<int> slots_near_surfaces(const ProbeGrid& grid, const RayScene& scene) {
    constexpr std::size_t most_probes = 16'000;
    std::vector<int> slots;
    find_slots(grid, scene, glm::ivec3(0), ProbeGrid::size, slots);
    if (slots.size() <= most_probes) return slots;
    std::ranges::stable_sort(slots, {}, [](int slot) {
        return length_squared(Vec3(2 * ProbeGrid::cell_of(slot) - ProbeGrid::size) / Vec3(ProbeGrid::size));
    });
    slots.resize(most_probes);
    return slots;
}

void fit_to_walls(Probe& probe, const Vec3& lattice_point, float spacing, const RayScene& scene) {
    probe.offset = Vec3(0);
    for (const int axis : {1, 0, 2}) {
        Vec3 step{0};
        step[axis] = spacing;
        probe.offset[axis] = shift_along(lattice_point + probe.offset * spacing, step, scene);
    }
    const Vec3 position = lattice_point + probe.offset * spacing;
    constexpr float nearest = 0.01f; // Cells; it keeps the inverse within a half float.
    auto& nearness = probe.walls.nearness;
    int backs = 0;
    nearness.fill(1 / WallMap::reach);
    for (int sample = 0; sample < std::ssize(nearness); ++sample) {
        const Vec3 direction = WallMap::direction_of(sample);
        const auto hit = scene.first_hit({position, direction * spacing, WallMap::reach}, true);
        if (!hit) continue;
        backs += hit->is_back ? 1 : 0;
        const float own = 1 / std::max(hit->distance, nearest);
        nearness[sample] = std::max(nearness[sample], own);

        // A wall may end anywhere before the next sample, so its plane is carried that far. Otherwise a probe outside
        // a building would see in past its corners.
        const glm::ivec2 place{sample % WallMap::side, sample / WallMap::width};
        const float slope = std::min(glm::dot(hit->normal, direction), -1e-3f);
        for (const glm::ivec2& step : {glm::ivec2{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
            if (glm::clamp(place + step, 0, WallMap::side - 1) != place + step) continue;
            const int next = sample + step.y * WallMap::width + step.x;
            const float carried = own * std::min(glm::dot(hit->normal, WallMap::direction_of(next)) / slope, 2.0f);
            nearness[next] = std::max(nearness[next], carried);
        }
    }
    probe.is_buried = backs > std::ssize(nearness) / 2;
}
} // namespace amble::light
