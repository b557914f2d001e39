#include "amble/render/png.hpp"

#include <stb_image_write.h>

#include "amble/support/error.hpp"
#include "amble/support/platform/files.hpp"

namespace amble {
void write_png(const std::filesystem::path& path, const Image& image) {
    constexpr int channels = 4;
    std::string bytes;
    const auto append = [](void* to, void* data, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(data), size);
    };
    if (stbi_write_png_to_func(append, &bytes, image.width, image.height, channels, image.pixels.data(), 0) == 0) {
        throw Error(path, "not enough memory to encode the picture");
    }
    write_file(path, bytes);
}
} // namespace amble
