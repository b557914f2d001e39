#include "amble/render/passes/creases.hpp"

namespace amble::gpu {
CreaseMap::Layer::Layer(PictureSize size, GLint format, GLenum channels) {
    glActiveTexture(GL_TEXTURE0 + crease_unit);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, format, size.width, size.height, 0, channels, GL_FLOAT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    const bool is_depth = channels == GL_DEPTH_COMPONENT;
    glFramebufferTexture(GL_FRAMEBUFFER, is_depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, texture, 0);
    glDrawBuffer(is_depth ? GL_NONE : GL_COLOR_ATTACHMENT0);
    glReadBuffer(GL_NONE);
}

CreaseMap::CreaseMap(PictureSize size)
    : size_(size), depth_(size, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT), noisy_(size, GL_RG16F, GL_RG),
      smooth_(size, GL_R8, GL_RED) {}

void CreaseMap::update(const Pass& pass, std::span<const MeshInstance> meshes) const {
    begin_reversed_depth(depth_.framebuffer, size_);
    DepthPainter painter(pass, "mesh.vert", feature::creases);
    for (const DrawBatch& batch : pass.list.build(meshes, {pass.frame.view.eye, pass.visible, has_solid_parts})) {
        const Enabled culling(GL_CULL_FACE, !batch.primitive->material->source->double_sided);
        painter.draw(batch);
    }
    filter(pass, "creases.frag", depth_, noisy_);
    filter(pass, "crease_blur.frag", noisy_, smooth_);
    glBindTexture(GL_TEXTURE_2D, smooth_.texture);
}

void CreaseMap::filter(const Pass& pass, std::string_view shader, const Layer& from, const Layer& to) {
    glBindFramebuffer(GL_FRAMEBUFFER, to.framebuffer);
    glActiveTexture(GL_TEXTURE0 + crease_unit);
    glBindTexture(GL_TEXTURE_2D, from.texture);
    fill_picture(pass, shader);
}
} // namespace amble::gpu
