#include "amble/render/passes/ambient.hpp"

namespace amble::gpu {
AmbientMap::AmbientMap(PictureSize picture)
    : picture_(picture), size_{(picture.width + 1) / 2, (picture.height + 1) / 2} {
    constexpr TexelFormat bytes{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
    glBindFramebuffer(GL_FRAMEBUFFER, surfaces_);
    attach(depth_, GL_DEPTH_ATTACHMENT, {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT});
    attach(normals_, GL_COLOR_ATTACHMENT0, bytes);
    glBindFramebuffer(GL_FRAMEBUFFER, creases_);
    attach(noisy_, GL_COLOR_ATTACHMENT0, {GL_RG32F, GL_RG, GL_FLOAT});
    glBindFramebuffer(GL_FRAMEBUFFER, gathered_);
    constexpr std::array<GLenum, 3> outputs{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_COLOR_ATTACHMENT2};
    attach(results_[0], outputs[0], {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT});
    attach(results_[1], outputs[1], bytes);
    attach(results_[2], outputs[2], {GL_RG8, GL_RG, GL_UNSIGNED_BYTE});
    glDrawBuffers(outputs.size(), outputs.data());
}

void AmbientMap::attach(const DataTexture& texture, GLenum attachment, const TexelFormat& format) const {
    texture.fill(unit::ambient_map, format, size_.width, size_.height, nullptr);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
}

void AmbientMap::update(const Pass& pass, const MeshSet& meshes) const {
    results_[0].bind(unit::ambient_map); // Nothing that is drawn into may be bound.
    begin_reversed_depth(surfaces_, size_);
    DepthPainter painter(pass, "mesh.vert", feature::creases);
    for (const DrawBatch& batch : pass.list.build(meshes, {pass.frame.view.eye, pass.visible, has_solid_parts})) {
        const Enabled culling(GL_CULL_FACE, !batch.primitive->material->source->double_sided);
        painter.draw(batch);
    }

    glBindFramebuffer(GL_FRAMEBUFFER, creases_);
    depth_.bind(unit::ambient_map);
    fill_picture(pass, "creases.frag");

    glBindFramebuffer(GL_FRAMEBUFFER, gathered_);
    noisy_.bind(unit::ambient_map);
    normals_.bind(unit::ambient_lean_map);
    fill_picture(pass, "ambient.frag");

    results_[0].bind(unit::ambient_map);
    results_[1].bind(unit::ambient_lean_map);
    results_[2].bind(unit::ambient_share_map);
}
} // namespace amble::gpu
