#include "amble/render/gpu/light_meter.hpp"

#include <algorithm>

#include "amble/model/color.hpp"

namespace amble::gpu {
namespace {
constexpr PictureSize meter_points{32, 18};
constexpr std::size_t meter_bytes = std::size_t{4} * meter_points.width * meter_points.height;

// As in surface.frag.
constexpr float darkest_stop = -24;
constexpr float stops_of_range = 40;
} // namespace

LightMeter::LightMeter() : points_(meter_points, 1) {}

void LightMeter::start(const RenderTarget& picture, float exposure) {
    exposure_ = exposure;
    points_.sample_from(picture);
    bytes_ = Buffer(); // Chromium reads back without a stall only from a buffer that was written once.
    glBindBuffer(GL_PIXEL_PACK_BUFFER, bytes_);
    glBufferData(GL_PIXEL_PACK_BUFFER, meter_bytes, nullptr, GL_STREAM_READ);
    glReadPixels(0, 0, meter_points.width, meter_points.height, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    fence_.emplace();
}

std::vector<float> LightMeter::finish() {
    const float exposure = std::exchange(exposure_, std::nullopt).value();
    Image image{.width = meter_points.width * meter_points.height, .height = 1};
    image.pixels.resize(meter_bytes);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, bytes_);
    glGetBufferSubData(GL_PIXEL_PACK_BUFFER, 0, meter_bytes, image.pixels.data());
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);

    std::vector<float> stops;
    for (int x = 0; x < image.width && exposure > 0; ++x) {
        const Vec4 texel = linear_texel(image, x, 0);
        if (texel.a == 0) continue; // The sky, or an unlit surface.
        // A multisampled mask writes its coverage into alpha, and edges mix that in. The colour shows when alpha is
        // too high, and then stands in for it.
        constexpr float darkest_shown = 1e-3f;
        constexpr float shoulder = 0.6f; // Brighter colours hide how much light there is.
        const float by_alpha = darkest_stop + texel.a * stops_of_range;
        const float by_color = std::log2(std::max(luminance(texel), darkest_shown) / exposure);
        const float leeway = std::max({texel.r, texel.g, texel.b}) < shoulder ? 2 : 10;
        stops.push_back(by_alpha <= by_color + leeway && texel.a < 1 ? by_alpha : by_color);
    }
    return stops;
}
} // namespace amble::gpu
