#include "amble/render/passes/pass.hpp"

namespace amble::gpu {
namespace {
Features surface_features(const Pass& pass, const DrawBatch& batch, Features lighting) {
    const Features features = batch.primitive->features & features_in(pass.preset);
    if ((features & feature::unlit) != 0) return features;
    const bool is_plain = (features & (feature::base_color_map | feature::blend)) == 0 && !batch.primitive->colored;
    const bool has_grid = is_plain && batch.fixed && (batch.primitive->bare || pass.frame.blockout);
    return features | (has_grid ? feature::grid : Features{0}) | lighting;
}

/// Draws batches, changing the program and the material only where they differ from the last.
class SurfacePainter {
public:
    explicit SurfacePainter(const Pass& pass) : pass_(pass) {}

    void draw(const DrawBatch& batch, Features features) {
        if (!batch.bounds.overlaps(pass_.lamplit))
            features = pass_.programs.simplified("mesh.vert", "surface.frag", features, feature::lamps);
        const GpuMaterial& material = *batch.primitive->material;
        if (program_ == nullptr || features != features_) {
            program_ = &pass_.programs.use("mesh.vert", "surface.frag", features);
            features_ = features;
            material_ = nullptr;
        }
        if (&material != material_) bind(material);
        pass_.list.draw(batch);
    }

private:
    void bind(const GpuMaterial& material) {
        material_ = &material;
        pass_.materials.bind(material, features_);
        const bool blended = (features_ & feature::blend) != 0;
        const bool masked = (features_ & feature::mask) != 0;
        if (masked)
            glUniform1f(program_->uniform("alpha_cutoff"), blended ? solid_alpha : material.source->alpha_cutoff);
        culling_.emplace(GL_CULL_FACE, !material.source->double_sided);
        soft_edges_.emplace(GL_SAMPLE_ALPHA_TO_COVERAGE, masked && pass_.preset.samples > 1);
    }

    const Pass& pass_;
    const Program* program_ = nullptr;
    const GpuMaterial* material_ = nullptr;
    Features features_ = 0;
    std::optional<Enabled> culling_;
    std::optional<Enabled> soft_edges_;
};
} // namespace

void draw_solid_surfaces(const Pass& pass, const MeshSet& meshes, Features lighting) {
    SurfacePainter painter(pass);
    const Selection selection{pass.frame.view.eye, pass.visible, has_solid_parts, Selection::Order::near_to_far};
    for (const DrawBatch& batch : pass.list.build(meshes, selection)) {
        const Features cut_out = is_blended(*batch.primitive) ? feature::mask : Features{0};
        painter.draw(batch, surface_features(pass, batch, lighting) | cut_out);
    }
}

void draw_blended_surfaces(const Pass& pass, const MeshSet& meshes, Features lighting) {
    const Blending blending;
    SurfacePainter painter(pass);
    const Selection selection{pass.frame.view.eye, pass.visible, is_blended, Selection::Order::back_to_front};
    for (const DrawBatch& batch : pass.list.build(meshes, selection)) {
        const Features features = surface_features(pass, batch, lighting);
        if ((features & feature::glass) == 0) {
            painter.draw(batch, features);
            continue;
        }
        // Blending has one alpha for all colours, so glass first tints what is behind it and then adds its own light.
        Blending::set_factors(GL_ZERO, GL_SRC_COLOR);
        painter.draw(batch, (features & ~lighting) | feature::tint);
        Blending::set_factors(GL_SRC_ALPHA, GL_ONE);
        painter.draw(batch, features);
        Blending::set_factors();
    }
}
} // namespace amble::gpu
