#pragma once
#include "amble/render/passes/pass.hpp"

// What the sun's shadows and the lamps' share.
namespace amble::gpu {
[[nodiscard]] bool casts_shadow(const GpuPrimitive& primitive);

/// Tells whether what is at rest in a shadow map's region is as it was when the map was drawn.
class CasterRecord {
public:
    /// Returns whether anything differs from the last call, which must have been for the same region.
    /// `others` is the fingerprint of what is at rest there but is not among Frame::still.
    bool update(const StillMeshes& still, const Frustum& region, std::uint64_t others);

private:
    std::optional<std::uint64_t> version_;
    std::uint64_t still_ = 0;
    std::optional<std::uint64_t> all_;
};

/// An array of depth textures that shaders compare against.
class ShadowLayers {
public:
    /// Leaves it bound to `unit`.
    ShadowLayers(int unit, GLint format, PictureSize size, int layers);

    void bind() const;
    /// Makes a layer the target of drawing.
    void draw_into(int layer) const;
    /// Copies a rectangle to another layer, and makes that the target. The layers are the third coordinates.
    void copy(const glm::ivec3& from, const glm::ivec3& to, PictureSize size) const;

private:
    int unit_;
    TextureObject texture_;
    Framebuffer drawn_;
    Framebuffer copied_;
};
} // namespace amble::gpu
