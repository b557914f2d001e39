#pragma once
#include "amble/model/model.hpp"

namespace amble {
/// Of a linear colour, with the weights of Rec. 709.
[[nodiscard]] inline float luminance(const Vec3& color) {
    return glm::dot(color, Vec3(0.2126f, 0.7152f, 0.0722f));
}

/// One texel of an sRGB image, as a linear colour and its alpha.
[[nodiscard]] Vec4 linear_texel(const Image& image, int x, int y);

/// The sRGB byte that is nearest to a linear value.
[[nodiscard]] std::uint8_t srgb_byte(float linear);
} // namespace amble
