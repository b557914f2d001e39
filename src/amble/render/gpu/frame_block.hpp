#pragma once
#include <array>

#include <glm/mat3x4.hpp>

#include "amble/render/frame.hpp"
#include "amble/render/preset.hpp"

namespace amble::gpu {
/// Laid out as in frame.glsl, which explains it.
struct FrameBlock {
    struct Cascade {
        Vec3 center;
        float layer;
    };
    struct Lamp {
        Vec3 position;
        float inverse_range;
        Vec3 color;
        float cone_scale;
        Vec3 direction;
        float cone_offset;
    };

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
    float ambient;
    Vec3 horizon_color;
    float haze_distance;
    Vec3 ground_color;
    int lamp_count;
    std::array<Cascade, Preset::most_cascades> cascades;
    std::array<Lamp, Preset::most_lamps> lamps;
};

struct Sun {
    DMat3 axes; ///< The third points to the sun.
    Vec3 color;
};

[[nodiscard]] Sun sun_of(const Frame& frame);

/// In view or not, so that turning round needs no other shaders.
[[nodiscard]] bool has_lamps(const Frame& frame);

/// All but the shadows, which the shadow pass fills in. Of more than `most_lamps`, it keeps those that matter most.
[[nodiscard]] FrameBlock block_for(const Frame& frame, PictureSize size, const Sun& sun, int most_lamps);
} // namespace amble::gpu
