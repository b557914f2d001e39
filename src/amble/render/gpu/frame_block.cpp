#include "amble/render/gpu/frame_block.hpp"

#include <algorithm>
#include <numbers>

#include "amble/geometry/angles.hpp"

namespace amble::gpu {
namespace {
// Exporters disagree about light units by a factor of hundreds, so a scene whose lights are stronger than these is
// exposed down to them, as a camera would.
constexpr float brightest_sun = 4;      // Lux; a white wall that faces it is just past the tone curve's shoulder.
constexpr float brightest_lamp = 60;    // Candela; it lights a wall 4 m away as that sun does.
constexpr float faintest_light = 0.01f; // Lux; where a lamp with no range of its own is cut off.
constexpr double grid_period = 10;      // Metres after which the grid repeats.

bool is_lamp(const LightData& light) {
    return light.kind != LightKind::sun && light.intensity > 0;
}

DVec3 shining_direction(const PlacedLight& light) {
    return unit_or_zero(-light.placement.linear[2]);
}

FrameBlock::Lamp lamp_of(const PlacedLight& placed, float exposure, const DVec3& eye) {
    const LightData& light = placed.light;
    const float intensity = light.intensity * exposure;
    FrameBlock::Lamp lamp{.position = placed.placement.offset - eye,
                          .inverse_range = light.range > 0 ? 1 / light.range : std::sqrt(faintest_light / intensity),
                          .color = light.color * intensity,
                          .direction = shining_direction(placed),
                          .cone_offset = 1};
    if (light.kind == LightKind::spot) {
        constexpr double sharpest_edge = 0.001; // In cosines, as glTF has it.
        const double outer = sine_cosine(light.outer_angle).cosine;
        const double scale = 1 / std::max(sine_cosine(light.inner_angle).cosine - outer, sharpest_edge);
        lamp.cone_scale = static_cast<float>(scale);
        lamp.cone_offset = static_cast<float>(-outer * scale);
    }
    return lamp;
}

std::vector<FrameBlock::Lamp> lamps_in_view(const Frame& frame, PictureSize size) {
    float brightest = brightest_lamp;
    for (const PlacedLight& placed : frame.lights) {
        if (is_lamp(placed.light)) brightest = std::max(brightest, placed.light.intensity);
    }

    const Frustum frustum = frustum_of(frame.view, size);
    std::vector<FrameBlock::Lamp> lamps;
    for (const PlacedLight& placed : frame.lights) {
        if (!is_lamp(placed.light)) continue;
        const FrameBlock::Lamp lamp = lamp_of(placed, brightest_lamp / brightest, frame.view.eye);
        const DVec3& center = placed.placement.offset;
        if (frustum.may_overlap(DBounds{center, center}.grown(1 / lamp.inverse_range))) lamps.push_back(lamp);
    }
    std::ranges::stable_sort(lamps, std::greater{}, [](const FrameBlock::Lamp& lamp) {
        return glm::length(lamp.color) / (1 + length_squared(lamp.position));
    });
    return lamps;
}
} // namespace

bool has_lamps(const Frame& frame) {
    return std::ranges::any_of(frame.lights, is_lamp, &PlacedLight::light);
}

Sun sun_of(const Frame& frame) {
    DVec3 to_sun = unit_or_zero(frame.environment.to_sun);
    Vec3 color = frame.environment.sun_color;
    float strongest = 0;
    for (const PlacedLight& placed : frame.lights) {
        if (placed.light.kind != LightKind::sun || placed.light.intensity <= strongest) continue;
        strongest = placed.light.intensity;
        to_sun = -shining_direction(placed);
        color = placed.light.color * std::min(strongest, brightest_sun) / std::numbers::pi_v<float>;
    }
    if (to_sun == DVec3{0}) to_sun = upward(1);
    const DVec3 level = unit_or_zero(glm::cross(upward(1), to_sun));
    const DVec3 right = level == DVec3{0} ? DVec3{1, 0, 0} : level;
    return {{right, glm::cross(to_sun, right), to_sun}, color};
}

FrameBlock block_for(const Frame& frame, PictureSize size, const Sun& sun, int most_lamps) {
    const View& view = frame.view;
    const Environment& environment = frame.environment;
    FrameBlock block{.view_projection = view_projection(view, size),
                     .view_axes = glm::mat3x4(Mat3(glm::mat3_cast(view.rotation))),
                     .sun_axes = glm::mat3x4(Mat3(sun.axes)),
                     .viewport = {size.width, size.height},
                     .half_view = half_extent(view, size),
                     .grid_offset = glm::mod(view.eye, grid_period),
                     .sun_color = sun.color,
                     .exposure = environment.exposure,
                     .zenith_color = environment.zenith_color,
                     .ambient = environment.ambient,
                     .horizon_color = environment.horizon_color,
                     .haze_distance = environment.haze_distance,
                     .ground_color = environment.ground_color};
    const std::vector<FrameBlock::Lamp> lamps = lamps_in_view(frame, size);
    block.lamp_count = std::min(static_cast<int>(lamps.size()), most_lamps);
    std::copy_n(lamps.begin(), block.lamp_count, block.lamps.begin());
    return block;
}
} // namespace amble::gpu
