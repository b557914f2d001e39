// What every pass knows about the frame; FrameBlock in frame_block.hpp is its twin.
// Positions are relative to the eye, along the world's axes. Colours are linear.
const int most_cascades = 4;
const int most_lamps = 32;

struct Cascade {
    vec3 center; // In the sun's axes.
    float layer;
    float reach; // From the eye, in metres.
    float half_width;
    float texel;
};

struct Lamp {
    vec3 position;
    float inverse_range;
    vec3 color;
    float cone_scale;
    vec3 direction;
    float cone_offset;
};

layout(std140) uniform FrameBlock {
    mat4 view_projection;
    mat3 view_axes;
    mat3 sun_axes; // The third points to the sun.
    vec2 viewport;
    vec2 half_view; // Half the picture's extent, one metre from the eye.
    vec3 grid_offset;
    float is_plan;
    vec3 sun_color;
    float exposure;
    vec3 zenith_color;
    float ambient;
    vec3 horizon_color;
    float haze_density;
    vec3 ground_color;
    int lamp_count;
    Cascade cascades[most_cascades];
    Lamp lamps[most_lamps];
};

vec3 towards_eye(vec3 position) {
    return normalize(mix(-position, view_axes[2], is_plan));
}
