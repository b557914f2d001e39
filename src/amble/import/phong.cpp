#include "amble/import/phong.hpp"

namespace amble::importing {
void apply_phong(const Phong& phong, Material& material) {
    constexpr float plain_grey = 0.8f;                             // For a material that names no colour.
    constexpr float shiniest = 1000;                               // Where the MTL format's exponents end.
    const auto under_map = [](const std::optional<Vec3>& factor) { // Maya writes black where a map takes over.
        return factor && *factor != Vec3(0) ? *factor : Vec3(1);
    };
    const Vec3 color =
        material.base_color_map.image ? under_map(phong.diffuse) : phong.diffuse.value_or(Vec3(plain_grey));
    material.emissive = material.emissive_map.image ? under_map(phong.emissive) : phong.emissive.value_or(Vec3(0));

    // Exporters disagree on which end is clear, and a surface that cannot be seen at all is never what was meant.
    const float opacity = phong.opacity > 0 ? phong.opacity : 1;
    material.base_color = glm::clamp(Vec4(color, opacity), 0.0f, 1.0f);
    if (opacity < 1) material.alpha_mode = AlphaMode::blend;
    // The inverse of what Blender's exporter does.
    if (phong.shininess) material.roughness = 1 - std::sqrt(glm::clamp(*phong.shininess / shiniest, 0.0f, 1.0f));
    material.double_sided = true; // These formats cannot say, and their authors rarely mind the winding.
}

glm::mat3x2 upward_uv_transform(const Vec2& scale, const Vec2& offset) {
    return {Vec2(scale.x, 0), Vec2(0, scale.y), Vec2(offset.x, 1 - scale.y - offset.y)};
}
} // namespace amble::importing
