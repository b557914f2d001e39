#include "amble/model/placeholder.hpp"

namespace amble {
std::shared_ptr<const Image> placeholder_image() {
    constexpr int side = 64;
    constexpr std::uint8_t light = 200, dark = 150, opaque = 255;
    Image checks{"placeholder", side, side, {}};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const std::uint8_t grey = (x < side / 2) == (y < side / 2) ? light : dark;
            checks.pixels.insert(checks.pixels.end(), {grey, grey, grey, opaque});
        }
    }
    return std::make_shared<const Image>(std::move(checks));
}
} // namespace amble
