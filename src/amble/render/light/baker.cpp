#include "amble/render/light/baker.hpp"

#include <algorithm>
#include <utility>

#include "amble/geometry/random.hpp"
#include "amble/render/light/probe_layout.hpp"
#include "amble/support/parallel.hpp"

namespace amble::light {
namespace {
/// The first passes are short, to gather bounces quickly. The later ones are for probes that are still noisy.
constexpr std::array rays_in_pass{8, 8, 16, 16, 16, 16, 32, 32, 112, 256, 512};
constexpr int passes_to_show = 4;
constexpr int fewest_passes = 8;
constexpr double tolerable_noise = 0.05; // The standard error of a probe's luminance, over that luminance.

constexpr DBounds everywhere{DVec3(-1e30), DVec3(1e30)};

DBounds bounds_of(const MeshInstance& placed) {
    return placed.placement * DBounds{placed.mesh->bounds.min, placed.mesh->bounds.max};
}

/// A door counts while it stands still. A crate does not, or each push of one would start the light again.
bool blocks_light(const MeshInstance& placed) {
    constexpr double smallest_door = 1.8; // Metres, on its longest side.
    if (!placed.mesh || placed.mesh->bounds.empty()) return false;
    const Vec3 size = placed.mesh->bounds.size();
    const DMat3& axes = placed.placement.linear;
    const double longest =
        std::max({size.x * glm::length(axes[0]), size.y * glm::length(axes[1]), size.z * glm::length(axes[2])});
    return placed.mobility == Mobility::fixed || longest >= smallest_door;
}

/// The bounds of what is in one list and not in the other.
std::vector<DBounds> changed_places(std::span<const MeshInstance> before, std::span<const MeshInstance> after) {
    using Key = std::pair<const MeshData*, std::array<double, 6>>;
    std::map<Key, int> balance;
    const auto count = [&](std::span<const MeshInstance> meshes, int each) {
        for (const MeshInstance& placed : meshes) {
            const auto [low, high] = bounds_of(placed);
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

/// Smaller changes than these, such as a flicker or a sway, do not show in bounced light.
bool is_much_the_same(const Vec3& a, const Vec3& b) {
    return glm::distance(a, b) <= 0.15f * std::max(glm::length(a), glm::length(b));
}

bool is_same_lamp(const Lamp& a, const Lamp& b) {
    return glm::distance(a.position, b.position) < 0.3 && is_much_the_same(a.color, b.color) &&
           (a.cone_scale == 0 || is_much_the_same(a.direction, b.direction)) && a.cone_offset == b.cone_offset &&
           is_much_the_same(Vec3(a.reach), Vec3(b.reach));
}

bool is_same_sun(const Sun& a, const Sun& b) {
    return glm::distance(a.direction, b.direction) < 0.03 && is_much_the_same(a.color, b.color);
}

bool is_same_sky(const Lighting& a, const Lighting& b) {
    const auto agree = [&](const Vec3& direction) {
        return is_much_the_same(sky_light(a.sky, direction), sky_light(b.sky, direction));
    };
    return is_same_sun(a.sun, b.sun) && std::ranges::equal(a.other_suns, b.other_suns, is_same_sun) &&
           agree({0, 1, 0}) && agree({1, 0, 0}) && agree({0, -1, 0});
}

std::uint64_t seed_of(const DVec3& point) {
    std::uint64_t seed = 0;
    for (int axis = 0; axis < 3; ++axis) seed = Random(seed ^ std::bit_cast<std::uint64_t>(point[axis])).bits();
    return seed;
}
} // namespace

void Baker::update(const BakeInput& input) {
    next_lighting_ = input.lighting;
    update_lights();
    const bool walls_changed = update_scene(input);
    std::vector<ProbeGrid> grids = place_grids(scene_.bounds(), input.eye, field_.grids);
    if (walls_changed || !std::ranges::equal(grids, field_.grids, {}, &ProbeGrid::first, &ProbeGrid::first))
        lay_out(std::move(grids));
}

bool Baker::update_scene(const BakeInput& input) {
    constexpr double farthest_origin =
        1000; // Metres from the eye, at which floats are good to a tenth of a millimetre.
    const bool has_strayed = glm::distance(input.eye, scene_.origin()) > farthest_origin;
    if (input.meshes == source_ && !has_strayed) return false;
    source_ = input.meshes;
    std::vector<MeshInstance> meshes;
    std::ranges::copy_if(*source_, std::back_inserter(meshes), blocks_light);
    const std::vector<DBounds> changed = changed_places(meshes_, meshes);
    if (changed.empty() && !has_strayed) return false;
    meshes_ = std::move(meshes);
    scene_ = RayScene(meshes_, has_strayed ? glm::round(input.eye) : scene_.origin(), scene_);
    restart_near(changed, true);
    return true;
}

void Baker::update_lights() {
    // The probes of the last change get their fewest passes first, or a lamp that never rests would keep them from ever
    // showing.
    const bool is_mid_round =
        std::ranges::any_of(progress_, [](const ProbeProgress& each) { return each.earlier.has_value(); });
    if (is_mid_round || !next_lighting_) return;
    const Lighting lighting = *std::exchange(next_lighting_, std::nullopt);
    if (!is_same_sky(lighting, lighting_)) {
        lighting_ = lighting;
        return restart_near({&everywhere, 1}, false);
    }
    std::vector<DBounds> changed;
    const auto add_unmatched = [&](std::span<const Lamp> lamps, std::span<const Lamp> others) {
        for (std::size_t i = 0; i < lamps.size(); ++i) {
            const Lamp& lamp = lamps[i];
            const auto matches = [&](const Lamp& other) { return is_same_lamp(lamp, other); };
            if ((i < others.size() && matches(others[i])) || std::ranges::any_of(others, matches)) continue;
            changed.push_back(box_around(lamp, lamp.reach));
        }
    };
    add_unmatched(lighting.lamps, lighting_.lamps);
    add_unmatched(lighting_.lamps, lighting.lamps);
    if (changed.empty()) return;
    lighting_ = lighting;
    restart_near(changed, false);
}

void Baker::restart_near(std::span<const DBounds> places, bool walls_changed) {
    constexpr std::size_t most_places = 64;
    constexpr double across_a_room = 10; // Metres.
    if (places.size() > most_places) places = {&everywhere, 1};
    for (std::size_t i = 0; i < progress_.size(); ++i) {
        ProbeProgress& progress = progress_[i];
        const auto is_within = [&](double distance) {
            return std::ranges::any_of(
                places, [&](const DBounds& place) { return place.grown(distance).contains(progress.lattice_point); });
        };
        const double wall_reach = (WallMap::reach + 1) * progress.spacing;
        if (!is_within(std::max(across_a_room, wall_reach))) continue;
        // The old light is only shown. If it were bounced on, it would take many passes to die away.
        const AmbientCube light = std::exchange(field_.probes[i].light, {});
        const bool is_shown = !progress.earlier && progress.passes >= passes_to_show;
        progress = {.lattice_point = progress.lattice_point,
                    .spacing = progress.spacing,
                    .is_fitted = progress.is_fitted && !(walls_changed && is_within(wall_reach)),
                    .earlier = is_shown ? light : progress.earlier};
    }
}

void Baker::lay_out(std::vector<ProbeGrid> grids) {
    std::vector<Probe> probes;
    std::vector<ProbeProgress> progress;
    for (std::size_t level = 0; level < grids.size(); ++level) {
        ProbeGrid& grid = grids[level];
        const ProbeGrid* before = level < field_.grids.size() ? &field_.grids[level] : nullptr;
        const DVec3 limit(ProbeGrid::size);
        const glm::ivec3 moved(before != nullptr ? glm::clamp(grid.first - before->first, -limit, limit) : limit);
        grid.probes.assign(ProbeGrid::slots, ProbeGrid::absent);
        for (const int slot : slots_near_surfaces(grid, scene_)) {
            const glm::ivec3 cell = ProbeGrid::cell_of(slot);
            const int kept = before != nullptr ? before->probe_at(cell + moved) : ProbeGrid::absent;
            grid.probes[slot] = static_cast<int>(probes.size());
            probes.push_back(kept != ProbeGrid::absent ? field_.probes[kept] : Probe{});
            progress.push_back(kept != ProbeGrid::absent
                                   ? progress_[kept]
                                   : ProbeProgress{.lattice_point = grid.corner() + DVec3(cell) * grid.spacing,
                                                   .spacing = static_cast<float>(grid.spacing)});
        }
    }
    field_ = {std::move(grids), std::move(probes)};
    progress_ = std::move(progress);
    has_news_ = true;
}

void Baker::refine(unsigned jobs, const std::stop_token& stop) {
    update_lights();
    // New probes catch up first, so that what has just come into reach is not kept waiting by the long passes.
    const bool has_young =
        std::ranges::any_of(progress_, [](const ProbeProgress& each) { return each.passes < fewest_passes; });
    std::vector<std::size_t> due;
    for (std::size_t i = 0; i < progress_.size(); ++i)
        if (has_young ? progress_[i].passes < fewest_passes : !progress_[i].is_settled) due.push_back(i);

    const auto for_each_due = [&](const auto& work) {
        constexpr std::size_t batch = 16; // Neighbours share what their rays bring into the cache.
        parallel_for((due.size() + batch - 1) / batch, jobs, [&](std::size_t part) {
            for (std::size_t i = part * batch; i < std::min((part + 1) * batch, due.size()) && !stop.stop_requested();
                 ++i)
                work(i, field_.probes[due[i]], progress_[due[i]]);
        });
    };
    for_each_due([&](std::size_t /*i*/, Probe& probe, ProbeProgress& progress) {
        if (!std::exchange(progress.is_fitted, true))
            fit_to_walls(probe, progress.lattice_point - scene_.origin(), progress.spacing, scene_);
    });
    std::vector<RaySums> traced(due.size());
    for_each_due([&](std::size_t i, const Probe& probe, const ProbeProgress& progress) {
        const Vec3 position = Vec3(progress.lattice_point - scene_.origin()) + probe.offset * progress.spacing;
        traced[i] = trace_probe(scene_, lighting_, field_, position, seed_of(progress.lattice_point),
                                progress.sums.rays, rays_in_pass.at(progress.passes));
    });
    if (stop.stop_requested()) return;
    for (std::size_t i = 0; i < due.size(); ++i) progress_[due[i]].add(traced[i], field_.probes[due[i]]);
    has_news_ = has_news_ || !due.empty();
}

void Baker::ProbeProgress::add(const RaySums& latest, Probe& probe) {
    sums.add(latest);
    ++passes;
    // Fresh light is the mean of all passes. Bounced light grows with each, so the latest count for most.
    const float latest_share = passes < fewest_passes ? 1 : 0.7f;
    if (passes == fewest_passes) earlier.reset();
    constexpr float no_rays = 1e-6f;
    for (std::size_t face = 0; face < bounced.size(); ++face) {
        bounced[face] =
            glm::mix(bounced[face], latest.bounced[face] / std::max(latest.weights[face], no_rays), latest_share);
        const Vec3 light = sums.fresh[face] / std::max(sums.weights[face], no_rays) + bounced[face];
        probe.light[face] = is_finite(light) ? light : Vec3(0);
    }
    probe.sky_share = sums.to_sky / std::max(sums.upward, 1.0f);

    const double mean = sums.luminance / sums.rays;
    const double variance_of_mean = (sums.luminance_squared / sums.rays - mean * mean) / sums.rays;
    const bool is_quiet = variance_of_mean <= tolerable_noise * tolerable_noise * mean * mean;
    // Coarse grids are seen from afar, so they go without the longest passes.
    const auto most_passes = std::ssize(rays_in_pass) - (spacing > 1 ? 2 : 0);
    is_settled = passes == most_passes || (passes >= fewest_passes && is_quiet);
}

bool Baker::is_settled() const {
    return !next_lighting_ && std::ranges::all_of(progress_, &ProbeProgress::is_settled);
}

ProbeField Baker::field() const {
    ProbeField shown = field_;
    for (std::size_t i = 0; i < progress_.size(); ++i)
        if (progress_[i].earlier) shown.probes[i].light = *progress_[i].earlier;
    smooth(shown);
    return shown;
}

bool Baker::take_news() {
    const auto can_be_shown = [](const ProbeProgress& each) { return each.earlier || each.passes >= passes_to_show; };
    return has_news_ && std::ranges::all_of(progress_, can_be_shown) && std::exchange(has_news_, false);
}
} // namespace amble::light
