#include "amble/model/color.hpp"

#include <algorithm>

namespace amble {
namespace {
const std::array<float, 256>& linear_values() {
    static const std::array<float, 256> values = [] {
        std::array<float, 256> table{};
        for (std::size_t byte = 0; byte < table.size(); ++byte) {
            const double value = static_cast<double>(byte) / 255;
            table[byte] = static_cast<float>(value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4));
        }
        return table;
    }();
    return values;
}
} // namespace

Vec4 linear_texel(const Image& image, int x, int y) {
    const std::array<float, 256>& linear = linear_values();
    const std::uint8_t* bytes = &image.pixels[4 * (static_cast<std::size_t>(y) * image.width + x)];
    return {linear[bytes[0]], linear[bytes[1]], linear[bytes[2]], static_cast<float>(bytes[3]) / 255};
}

std::uint8_t srgb_byte(float linear) {
    const std::array<float, 256>& values = linear_values();
    std::size_t below = 0;
    for (std::size_t step = values.size() / 2; step > 0; step /= 2) below += values[below + step] <= linear ? step : 0;
    const bool rounds_up = below + 1 < values.size() && 2 * linear > values[below] + values[below + 1];
    return static_cast<std::uint8_t>(below + (rounds_up ? 1 : 0));
}
} // namespace amble
