#pragma once
#include <functional>
#include <string>
#include <vector>

#include "amble/geometry/vector.hpp"

namespace amble::demo {
/// The colour 0xRRGGBB, from 0 to 1 and still in sRGB.
[[nodiscard]] constexpr DVec3 rgb(unsigned code) {
    return {(code >> 16) / 255.0, (code >> 8 & 255) / 255.0, (code & 255) / 255.0};
}

/// Channels from 0 to 1, rows from the top.
struct Picture {
    int width;
    int height;
    std::vector<glm::dvec4> pixels = std::vector<glm::dvec4>(static_cast<std::size_t>(width) * height, glm::dvec4(0));

    /// Coordinates wrap around.
    [[nodiscard]] glm::dvec4& at(int x, int y) { return pixels[(y + height) % height * width + (x + width) % width]; }
};

/// A square picture of a function over the unit square.
[[nodiscard]] Picture paint(int size, const std::function<glm::dvec4(DVec2)>& color_at);

[[nodiscard]] std::string jpeg_of(const Picture& picture);
/// `channels` is 1 for grey or 4 for RGBA.
[[nodiscard]] std::string png_of(const Picture& picture, int channels);
} // namespace amble::demo
