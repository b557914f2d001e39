#include "frame.glsl"

// Core OpenGL promises no line wider than a pixel, so each is an instance of a strip of two triangles.
layout(location = 0) in vec4 start_and_width;
layout(location = 1) in vec4 end_and_on_top;
layout(location = 2) in vec4 line_color;

uniform float depth_lift;

out vec4 color;
out float clip_depth;

// `point`, moved along the line to the near plane if it is behind it.
vec4 in_front(vec4 point, vec4 other) {
    float ahead = point.w - point.z;
    float other_ahead = other.w - other.z;
    return ahead < 0.0 && other_ahead > 0.0 ? mix(point, other, ahead / (ahead - other_ahead)) : point;
}

void main() {
    vec4 whole_start = view_projection * vec4(start_and_width.xyz, 1.0);
    vec4 whole_end = view_projection * vec4(end_and_on_top.xyz, 1.0);
    vec4 start = in_front(whole_start, whole_end);
    vec4 end = in_front(whole_end, whole_start);

    vec2 along = (end.xy / end.w - start.xy / start.w) * viewport;
    along = dot(along, along) > 1e-8 ? normalize(along) : vec2(1.0, 0.0);
    vec2 corner = vec2(gl_VertexID >> 1, gl_VertexID & 1) * 2.0 - 1.0;
    gl_Position = corner.x < 0.0 ? start : end;
    bool behind = whole_start.w < whole_start.z && whole_end.w < whole_end.z;
    vec2 spread = along * corner.x + vec2(-along.y, along.x) * corner.y;
    gl_Position.xy += spread * start_and_width.w / viewport * gl_Position.w;

    float nearest = 0.9999 * gl_Position.w;
    gl_Position.z = end_and_on_top.w > 0.0 ? nearest : min(gl_Position.z * (1.0 + depth_lift), nearest);
    if (behind) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    clip_depth = gl_Position.z;
    color = line_color;
}
