#include "amble/render/passes/shadows.hpp"

#include <algorithm>

namespace amble::gpu {
namespace {
/// A map moves in steps of its width over this. It divides every map's size, so a step is whole texels.
constexpr int steps_across = 8;

/// Unlit materials carry their own lighting, and are often a sky that would shade everything inside it.
bool casts_shadow(const GpuPrimitive& primitive) {
    const Material& material = *primitive.material->source;
    const bool is_clear = material.alpha_mode == AlphaMode::blend && material.base_color.a < material.alpha_cutoff;
    return !material.unlit && !is_clear;
}

/// What the preset's reaches are multiplied by. A plan's last map covers just the plan, whatever its size.
double stretch_of(const Pass& pass, const FrameBlock& block) {
    const std::optional<PlanView>& plan = pass.frame.view.plan;
    if (!plan) return 1;
    constexpr double past_the_fade = 1.25;
    return past_the_fade * glm::length(DVec3(block.half_view, plan->depth)) /
           pass.preset.shadow_reach.at(pass.preset.cascades - 1);
}
} // namespace

ShadowMaps::ShadowMaps(const Preset& preset) : size_(preset.shadow_size), kept_(preset.cascades) {
    glActiveTexture(GL_TEXTURE0 + shadow_unit);
    glBindTexture(GL_TEXTURE_2D_ARRAY, maps_);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT16, size_, size_, 2 * preset.cascades, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_SHORT, nullptr);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    for (const Framebuffer* framebuffer : {&drawn_, &copied_}) {
        glBindFramebuffer(GL_FRAMEBUFFER, *framebuffer);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }
}

void ShadowMaps::update(const Pass& pass, const Sun& sun, FrameBlock& block) {
    // Casters nearer the sun than a map's volume are flattened onto its top, not cut off.
    const Enabled clamping(GL_DEPTH_CLAMP);
    const Enabled offset(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(0, 3);
    glViewport(0, 0, size_, size_);
    glDepthFunc(GL_LESS);
    glClearDepth(1);

    const double stretch = stretch_of(pass, block);
    block.shadow_scale = static_cast<float>(1 / stretch);
    const DVec3 eye = pass.frame.view.eye * sun.axes;
    for (int cascade = 0; cascade < pass.preset.cascades; ++cascade) {
        const double half_width = pass.preset.shadow_reach.at(cascade) * stretch * Preset::shadow_slack;
        const double step = 2 * half_width / steps_across;
        const ShadowVolume volume{sun.axes, glm::round(eye / step) * step, half_width};
        block.cascades.at(cascade) = {.center = (volume.center - eye) / half_width,
                                      .layer = static_cast<float>(update_cascade(pass, cascade, volume))};
    }
    found_.clear();
    glActiveTexture(GL_TEXTURE0 + shadow_unit);
    glBindTexture(GL_TEXTURE_2D_ARRAY, maps_);
}

int ShadowMaps::update_cascade(const Pass& pass, int cascade, const ShadowVolume& volume) {
    find_meshes(pass.frame, volume.casters_region(), found_);
    const auto moving = std::ranges::stable_partition(
        found_, [](const MeshInstance& placed) { return placed.mobility != Mobility::moving; });
    const std::span still(found_.begin(), moving.begin());

    const int still_layer = 2 * cascade;
    CachedCascade& kept = kept_[cascade];
    if (!kept.shows(volume, still)) {
        kept.volume = volume;
        kept.casters.clear();
        for (const MeshInstance& placed : still) kept.casters.push_back({placed.mesh, placed.placement});
        attach(GL_FRAMEBUFFER, drawn_, still_layer);
        glClear(GL_DEPTH_BUFFER_BIT);
        draw_casters(pass, volume, still);
        ++pass.stats.shadow_maps;
    }
    if (moving.empty()) return still_layer;

    attach(GL_READ_FRAMEBUFFER, copied_, still_layer);
    attach(GL_DRAW_FRAMEBUFFER, drawn_, still_layer + 1);
    glBlitFramebuffer(0, 0, size_, size_, 0, 0, size_, size_, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    draw_casters(pass, volume, moving);
    return still_layer + 1;
}

void ShadowMaps::attach(GLenum target, const Framebuffer& framebuffer, int layer) const {
    glBindFramebuffer(target, framebuffer);
    glFramebufferTextureLayer(target, GL_DEPTH_ATTACHMENT, maps_, 0, layer);
}

void ShadowMaps::draw_casters(const Pass& pass, const ShadowVolume& volume, std::span<const MeshInstance> meshes) {
    const DMat3 scaled{volume.axes[0], volume.axes[1], -volume.axes[2]};
    const glm::mat4 to_map(Mat3(glm::transpose(scaled) / volume.half_width));
    const Selection selection{volume.axes * volume.center, volume.casters_region(), casts_shadow};
    DepthPainter painter(pass, "shadow.vert", 0, to_map);
    for (const DrawBatch& batch : pass.list.build(meshes, selection)) painter.draw(batch);
}

Frustum ShadowMaps::ShadowVolume::casters_region() const {
    Frustum region; // Its last side, towards the sun, stays open.
    for (int axis = 0; axis < 3; ++axis) region.sides.at(axis) = {axes[axis], center[axis] - half_width};
    for (int axis = 0; axis < 2; ++axis) region.sides.at(3 + axis) = {-axes[axis], -center[axis] - half_width};
    return region;
}

bool ShadowMaps::CachedCascade::shows(const ShadowVolume& wanted, std::span<const MeshInstance> meshes) const {
    return volume == wanted &&
           std::ranges::equal(casters, meshes, [](const Caster& caster, const MeshInstance& placed) {
               return caster.placement == placed.placement && caster.mesh.lock() == placed.mesh;
           });
}
} // namespace amble::gpu
