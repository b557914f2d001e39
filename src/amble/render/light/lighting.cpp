#include "amble/render/light/lighting.hpp"

#include <algorithm>
#include <numbers>

#include "amble/geometry/angles.hpp"
#include "amble/model/color.hpp"

namespace amble::light {
namespace {
// On the scale of version 1 level files, stronger lights than these are exposed down to them.
constexpr float brightest_old_sun = 4;
constexpr float brightest_old_lamp = 60;

constexpr float brightest_light = 1e12f; // Far above any real light, and far below where floats overflow.

bool is_lamp(const LightData& light) {
    return light.kind != LightKind::sun && light.intensity > 0;
}

/// `old_scale` is for a light with no unit.
Vec3 color_of(const LightData& light, float old_scale) {
    const float strength = light.intensity * (light.unit > 0 ? light.unit / lumens_per_watt : old_scale);
    return light.color * std::min(strength, brightest_light) / std::numbers::pi_v<float>;
}

DVec3 shining_direction(const PlacedLight& light) {
    return unit_or_zero(-light.placement.linear[2]);
}

Lamp lamp_of(const PlacedLight& placed, float old_scale) {
    constexpr float faintest = 5e-4f;    // Where a lamp with no range ends: under a byte's step, at an exposure of 1.
    constexpr float shortest_reach = 20; // Metres. A dim lamp is seen at a higher exposure.
    const LightData& light = placed.light;
    Lamp lamp{.position = placed.placement.offset,
              .color = color_of(light, old_scale),
              .has_range = light.range > 0,
              .direction = shining_direction(placed)};
    lamp.reach = lamp.has_range ? light.range : std::max(std::sqrt(luminance(lamp.color) / faintest), shortest_reach);
    if (light.kind == LightKind::spot) {
        constexpr double sharpest_edge = 0.001; // In cosines, as glTF has it.
        const double outer = sine_cosine(light.outer_angle).cosine;
        const double scale = 1 / std::max(sine_cosine(light.inner_angle).cosine - outer, sharpest_edge);
        lamp.cone_scale = static_cast<float>(scale);
        lamp.cone_offset = static_cast<float>(-outer * scale);
    }
    return lamp;
}

bool has_default_colors(const Environment& sky) {
    const Environment plain;
    return sky.zenith_color == plain.zenith_color && sky.horizon_color == plain.horizon_color &&
           sky.ground_color == plain.ground_color;
}

/// Dims the sky with the sun, warms its horizon when the sun is low, and makes it bluer by moonlight.
void follow_sun(Lighting& lighting) {
    constexpr Vec3 sunset_tint{1.35f, 0.88f, 0.55f};
    constexpr Vec3 moonlight_tint{0.7f, 0.95f, 1.5f};
    Environment& sky = lighting.sky;
    const auto height = static_cast<float>(lighting.sun.direction.y);
    const float strength = luminance(lighting.sun.color) / luminance(Environment{}.sun_color);
    lighting.daylight = strength * std::lerp(0.05f, 1.0f, glm::smoothstep(-0.25f, 0.2f, height));
    const float day = glm::smoothstep(0.01f, 0.1f, strength);
    const Vec3 tint = glm::mix(moonlight_tint, Vec3(1), day) * lighting.daylight;
    sky.zenith_color *= tint;
    sky.ground_color *= tint;
    sky.horizon_color *= tint * glm::mix(Vec3(1), sunset_tint, day * (1 - glm::smoothstep(0.0f, 0.3f, height)));
}
} // namespace

float Lamp::falloff(const Vec3& offset) const {
    constexpr float bulb_area = 0.02f; // Square metres; it keeps the light finite at the lamp.
    const float distance_squared = std::max(length_squared(offset), 1e-8f);
    const float spent = distance_squared / (reach * reach);
    if (spent >= 1) return 0;
    const float aim = glm::dot(offset, direction) / std::sqrt(distance_squared);
    const float cone = std::clamp(aim * cone_scale + cone_offset, 0.0f, 1.0f);
    return (1 - spent * spent) * cone * cone / (distance_squared + bulb_area);
}

float Lighting::daytime() const {
    return glm::smoothstep(0.01f, 0.1f, std::max(luminance(sun.color), luminance(sky.horizon_color)));
}

Lighting lighting_of(const Frame& frame) {
    Lighting lighting{.sun = {frame.environment.to_sun, frame.environment.sun_color}, .sky = frame.environment};
    float brightest = brightest_old_lamp;
    std::size_t with_no_unit = 0;
    for (const auto& [light, placement] : frame.lights) {
        if (light.unit > 0) continue;
        ++with_no_unit;
        if (is_lamp(light)) brightest = std::max(brightest, light.intensity);
    }
    if (with_no_unit > 0 && with_no_unit == frame.lights.size()) lighting.sky.metering = Metering::version_1;

    std::vector<Sun>& suns = lighting.other_suns;
    for (const PlacedLight& placed : frame.lights) {
        const LightData& light = placed.light;
        if (!(light.intensity > 0) || !is_finite(placed.placement.offset)) continue;
        lighting.has_lights = true;
        if (is_lamp(light))
            lighting.lamps.push_back(lamp_of(placed, brightest_old_lamp / brightest));
        else
            suns.push_back(
                {-shining_direction(placed), color_of(light, std::min(brightest_old_sun / light.intensity, 1.0f))});
    }

    const bool is_physical = lighting.sky.metering != Metering::version_1;
    const bool has_sun = !suns.empty();
    if (has_sun) {
        const auto strongest = std::ranges::max_element(suns, {}, [](const Sun& sun) { return luminance(sun.color); });
        lighting.sun = *strongest;
        suns.erase(strongest);
    }
    if (!is_physical) suns.clear();
    lighting.sun.direction = unit_or_zero(lighting.sun.direction);
    if (lighting.sun.direction == DVec3(0)) lighting.sun.direction = upward(1);
    if (has_sun && is_physical && has_default_colors(lighting.sky)) follow_sun(lighting);
    return lighting;
}

bool has_lamps(const Frame& frame) {
    return std::ranges::any_of(frame.lights, is_lamp, &PlacedLight::light);
}

Vec3 sky_light(const Environment& sky, const Vec3& direction) {
    constexpr float cloud_share = 0.35f;
    float low = 1 - std::abs(direction.y);
    low *= low;
    if (direction.y <= 0) return glm::mix(sky.ground_color, sky.horizon_color, low * low * low) * sky.ambient;
    const Vec3 clear = glm::mix(sky.zenith_color, sky.horizon_color, low * low);
    return glm::mix(clear, Vec3(luminance(sky.horizon_color)), cloud_share) * sky.ambient;
}

void LampSpacing::shorten(std::span<Lamp> lamps, int most_overlapping) {
    if (std::ssize(lamps) <= most_overlapping) return;
    const auto has_stayed = [](const Lamp& lamp, const DVec3& before) {
        constexpr double slack = 2; // Metres.
        return glm::distance(lamp.position, before) < slack;
    };
    if (neighbours_ != most_overlapping || !std::ranges::equal(lamps, positions_, has_stayed)) {
        neighbours_ = most_overlapping;
        measure(lamps);
    }

    // However crowded they are, as on a chandelier, lamps light a room and reach as far as they are bright.
    const float across_a_room = 1.6f * std::sqrt(static_cast<float>(most_overlapping));
    const float still_bright = 0.5f / static_cast<float>(most_overlapping);
    for (std::size_t i = 0; i < lamps.size(); ++i) {
        Lamp& lamp = lamps[i];
        const float needed = std::max({distances_[i], across_a_room, std::sqrt(luminance(lamp.color) / still_bright)});
        if (!lamp.has_range) lamp.reach = std::min(lamp.reach, needed);
    }
}

void LampSpacing::measure(std::span<const Lamp> lamps) {
    // Of very many lamps, an even sample gives much the same distances in linear time.
    constexpr std::size_t most_compared = 512;
    const std::size_t stride = (lamps.size() + most_compared - 1) / most_compared;
    const auto rank = static_cast<std::ptrdiff_t>((neighbours_ + stride - 1) / stride);
    positions_.clear();
    distances_.clear();
    std::vector<double> squares;
    for (const Lamp& lamp : lamps) {
        squares.clear();
        for (std::size_t i = 0; i < lamps.size(); i += stride)
            squares.push_back(length_squared(lamps[i].position - lamp.position));
        std::ranges::nth_element(squares, squares.begin() + rank);
        positions_.push_back(lamp.position);
        distances_.push_back(static_cast<float>(std::sqrt(squares[rank])));
    }
}
} // namespace amble::light
