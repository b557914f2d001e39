#include "amble/render/light/paint.hpp"

#include <algorithm>

#include "amble/model/color.hpp"
#include "amble/render/frame.hpp"

namespace amble::light {
namespace {
int texel_index(float coordinate, int size, Wrap wrap) {
    if (wrap == Wrap::repeat) coordinate = glm::fract(coordinate);
    if (wrap == Wrap::mirror) coordinate = 1 - std::abs(1 - 2 * glm::fract(coordinate / 2));
    if (!(coordinate > 0)) return 0;
    return std::min(static_cast<int>(std::min(coordinate, 1.0f) * static_cast<float>(size)), size - 1);
}

/// A point on one triangle of a primitive.
struct SurfacePoint {
    const Primitive& primitive;
    std::size_t first_index;
    Vec3 weights;

    template <class Value>
    [[nodiscard]] Value of(const std::vector<Value>& attribute, Value absent) const {
        if (attribute.empty()) return absent;
        const std::uint32_t* corners = &primitive.indices[first_index];
        return attribute[corners[0]] * weights.x + attribute[corners[1]] * weights.y +
               attribute[corners[2]] * weights.z;
    }

    [[nodiscard]] Vec4 read(const Texture& map, bool is_srgb) const {
        if (!map.image || map.image->pixels.empty()) return Vec4(1);
        const Image& image = *map.image;
        const bool second_set = map.uv_set == 1 && !primitive.uvs[1].empty();
        const Vec2 uv = map.uv_transform * Vec3(of(primitive.uvs[second_set ? 1 : 0], Vec2(0)), 1);
        const int x = texel_index(uv.x, image.width, map.wrap_u);
        const int y = texel_index(uv.y, image.height, map.wrap_v);
        if (is_srgb) return linear_texel(image, x, y);
        const std::uint8_t* bytes = &image.pixels[4 * (static_cast<std::size_t>(y) * image.width + x)];
        return Vec4(bytes[0], bytes[1], bytes[2], bytes[3]) / 255.0f;
    }
};

float opacity(const Material& material, float alpha) {
    if (material.alpha_mode == AlphaMode::mask) return alpha >= material.alpha_cutoff ? 1 : 0;
    return material.alpha_mode == AlphaMode::blend ? std::clamp(alpha, 0.0f, 1.0f) : 1;
}

glm::u8vec3 to_bytes(Vec3 share) {
    if (!is_finite(share)) share = Vec3(0);
    return {glm::clamp(share, 0.0f, 1.0f) * 255.0f + 0.5f};
}
} // namespace

Paint paint_of(const Primitive& primitive, std::size_t first_index, int samples) {
    static const Material grey{.base_color = bare_color};
    static const Material white;
    const Material& material = primitive.material ? *primitive.material : primitive.colors.empty() ? grey : white;
    if (!material.base_color_map.image && !material.emissive_map.image && primitive.colors.empty()) samples = 1;

    constexpr float sheen = 0.03f;   // What a dielectric's surface reflects, whatever its colour.
    constexpr float whitest = 0.92f; // So that the light in a closed white room converges.
    Vec3 reflected{0};
    Vec3 passed{0};
    Vec3 emitted{0};
    for (int i = 1; i <= samples; ++i) {
        const Vec3 weights = samples == 1 ? Vec3(1.0f / 3) : within_triangle(spread_point(i));
        const SurfacePoint point{primitive, first_index, weights};
        const Vec4 color =
            material.base_color * point.of(primitive.colors, Vec4(1)) * point.read(material.base_color_map, true);
        const float covered = opacity(material, color.a);
        float clear = material.transmission;
        if (clear > 0) {
            clear *= point.read(material.transmission_map, false).r *
                     (1 - material.metallic * point.read(material.metallic_roughness_map, false).b);
        }
        reflected += covered * (1 - clear) * glm::min(glm::mix(Vec3(color), Vec3(1), sheen), whitest);
        passed += 1 - covered + covered * clear * Vec3(color);
        if (material.emissive != Vec3(0)) emitted += covered * Vec3(point.read(material.emissive_map, true));
    }
    const float each = 1 / static_cast<float>(samples);
    return {.reflected = to_bytes(reflected * each),
            .passed = to_bytes(passed * each),
            .emitted = to_bytes(emitted * each),
            .is_wall = passed == Vec3(0) || material.alpha_mode == AlphaMode::opaque ||
                       (material.alpha_mode == AlphaMode::blend && !material.base_color_map.image)};
}
} // namespace amble::light
