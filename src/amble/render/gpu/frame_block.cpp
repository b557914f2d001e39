#include "amble/render/gpu/frame_block.hpp"

#include <algorithm>

namespace amble::gpu {
DMat3 axes_of(const light::Sun& sun) {
    const DVec3 level = unit_or_zero(glm::cross(upward(1), sun.direction));
    const DVec3 right = level == DVec3{0} ? DVec3{1, 0, 0} : level;
    return {right, glm::cross(sun.direction, right), sun.direction};
}

FrameBlock block_for(const Frame& frame, PictureSize size, const light::Lighting& lighting,
                     const light::Exposure& exposure) {
    constexpr double grid_period = 10; // Metres after which the grid repeats.
    const View& view = frame.view;
    const Environment& sky = lighting.sky;
    const float ambient = sky.ambient * frame.shelter;
    // A plan is a drawing, and must be read at night too.
    const float fill = view.plan ? std::max(exposure.fill, 0.6f) : exposure.fill;
    return {.view_projection = view_projection(view, size),
            .view_axes = glm::mat3x4(Mat3(glm::mat3_cast(view.rotation))),
            .sun_axes = glm::mat3x4(Mat3(axes_of(lighting.sun))),
            .viewport = {size.width, size.height},
            .half_view = half_extent(view, size),
            .grid_offset = glm::mod(view.eye, grid_period),
            .sun_color = lighting.sun.color,
            .exposure = exposure.scale,
            .zenith_color = sky.zenith_color,
            .flat_ambient = sky.metering == Metering::version_1 ? 0 : ambient * lighting.daylight,
            .horizon_color = sky.horizon_color,
            .haze_distance = sky.haze_distance,
            .ground_color = sky.ground_color,
            .least_ambient = exposure.scale > 0 ? ambient * fill / exposure.scale : 0,
            .sky_reflection = sky.ambient,
            .sky_scale = exposure.sky_scale};
}
} // namespace amble::gpu
