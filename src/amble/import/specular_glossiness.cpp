#include "amble/import/specular_glossiness.hpp"

#include <algorithm>

#include "amble/model/color.hpp"

namespace amble::importing {
namespace {
constexpr float dielectric_reflectance = 0.04f;

struct MetalFinish {
    Vec3 base_color;
    float metallic;
};

// Solves diffuse = base (1 - metallic) (1 - 0.04) and specular = mix(0.04, base, metallic), by their luminances.
MetalFinish metal_finish(const Vec3& diffuse, const Vec3& specular) {
    constexpr float a = dielectric_reflectance;
    const float shine = luminance(specular);
    if (shine <= a) return {diffuse, 0};
    const float b = luminance(diffuse) / (1 - a) + shine - 2 * a;
    const float metallic = std::clamp((std::sqrt(b * b + 4 * a * (shine - a)) - b) / (2 * a), 0.0f, 1.0f);
    // The sum of the two equations divides by neither share, so it holds at both ends.
    return {glm::clamp(diffuse / (1 - a) + specular - a * (1 - metallic), 0.0f, 1.0f), metallic};
}

// The texel of `image` that lies where (x, y) does in `grid`; white if there is no image.
Vec4 texel_under(const Image* image, const Image& grid, int x, int y) {
    if (image == nullptr) return Vec4(1);
    return linear_texel(*image, x * image->width / grid.width, y * image->height / grid.height);
}

std::uint8_t to_byte(float share) {
    return static_cast<std::uint8_t>(std::lround(std::clamp(share, 0.0f, 1.0f) * 255));
}
} // namespace

void convert_to_metallic_roughness(Material& material, const SpecularGlossiness& glossy) {
    const Image* diffuse_map = material.base_color_map.image.get();
    const Image* glossy_map = glossy.map.image.get();
    material.roughness = 1 - glossy.glossiness;
    if (glossy_map == nullptr && luminance(glossy.specular) <= dielectric_reflectance) return;
    if (diffuse_map == nullptr && glossy_map == nullptr) {
        const MetalFinish finish = metal_finish(material.base_color, glossy.specular);
        material.base_color = {finish.base_color, material.base_color.a};
        material.metallic = finish.metallic;
        return;
    }

    const auto bytes = [](const Image* image) { return image != nullptr ? image->pixels.size() : 0; };
    const Image& larger = bytes(diffuse_map) > bytes(glossy_map) ? *diffuse_map : *glossy_map;
    Image colors{larger.name, larger.width, larger.height, {}};
    Image finishes = colors;
    for (Image* image : {&colors, &finishes}) image->pixels.reserve(larger.pixels.size());
    for (int y = 0; y < larger.height; ++y) {
        for (int x = 0; x < larger.width; ++x) {
            const Vec4 diffuse = texel_under(diffuse_map, larger, x, y);
            const Vec4 shine = texel_under(glossy_map, larger, x, y) * Vec4(glossy.specular, glossy.glossiness);
            const auto [color, metallic] = metal_finish(diffuse * material.base_color, shine);
            colors.pixels.insert(colors.pixels.end(),
                                 {srgb_byte(color.r), srgb_byte(color.g), srgb_byte(color.b), to_byte(diffuse.a)});
            finishes.pixels.insert(finishes.pixels.end(), {0, to_byte(1 - shine.a), to_byte(metallic), to_byte(1)});
        }
    }
    if (diffuse_map == nullptr) material.base_color_map = glossy.map;
    material.metallic_roughness_map = glossy_map != nullptr ? glossy.map : material.base_color_map;
    material.base_color_map.image = std::make_shared<const Image>(std::move(colors));
    material.metallic_roughness_map.image = std::make_shared<const Image>(std::move(finishes));
    material.base_color = {1, 1, 1, material.base_color.a};
    material.metallic = material.roughness = 1;
}
} // namespace amble::importing
