#include "frame.glsl"

uniform sampler2D ambient_map; // Here, the scene's depth.

out vec2 openness_and_distance;

ivec2 size;

// In the view's axes.
vec3 point_at(ivec2 pixel) {
    const float farthest = 5e4; // What a half float holds, as the distance is later kept.
    float near_plane = view_projection[3][2];
    float depth = texelFetch(ambient_map, clamp(pixel, ivec2(0), size - 1), 0).r;
    return vec3(((vec2(pixel) + 0.5) / vec2(size) * 2.0 - 1.0) * half_view, -1.0) * min(near_plane / depth, farthest);
}

// Of the steps to the two neighbours along `axis`, the one that is less likely to cross a silhouette.
vec3 along_surface(ivec2 pixel, vec3 point, ivec2 axis) {
    vec3 after = point_at(pixel + axis) - point;
    vec3 before = point - point_at(pixel - axis);
    bool at_start = any(lessThan(pixel - axis, ivec2(0)));
    bool at_end = any(greaterThanEqual(pixel + axis, size));
    return !at_end && (at_start || abs(after.z) < abs(before.z)) ? after : before;
}

void main() {
    const int taps = 12;
    const float reach = 1.4; // Metres.
    const float golden_angle = 2.3999632;

    size = textureSize(ambient_map, 0);
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 point = point_at(pixel);
    vec3 normal = normalize(cross(along_surface(pixel, point, ivec2(1, 0)), along_surface(pixel, point, ivec2(0, 1))));
    float reach_in_pixels = 0.5 * float(size.y) * min(reach / (-point.z * half_view.y), 0.5);

    // Each pixel of a 4 by 4 tile looks in other places, and the blur adds the tile up.
    float phase = (float((pixel.x & 3) + 4 * (pixel.y & 3)) + 0.5) / 16.0;
    float hidden = 0.0;
    for (int i = 0; i < taps; ++i) {
        float share = (float(i) + phase) / float(taps);
        float angle = golden_angle * (float(i) + 16.0 * float(taps) * phase);
        ivec2 other = pixel + ivec2(round(vec2(cos(angle), sin(angle)) * (1.5 + share * share * reach_in_pixels)));
        vec3 offset = point_at(clamp(other, ivec2(0), size - 1)) - point;
        float distance = max(length(offset), 1e-6);
        // Leaving out what is nearly in the plane keeps a smooth mesh from showing its facets.
        hidden += max(dot(normal, offset) / distance - 0.12, 0.0) * max(1.0 - distance / (1.5 * reach), 0.0);
    }
    openness_and_distance = vec2(1.0 / (1.0 + 4.0 * hidden / float(taps)), -point.z);
}
