#include <algorithm>

#include "amble/import/stages/stages.hpp"
#include "amble/model/placeholder.hpp"

namespace amble::importing {
namespace {
constexpr std::uint8_t full = 255;

bool is_unusable(const Texture& texture) {
    return texture.image && texture.image->pixels.empty();
}

// The share of the pixels for which `test(rgba)` holds.
template <class Test>
double share_of(const Image& image, Test test) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < image.pixels.size(); i += 4) count += test(&image.pixels[i]) ? 1 : 0;
    return static_cast<double>(4 * count) / static_cast<double>(image.pixels.size());
}

bool has_alpha(const Image& image) {
    return share_of(image, [](const std::uint8_t* pixel) { return pixel[3] != full; }) > 0;
}

// Heights are grey, and normals mostly blue.
bool holds_normals(const Image& image) {
    return share_of(image, [](const std::uint8_t* pixel) { return pixel[2] > pixel[0] && pixel[2] > pixel[1]; }) > 0.5;
}

// Leaves and fences are nearly all solid or clear, and look best cut out. Glass is in between.
bool is_cut_out(const Image& image) {
    constexpr int margin = 32;               // Of 255: what compression makes of solid and of clear.
    constexpr double most_soft_edges = 0.25; // Of the pixels.
    const auto in_between = [](const std::uint8_t* pixel) { return pixel[3] > margin && pixel[3] < full - margin; };
    return share_of(image, in_between) < most_soft_edges;
}

// `color`, or white, with the alpha of `opacity` or else its grey, at the larger of their sizes.
std::shared_ptr<const Image> with_opacity(const Image* color, const Image& opacity) {
    const Image white{opacity.name, 1, 1, {full, full, full, full}};
    if (color == nullptr) color = &white;
    const Image& larger = color->pixels.size() > opacity.pixels.size() ? *color : opacity;
    Image merged{color->name, larger.width, larger.height, {}};
    merged.pixels.reserve(larger.pixels.size());
    const std::size_t channel = has_alpha(opacity) ? 3 : 1;
    for (int y = 0; y < merged.height; ++y) {
        for (int x = 0; x < merged.width; ++x) {
            const auto pixel = [&](const Image& image) {
                const int index = y * image.height / merged.height * image.width + x * image.width / merged.width;
                return &image.pixels[4 * static_cast<std::size_t>(index)];
            };
            merged.pixels.insert(merged.pixels.end(), pixel(*color), pixel(*color) + 3);
            merged.pixels.push_back(pixel(opacity)[channel]);
        }
    }
    return std::make_shared<const Image>(std::move(merged));
}

using MergedImages = std::map<std::pair<const Image*, const Image*>, std::shared_ptr<const Image>>;

void fold_opacity(Material& material, const Texture& opacity, MergedImages& merged) {
    Texture& color = material.base_color_map;
    if (color.image != opacity.image) {
        std::shared_ptr<const Image>& image = merged[{color.image.get(), opacity.image.get()}];
        if (!image) image = with_opacity(color.image.get(), *opacity.image);
        if (!color.image) color = opacity;
        color.image = image;
    }
    if (material.alpha_mode == AlphaMode::opaque && has_alpha(*color.image))
        material.alpha_mode = is_cut_out(*color.image) ? AlphaMode::mask : AlphaMode::blend;
}
} // namespace

void finish_materials(Draft& draft) {
    const Texture stand_in{.image = placeholder_image()};
    MergedImages merged;
    for (DraftMaterial& drafted : draft.materials) {
        Material& material = *drafted.material;
        if (is_unusable(material.base_color_map)) material.base_color_map = stand_in;
        // These factors only scale their maps: alone, they would make the whole surface glow, or a mirror.
        if (is_unusable(material.emissive_map)) material.emissive = Vec3(0);
        if (is_unusable(material.metallic_roughness_map)) material.metallic = 0;
        for (Texture* map : {&material.metallic_roughness_map, &material.normal_map, &material.occlusion_map,
                             &material.emissive_map, &material.transmission_map, &drafted.opacity_map})
            if (is_unusable(*map)) *map = {};
        if (drafted.glossy && is_unusable(drafted.glossy->map)) drafted.glossy = {.specular = Vec3(0), .glossiness = 0};
        if (drafted.glossy) convert_to_metallic_roughness(material, *drafted.glossy);
        if (drafted.may_be_bump && material.normal_map.image && !holds_normals(*material.normal_map.image))
            material.normal_map = {};
        if (drafted.opacity_map.image) fold_opacity(material, drafted.opacity_map, merged);
    }
}
} // namespace amble::importing
