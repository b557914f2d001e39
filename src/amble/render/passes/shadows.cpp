#include "amble/render/passes/shadows.hpp"

#include <algorithm>

namespace amble::gpu {
namespace {
/// A map moves in steps of its width over this. It divides every map's size, so a step is whole texels.
constexpr int steps_across = 8;

/// What the preset's reaches are multiplied by. A plan's last map covers just the plan, whatever its size.
double stretch_of(const Pass& pass, const FrameBlock& block) {
    const std::optional<PlanView>& plan = pass.frame.view.plan;
    if (!plan) return 1;
    constexpr double past_the_fade = 1.25;
    return past_the_fade * glm::length(DVec3(block.half_view, plan->depth)) /
           pass.preset.shadow_reach.at(pass.preset.cascades - 1);
}
} // namespace

ShadowMaps::ShadowMaps(const Preset& preset, const DriverQuirks& driver)
    : size_(preset.shadow_size), flattening_(driver.depth_clamp ? Features{0} : feature::flatten),
      maps_(unit::shadow_maps, GL_DEPTH_COMPONENT16, {size_, size_}, 2 * preset.cascades), kept_(preset.cascades) {}

void ShadowMaps::update(const Pass& pass, const light::Sun& sun, FrameBlock& block) {
    // Casters nearer the sun than a map's volume are flattened onto its top, not cut off.
    std::optional<Enabled> clamping;
    if (flattening_ == 0) clamping.emplace(GL_DEPTH_CLAMP);
    const Enabled offset(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(0, 3);
    glViewport(0, 0, size_, size_);
    glDepthFunc(GL_LESS);
    set_clear_depth(1);

    const double stretch = stretch_of(pass, block);
    block.shadow_scale = static_cast<float>(1 / stretch);
    const View& view = pass.frame.view;
    const DMat3 axes = axes_of(sun);
    const DVec3 eye = view.eye * axes;
    const std::optional<double> cut = view.plan ? std::optional(view.eye.y) : std::nullopt;
    for (int cascade = 0; cascade < pass.preset.cascades; ++cascade) {
        const double half_width = pass.preset.shadow_reach.at(cascade) * stretch * Preset::shadow_slack;
        const double step = 2 * half_width / steps_across;
        const ShadowVolume volume{axes, glm::round(eye / step) * step, half_width, cut};
        block.cascades.at(cascade) = {.center = (volume.center - eye) / half_width,
                                      .layer = static_cast<float>(update_cascade(pass, cascade, volume))};
    }
    maps_.bind();
}

int ShadowMaps::update_cascade(const Pass& pass, int cascade, const ShadowVolume& volume) {
    const Frustum region = volume.casters_region();
    std::vector<MeshInstance> loose;
    find_loose_meshes(pass.frame, region, loose);
    MeshSet resting;
    MeshSet moving;
    for (MeshInstance& placed : loose)
        (placed.mobility == Mobility::moving ? moving : resting).placed.push_back(std::move(placed));
    std::uint64_t fingerprint = 0;
    for (const MeshInstance& placed : resting.placed) fingerprint += fingerprint_of(placed, pass.meshes);

    const int still_layer = 2 * cascade;
    CachedCascade& kept = kept_[cascade];
    if (kept.volume != volume) kept = {volume};
    if (kept.casters.update(pass.still, region, fingerprint)) {
        pass.still.find(region, resting);
        maps_.draw_into(still_layer);
        glClear(GL_DEPTH_BUFFER_BIT);
        draw_casters(pass, volume, resting);
        ++pass.stats.shadow_maps;
    }
    if (moving.placed.empty()) return still_layer;

    maps_.copy({0, 0, still_layer}, {0, 0, still_layer + 1}, {size_, size_});
    draw_casters(pass, volume, moving);
    return still_layer + 1;
}

void ShadowMaps::draw_casters(const Pass& pass, const ShadowVolume& volume, const MeshSet& meshes) const {
    const DMat3 scaled{volume.axes[0], volume.axes[1], -volume.axes[2]};
    const Selection selection{volume.axes * volume.center, volume.casters_region(), casts_shadow};
    ShadowProjection projection{glm::mat4(Mat3(glm::transpose(scaled) / volume.half_width))};
    if (volume.cut) projection.cut_height = static_cast<float>(*volume.cut - selection.eye.y);
    DepthPainter painter(pass, "shadow.vert", flattening_, projection);
    for (const DrawBatch& batch : pass.list.build(meshes, selection)) painter.draw(batch);
}

Frustum ShadowMaps::ShadowVolume::casters_region() const {
    Frustum region; // Its last side, towards the sun, stays open.
    for (int axis = 0; axis < 3; ++axis) region.sides.at(axis) = {axes[axis], center[axis] - half_width};
    for (int axis = 0; axis < 2; ++axis) region.sides.at(3 + axis) = {-axes[axis], -center[axis] - half_width};
    return region;
}
} // namespace amble::gpu
