#include "amble/render/light/exposure.hpp"

#include <algorithm>
#include <numeric>

#include "amble/model/color.hpp"

namespace amble::light {
namespace {
// Between these two luminances the exposure is 1, so the picture is as bright as Blender shows it.
constexpr float dim_luminance = 0.16f;
constexpr float bright_luminance = 0.3f;
constexpr float sunny_luminance = 0.5f; // The upper one by day.

/// The share of a dim view's missing stops that is made up, so that darker places still look darker.
constexpr float compensation = 0.85f;

float adapted_scale(float seen, const Lighting& lighting) {
    const float brightest = std::lerp(bright_luminance, sunny_luminance, lighting.daytime());
    if (seen > brightest) return brightest / seen;
    // What only the night sky lights is shown darker than a room with lamps.
    const float sun = luminance(lighting.sun.color);
    const float lamplit = glm::smoothstep(1.0f, 6.0f, seen / (sun + luminance(lighting.sky.horizon_color) + 1e-9f));
    const float wanted = dim_luminance * std::lerp(0.38f, 1.0f, std::max(lighting.daytime(), 0.7f * lamplit));
    // Seven stops by day, and up to ten under a faint moon or none.
    const float limit = std::clamp(0.1f / std::max(sun, 1e-9f), 128.0f, 1024.0f);
    return std::clamp(std::pow(wanted / seen, compensation), 1.0f, limit);
}
} // namespace

void Adaptation::see(std::span<float> stops) {
    if (stops.empty()) return;
    // The darkest third and the brightest tenth are left out, so that neither a doorway nor a window decides.
    std::ranges::sort(stops);
    const std::span middle = stops.first(stops.size() - stops.size() / 10).subspan(stops.size() / 3);
    // A lit place among black ones is exposed for its light.
    constexpr float range = 5;
    const float floor = middle.back() - range;
    const float sum = std::accumulate(middle.begin(), middle.end(), 0.0f,
                                      [&](float so_far, float value) { return so_far + std::max(value, floor); });
    const bool is_first = !seen_;
    seen_ = sum / static_cast<float>(middle.size());
    if (is_first) settle();
}

void Adaptation::advance(double seconds) {
    if (!seen_) return;
    const double lag = *seen_ > adapted_ ? 0.4 : 0.9; // Seconds. Eyes adapt faster to light than to darkness.
    adapted_ = std::lerp(*seen_, adapted_, static_cast<float>(std::exp(-seconds / lag)));
}

Exposure Adaptation::exposure(const Lighting& lighting) const {
    const Environment& sky = lighting.sky;
    if (sky.metering == Metering::version_1) return {.scale = sky.exposure, .fill = sky.exposure};

    // A level with lights is lit by them. One without is a blockout or a scan, which must be read everywhere.
    const float least_fill = lighting.has_lights ? 0.06f : 0.2f;
    const float night_share = std::clamp(std::sqrt(lighting.daylight), 0.25f, 1.0f);
    if (sky.metering == Metering::fixed) return {.scale = sky.exposure, .fill = least_fill * night_share};

    const float seen = seen_ ? std::exp2(adapted_) : dim_luminance * std::max(lighting.daylight, 1e-6f);
    float scale = adapted_scale(seen, lighting);
    // Where even the highest exposure shows too little, the fill makes up the rest.
    const float readable = lighting.has_lights ? 0.04f : 0.08f;
    const float shortfall = std::max(1 - seen * scale / readable, 0.0f);
    // When it is nearly all that is seen, a high exposure would only make a glare of every crack.
    if (!lighting.has_lights) scale = std::pow(scale, 1 - glm::smoothstep(0.85f, 1.0f, shortfall) * lighting.daytime());

    constexpr float night_horizon = 0.03f; // The most luminance that adaptation raises it to.
    const float darkened = std::max(night_horizon / std::max(luminance(sky.horizon_color), 1e-9f), 1.0f) / scale;
    return {.scale = scale * sky.exposure,
            .fill = std::lerp(least_fill, 0.9f, shortfall * shortfall) * night_share * sky.exposure,
            .sky_scale = std::lerp(std::min(darkened, 1.0f), 1.0f, lighting.daytime())};
}
} // namespace amble::light
