#include "amble/render/gpu/materials.hpp"

#include <algorithm>

#include "amble/model/image_size.hpp"
#include "amble/model/material_textures.hpp"
#include "amble/render/gpu/driver.hpp"

namespace amble::gpu {
namespace {
struct alignas(Vec4) MapPlacement {
    Vec4 u;
    Vec4 v;
    Vec4 offset;
};

/// Laid out as in material.glsl.
struct MaterialBlock {
    Vec4 base_color;
    Vec3 emissive;
    float metallic;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    float transmission;
    Vec4 glass_opacity;
    std::array<MapPlacement, material_maps> placements;
};

static_assert(material_textures.size() == material_maps);

MapPlacement placement_of(const Texture& texture) {
    const glm::mat3x2& matrix = texture.uv_transform;
    const auto weights = [&](int row) {
        const Vec2 pair{matrix[0][row], matrix[1][row]};
        return texture.uv_set == 0 ? Vec4(pair, 0, 0) : Vec4(0, 0, pair);
    };
    return {weights(0), weights(1), Vec4(matrix[2], 0, 0)};
}

Vec4 glass_opacity_of(const Material& material) {
    constexpr float steep = 1e4f;
    if (material.alpha_mode == AlphaMode::mask) return {steep, 1 - steep * material.alpha_cutoff, 0, 0};
    return material.alpha_mode == AlphaMode::blend ? Vec4(1, 0, 0, 0) : Vec4(0, 1, 0, 0);
}

bool is_glass(const Material& material) {
    const bool is_all_metal = material.metallic >= 1 && !material.metallic_roughness_map.image;
    return material.transmission > 0 && !material.unlit && !is_all_metal;
}

Buffer block_of(const Material& material) {
    MaterialBlock block{material.base_color,   material.emissive,         material.metallic,
                        material.roughness,    material.normal_scale,     material.occlusion_strength,
                        material.transmission, glass_opacity_of(material)};
    for (int map = 0; map < material_maps; ++map)
        block.placements.at(map) = placement_of(material.*material_textures.at(map));
    Buffer buffer;
    fill(GL_UNIFORM_BUFFER, buffer, std::span(&block, 1), GL_STATIC_DRAW);
    return buffer;
}

Features features_of(const Material& material) {
    Features features = 0;
    for (int map = 0; map < material_maps; ++map) {
        const Image* image = (material.*material_textures.at(map)).image.get();
        if (image != nullptr && !image->pixels.empty()) features |= 1U << map;
    }

    if (is_glass(material)) return features | feature::blend | feature::glass;
    features &= ~feature::transmission_map;
    if (material.unlit) features = (features & feature::base_color_map) | feature::unlit;
    if (material.alpha_mode == AlphaMode::mask) features |= feature::mask;
    if (material.alpha_mode == AlphaMode::blend) features |= feature::blend;
    return features;
}

GLint wrap_mode(Wrap wrap) {
    if (wrap == Wrap::repeat) return GL_REPEAT;
    return wrap == Wrap::clamp ? GL_CLAMP_TO_EDGE : GL_MIRRORED_REPEAT;
}
} // namespace

const GpuMaterial& Materials::get(const std::shared_ptr<const Material>& material) {
    const std::shared_ptr<const Material>& source = material ? material : plain_;
    return materials_.get(source,
                          [&] { return GpuMaterial{source.get(), made_++, features_of(*source), block_of(*source)}; });
}

void Materials::bind(const GpuMaterial& material, Features features) {
    glBindBufferBase(GL_UNIFORM_BUFFER, material_binding, material.block);
    for (int map = 0; map < material_maps; ++map) {
        const Features bit = 1U << map;
        if ((features & bit) == 0) continue;
        const Texture& texture = material.source->*material_textures.at(map);
        const bool srgb = bit == feature::base_color_map || bit == feature::emissive_map;
        auto& images = srgb ? color_images_ : data_images_;
        glActiveTexture(GL_TEXTURE0 + map);
        glBindTexture(GL_TEXTURE_2D, images.get(texture.image, [&] { return upload(*texture.image, srgb); }).texture);
        glBindSampler(map, sampler_for(texture));
    }
}

void Materials::set_filtering(int anisotropy, bool blend_mipmaps) {
    blend_mipmaps_ = blend_mipmaps;
    anisotropy_ =
        driver_features().anisotropy ? std::min(anisotropy, integer_limit(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT)) : 1;
    samplers_.clear();
}

void Materials::sweep() {
    materials_.sweep();
    color_images_.sweep();
    data_images_.sweep();
}

void Materials::add_usage(GpuUsage& usage) const {
    const auto add = [&](const GpuImage& image) {
        ++usage.textures;
        usage.bytes += image.bytes;
    };
    color_images_.for_each(add);
    data_images_.for_each(add);
}

Materials::GpuImage Materials::upload(const Image& image, bool srgb) {
    if (std::max(image.width, image.height) > integer_limit(GL_MAX_TEXTURE_SIZE)) {
        return upload(at_half_size(image), srgb);
    }
    GpuImage uploaded{.bytes = image.pixels.size() * 4 / 3}; // Mipmaps add a third.
    glBindTexture(GL_TEXTURE_2D, uploaded.texture);
    glTexImage2D(GL_TEXTURE_2D, 0, srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, image.width, image.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, image.pixels.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    return uploaded;
}

const Sampler& Materials::sampler_for(const Texture& texture) {
    const auto [found, is_new] = samplers_.try_emplace({texture.wrap_u, texture.wrap_v, texture.nearest});
    const Sampler& sampler = found->second;
    if (!is_new) return sampler;
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wrap_mode(texture.wrap_u));
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wrap_mode(texture.wrap_v));
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, texture.nearest ? GL_NEAREST : GL_LINEAR);
    const GLint smooth = blend_mipmaps_ ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST;
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, texture.nearest ? GL_NEAREST_MIPMAP_LINEAR : smooth);
    // Drivers smooth any texture that they filter anisotropically.
    if (anisotropy_ > 1 && !texture.nearest) glSamplerParameteri(sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT, anisotropy_);
    return sampler;
}
} // namespace amble::gpu
