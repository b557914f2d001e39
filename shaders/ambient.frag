#include "frame.glsl"
#include "cube.glsl"
#include "probes.glsl"

// Here they hold the noisy creases with their distances, and the normals.
uniform sampler2D ambient_map;
uniform sampler2D ambient_lean_map;

layout(location = 0) out vec4 light_and_distance;
layout(location = 1) out vec4 lean_and_sky;
layout(location = 2) out vec2 openness_and_uncovered;

// The mean of a 4 by 4 tile, leaving out what is at another distance.
float smooth_creases(ivec2 pixel, float distance) {
    ivec2 last = textureSize(ambient_map, 0) - 1;
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 16; ++i) {
        vec2 other = texelFetch(ambient_map, clamp(pixel + ivec2(i & 3, i >> 2) - 2, ivec2(0), last), 0).rg;
        sum += vec2(other.r, 1.0) * max(1.0 - abs(other.g - distance) / (0.08 * distance), 0.0);
    }
    return sum.x / sum.y;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float distance = texelFetch(ambient_map, pixel, 0).g;
    vec2 screen = gl_FragCoord.xy / vec2(textureSize(ambient_map, 0)) * 2.0 - 1.0;
    vec3 position = view_axes * vec3(screen * half_view, -1.0) * distance;
    Ambient found = probe_light(position, normalize(texelFetch(ambient_lean_map, pixel, 0).xyz * 2.0 - 1.0));

    // The exposure brings the light within the range of a half float.
    light_and_distance = vec4(min(found.light * exposure, 6e4), distance);
    lean_and_sky = vec4(found.lean * 0.5 + 0.5, found.sky_share);
    openness_and_uncovered = vec2(smooth_creases(pixel, distance), found.uncovered);
}
