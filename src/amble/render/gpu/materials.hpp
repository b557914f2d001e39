#pragma once
#include <array>
#include <map>
#include <optional>

#include "amble/model/model.hpp"
#include "amble/render/gpu/programs.hpp"
#include "amble/render/gpu/weak_cache.hpp"
#include "amble/render/renderer.hpp"

namespace amble::gpu {
struct GpuMaterial {
    const Material* source; ///< Alive whenever this is drawn.
    std::size_t serial;     ///< Orders draws without depending on addresses.
    Features features;
    Buffer block;
};

/// Materials and their textures on the GPU.
class Materials {
public:
    /// Null stands for a plain grey that shows from both sides.
    const GpuMaterial& get(const std::shared_ptr<const Material>& material);

    /// Binds the material's numbers and those of its maps that are among `features`.
    void bind(const GpuMaterial& material, Features features);

    void set_filtering(int anisotropy, bool blend_mipmaps);
    void sweep();
    void add_usage(GpuUsage& usage) const;

private:
    struct GpuImage {
        TextureObject texture;
        std::size_t bytes = 0;
    };

    static GpuImage upload(const Image& image, bool srgb);
    const Sampler& sampler_for(const Texture& texture);

    std::shared_ptr<const Material> plain_ =
        std::make_shared<Material>(Material{.base_color = bare_color, .roughness = 0.9f, .double_sided = true});
    WeakCache<Material, GpuMaterial> materials_;
    WeakCache<Image, GpuImage> color_images_;
    WeakCache<Image, GpuImage> data_images_;
    std::map<std::tuple<Wrap, Wrap, bool>, Sampler> samplers_;
    std::size_t made_ = 0;
    int anisotropy_ = 1;
    bool blend_mipmaps_ = true;
};
} // namespace amble::gpu
