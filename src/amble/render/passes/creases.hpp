#pragma once
#include "amble/render/passes/pass.hpp"

namespace amble::gpu {
/// Screen-space ambient occlusion: how open each pixel is to the ambient light. It shades corners and the floor under
/// things, which is most of what gives depth to a room with no lights.
class CreaseMap {
public:
    explicit CreaseMap(PictureSize size);

    [[nodiscard]] PictureSize size() const { return size_; }

    /// Draws it, and binds it for the solid surfaces.
    void update(const Pass& pass, std::span<const MeshInstance> meshes) const;

private:
    struct Layer {
        Layer(PictureSize size, GLint format, GLenum channels);

        TextureObject texture;
        Framebuffer framebuffer;
    };

    static void filter(const Pass& pass, std::string_view shader, const Layer& from, const Layer& to);

    PictureSize size_;
    Layer depth_;
    Layer noisy_;
    Layer smooth_;
};
} // namespace amble::gpu
