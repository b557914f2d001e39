#include "amble/model/image_size.hpp"

#include <algorithm>

namespace amble {
Image at_half_size(const Image& image) {
    Image half{.width = (image.width + 1) / 2, .height = (image.height + 1) / 2};
    const auto byte = [&](int x, int y, int channel) {
        const std::size_t row = std::min(y, image.height - 1);
        return image.pixels[(row * image.width + std::min(x, image.width - 1)) * 4 + channel];
    };
    for (int y = 0; y < image.height; y += 2) {
        for (int x = 0; x < image.width; x += 2) {
            for (int c = 0; c < 4; ++c) {
                const int sum = byte(x, y, c) + byte(x + 1, y, c) + byte(x, y + 1, c) + byte(x + 1, y + 1, c);
                half.pixels.push_back(static_cast<std::uint8_t>((sum + 2) / 4));
            }
        }
    }
    return half;
}
} // namespace amble
