// What every pass knows about the frame; FrameBlock in frame_block.hpp is its twin.
// A software renderer pays for each number that a fragment reads from here, so the low preset reads few.
// Positions are relative to the eye, along the world's axes. Colours are linear.
const int most_cascades = 4;
const int most_lamps = 32;

struct Cascade {
    vec3 center; // In the sun's axes, and in half widths of the map.
    float layer;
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
    float shadow_scale; // From metres to the units of SHADOW_REACH.
    vec3 sun_color;
    float exposure;
    vec3 zenith_color;
    float ambient;
    vec3 horizon_color;
    float haze_distance;
    vec3 ground_color;
    int lamp_count;
    Cascade cascades[most_cascades];
    Lamp lamps[most_lamps];
};

vec3 towards_eye(vec3 position) {
#ifdef PLAN
    return view_axes[2];
#else
    return normalize(-position);
#endif
}
