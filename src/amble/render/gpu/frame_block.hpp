#pragma once
#include <array>

#include <glm/mat3x4.hpp>

#include "amble/render/light/exposure.hpp"
#include "amble/render/preset.hpp"

namespace amble::gpu {
/// Laid out as in frame.glsl, which explains it.
struct FrameBlock {
    struct Cascade {
        Vec3 center;
        float layer;
    };
    struct Grid {
        Vec3 corner;
        float spacing;
        Vec4 low;
        Vec4 high;
    };
    static constexpr int most_grids = 4;

    glm::mat4 view_projection;
    glm::mat3x4 view_axes;
    glm::mat3x4 sun_axes;
    Vec2 viewport;
    Vec2 half_view;
    Vec3 grid_offset;
    float shadow_scale;
    Vec3 sun_color;
    float exposure;
    Vec3 zenith_color;
    float flat_ambient;
    Vec3 horizon_color;
    float haze_distance;
    Vec3 ground_color;
    float least_ambient;
    Vec4 lamp_face;
    float sky_reflection;
    float sky_scale;
    int grid_count;
    int padding;
    std::array<Cascade, Preset::most_cascades> cascades;
    std::array<Grid, most_grids> grids;
};

/// The third points to the sun.
[[nodiscard]] DMat3 axes_of(const light::Sun& sun);

/// All but the shadows and the probes, which their own passes fill in.
[[nodiscard]] FrameBlock block_for(const Frame& frame, PictureSize size, const light::Lighting& lighting,
                                   const light::Exposure& exposure);
} // namespace amble::gpu
