#include "demo/art/picture.hpp"

// Compiled here, under our floating-point flags, so that a JPEG has the same bytes on every machine.
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

namespace amble::demo {
namespace {
constexpr int jpeg_quality = 86;

std::vector<std::uint8_t> channel_bytes(const Picture& picture, int channels) {
    std::vector<std::uint8_t> bytes;
    for (const glm::dvec4& pixel : picture.pixels)
        for (int channel = 0; channel < channels; ++channel)
            bytes.push_back(static_cast<std::uint8_t>(std::lround(glm::clamp(pixel[channel], 0.0, 1.0) * 255)));
    return bytes;
}

void append_to_string(void* file, void* bytes, int count) {
    static_cast<std::string*>(file)->append(static_cast<const char*>(bytes), count);
}
} // namespace

Picture paint(int size, const std::function<glm::dvec4(DVec2)>& color_at) {
    Picture picture{size, size};
    for (int y = 0; y < size; ++y)
        for (int x = 0; x < size; ++x) picture.at(x, y) = color_at(DVec2{x + 0.5, y + 0.5} / static_cast<double>(size));
    return picture;
}

std::string jpeg_of(const Picture& picture) {
    std::string file;
    stbi_write_jpg_to_func(append_to_string, &file, picture.width, picture.height, 3, channel_bytes(picture, 3).data(),
                           jpeg_quality);
    return file;
}

std::string png_of(const Picture& picture, int channels) {
    std::string file;
    stbi_write_png_to_func(append_to_string, &file, picture.width, picture.height, channels,
                           channel_bytes(picture, channels).data(), 0);
    return file;
}
} // namespace amble::demo
