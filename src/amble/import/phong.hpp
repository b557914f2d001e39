#pragma once
#include "amble/import/draft.hpp"

namespace amble::importing {
/// What the older formats say of a surface, beside its maps.
struct Phong {
    std::optional<Vec3> diffuse;
    std::optional<Vec3> emissive;
    std::optional<float> shininess; ///< The specular exponent, 0 to 1000.
    float opacity = 1;
};

/// Sets the factors of a material whose maps are already there.
void apply_phong(const Phong& phong, Material& material);

/// The Texture::uv_transform for a scale and an offset that are given for a v that runs upward.
[[nodiscard]] glm::mat3x2 upward_uv_transform(const Vec2& scale, const Vec2& offset);
} // namespace amble::importing
