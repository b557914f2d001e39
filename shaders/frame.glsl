// What every pass knows about the frame; FrameBlock in frame_block.hpp is its twin.
// A software renderer pays for each number that a fragment reads from here, so the low preset reads few.
// Positions are relative to the eye, along the world's axes. Colours are linear.
const int most_cascades = 4;
const int most_grids = 4;

struct Cascade {
    vec3 center; // In the sun's axes, and in half widths of the map.
    float layer;
};

struct ProbeGrid {
    vec3 corner;
    float spacing;
    vec3 low; // The box in which it is used.
    vec3 high;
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
    float flat_ambient; // It stands in where there are no probes.
    vec3 horizon_color;
    float haze_distance;
    vec3 ground_color;
    float least_ambient;
    vec4 lamp_face;       // A shadow face's size in its texture, the share of that from its middle to its rim, and a texel.
    float sky_reflection; // Scales the sky that surfaces reflect.
    float sky_scale;      // Scales the sky that is seen, and the haze.
    int probe_grid_count;
    Cascade cascades[most_cascades];
    ProbeGrid probe_grids[most_grids];
};

vec3 towards_eye(vec3 position) {
#ifdef PLAN
    return view_axes[2];
#else
    return normalize(-position);
#endif
}
