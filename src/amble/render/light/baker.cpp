#include "amble/render/light/baker.hpp"

#include <algorithm>
#include <utility>

#include "amble/geometry/random.hpp"
#include "amble/render/light/changes.hpp"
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

std::uint64_t seed_of(const DVec3& point) {
    std::uint64_t seed = 0;
    for (int axis = 0; axis < 3; ++axis) seed = Random(seed ^ std::bit_cast<std::uint64_t>(point[axis])).bits();
    return seed;
}
} // namespace

void Baker::update(const BakeInput& input) {
    pass_.reset();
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
    // A change of lighting waits until restarted probes have had `fewest_passes`. Otherwise a moving lamp would restart
    // them for ever.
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
    if (stored_ && !progress_.empty()) {
        for (const DBounds& place : places) outdated_.push_back(place.grown(across_a_room));
        if (outdated_.size() > most_places) outdated_ = {everywhere};
    }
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
            if (kept != ProbeGrid::absent) {
                probes.push_back(field_.probes[kept]);
                progress.push_back(progress_[kept]);
                continue;
            }
            const Probe* stored = stored_probe(grid, cell);
            probes.push_back(stored != nullptr ? *stored : Probe{});
            progress.push_back({.lattice_point = grid.corner() + DVec3(cell) * grid.spacing,
                                .spacing = static_cast<float>(grid.spacing),
                                .is_settled = stored != nullptr,
                                .passes = stored != nullptr ? fewest_passes : 0});
        }
    }
    field_ = {std::move(grids), std::move(probes)};
    progress_ = std::move(progress);
    has_news_ = true;
}

const Probe* Baker::stored_probe(const ProbeGrid& grid, const glm::ivec3& cell) const {
    if (!stored_) return nullptr;
    const auto stored = std::ranges::find(stored_->grids, grid.spacing, &ProbeGrid::spacing);
    const DVec3 point = grid.corner() + DVec3(cell) * grid.spacing;
    if (stored == stored_->grids.end() ||
        std::ranges::any_of(outdated_, [&](const DBounds& place) { return place.contains(point); }))
        return nullptr;
    const DVec3 limit(ProbeGrid::size);
    const int index = stored->probe_at(cell + glm::ivec3(glm::clamp(grid.first - stored->first, -limit, limit)));
    return index != ProbeGrid::absent ? &stored_->probes[index] : nullptr;
}

void Baker::begin_pass() {
    update_lights();
    // New probes catch up first, so that what has just come into reach is not kept waiting by the long passes.
    const bool has_young =
        std::ranges::any_of(progress_, [](const ProbeProgress& each) { return each.passes < fewest_passes; });
    RunningPass& pass = pass_.emplace(RunningPass{});
    for (std::size_t i = 0; i < progress_.size(); ++i) {
        if (!progress_[i].is_fitted) pass.unfitted.push_back(i);
        if (has_young ? progress_[i].passes < fewest_passes : !progress_[i].is_settled) pass.due.push_back(i);
    }
    pass.traced.resize(pass.due.size());
}

void Baker::fit(std::size_t probe) {
    ProbeProgress& progress = progress_[probe];
    fit_to_walls(field_.probes[probe], progress.lattice_point - scene_.origin(), progress.spacing, scene_);
    progress.is_fitted = true;
}

void Baker::run_step(std::size_t step) {
    if (step < pass_->unfitted.size()) return fit(pass_->unfitted[step]);
    step -= pass_->unfitted.size();
    const ProbeProgress& progress = progress_[pass_->due[step]];
    const Vec3 position =
        Vec3(progress.lattice_point - scene_.origin()) + field_.probes[pass_->due[step]].offset * progress.spacing;
    pass_->traced[step] = trace_probe(scene_, lighting_, field_, position, seed_of(progress.lattice_point),
                                      progress.sums.rays, rays_in_pass.at(progress.passes));
}

void Baker::end_pass() {
    const RunningPass pass = *std::exchange(pass_, std::nullopt);
    for (std::size_t i = 0; i < pass.due.size(); ++i)
        progress_[pass.due[i]].add(pass.traced[i], field_.probes[pass.due[i]]);
    has_news_ = has_news_ || pass.steps() > 0;
}

void Baker::refine(unsigned jobs, const std::stop_token& stop) {
    if (!pass_) begin_pass();
    // Tracing reads the walls of other probes, so all of the fitting comes first.
    for (const std::size_t end : {pass_->unfitted.size(), pass_->steps()}) {
        constexpr std::size_t batch = 16; // Neighbours share what their rays bring into the cache.
        const std::size_t first = std::min(pass_->steps_done, end);
        parallel_for((end - first + batch - 1) / batch, jobs, [&](std::size_t part) {
            const std::size_t from = first + part * batch;
            for (std::size_t step = from; step < std::min(from + batch, end) && !stop.stop_requested(); ++step)
                run_step(step);
        });
        pass_->steps_done = std::max(pass_->steps_done, end);
    }
    if (!stop.stop_requested()) end_pass();
}

void Baker::refine_for(std::chrono::duration<double> allowed) {
    const auto deadline = std::chrono::steady_clock::now() + allowed;
    if (!pass_) begin_pass();
    while (pass_->steps_done < pass_->steps()) {
        run_step(pass_->steps_done++);
        if (std::chrono::steady_clock::now() > deadline) return;
    }
    end_pass();
}

bool Baker::fit_stored_probes() {
    if (!stored_ || progress_.empty() || std::exchange(has_fitted_stored_, true)) return false;
    for (std::size_t i = 0; i < progress_.size(); ++i)
        if (progress_[i].is_settled && !progress_[i].is_fitted) fit(i);
    return true;
}

bool Baker::ProbeProgress::can_be_shown() const {
    return earlier || (is_fitted && passes >= passes_to_show);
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
    const auto is_done = [](const ProbeProgress& each) { return each.is_settled && each.is_fitted; };
    return !next_lighting_ && !pass_ && std::ranges::all_of(progress_, is_done);
}

ProbeField Baker::field() const {
    ProbeField shown = field_;
    for (std::size_t i = 0; i < progress_.size(); ++i)
        if (progress_[i].earlier) shown.probes[i].light = *progress_[i].earlier;
    for (ProbeGrid& grid : shown.grids)
        for (int& probe : grid.probes)
            if (probe != ProbeGrid::absent && !progress_[probe].can_be_shown()) probe = ProbeGrid::absent;
    smooth(shown);
    return shown;
}

bool Baker::take_news() {
    return has_news_ && (stored_ || std::ranges::all_of(progress_, &ProbeProgress::can_be_shown)) &&
           std::exchange(has_news_, false);
}
} // namespace amble::light
