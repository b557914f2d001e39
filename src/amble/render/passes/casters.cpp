#include "amble/render/passes/casters.hpp"

namespace amble::gpu {
// Unlit materials carry their own lighting, and are often a sky that would shade everything inside it.
bool casts_shadow(const GpuPrimitive& primitive) {
    const Material& material = *primitive.material->source;
    const bool is_clear = material.alpha_mode == AlphaMode::blend && material.base_color.a < material.alpha_cutoff;
    const bool is_window = (primitive.features & feature::glass) != 0 && material.transmission >= 0.5f;
    return !material.unlit && !is_clear && !is_window;
}

bool CasterRecord::update(const StillMeshes& still, const Frustum& region, std::uint64_t others) {
    if (std::exchange(version_, still.version()) != still.version()) still_ = still.fingerprint(region);
    return std::exchange(all_, still_ + others) != still_ + others;
}

ShadowLayers::ShadowLayers(int unit, GLint format, PictureSize size, int layers) : unit_(unit) {
    bind();
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, format, size.width, size.height, layers, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_INT, nullptr);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    for (const Framebuffer* framebuffer : {&drawn_, &copied_}) {
        constexpr GLenum no_color = GL_NONE;
        glBindFramebuffer(GL_FRAMEBUFFER, *framebuffer);
        glDrawBuffers(1, &no_color);
        glReadBuffer(no_color);
    }
}

void ShadowLayers::bind() const {
    glActiveTexture(GL_TEXTURE0 + unit_);
    glBindTexture(GL_TEXTURE_2D_ARRAY, texture_);
}

void ShadowLayers::draw_into(int layer) const {
    glBindFramebuffer(GL_FRAMEBUFFER, drawn_);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture_, 0, layer);
}

void ShadowLayers::copy(const glm::ivec3& from, const glm::ivec3& to, PictureSize size) const {
    draw_into(to.z);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, copied_);
    glFramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture_, 0, from.z);
    glBlitFramebuffer(from.x, from.y, from.x + size.width, from.y + size.height, to.x, to.y, to.x + size.width,
                      to.y + size.height, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
}
} // namespace amble::gpu
