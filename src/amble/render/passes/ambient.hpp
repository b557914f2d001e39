#pragma once
#include "amble/render/passes/pass.hpp"

namespace amble::gpu {
/// The ambient light on what is in view, at half the picture's size: the probes' light, and screen-space ambient
/// occlusion, which shades the creases that are too fine for the probes.
class AmbientMap {
public:
    explicit AmbientMap(PictureSize picture);

    [[nodiscard]] bool is_for(PictureSize picture) const { return picture == picture_; }

    /// Draws it, and binds it for the solid surfaces.
    void update(const Pass& pass, const MeshSet& meshes) const;

private:
    void attach(const DataTexture& texture, GLenum attachment, const TexelFormat& format) const;

    PictureSize picture_;
    PictureSize size_;
    Framebuffer surfaces_;
    DataTexture depth_;
    DataTexture normals_;
    Framebuffer creases_;
    DataTexture noisy_;
    Framebuffer gathered_;
    std::array<DataTexture, 3> results_; ///< As ambient.frag writes them.
};
} // namespace amble::gpu
