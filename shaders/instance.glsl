#include "material.glsl"

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv0;
layout(location = 3) in vec2 vertex_uv1;
layout(location = 4) in vec4 vertex_color;
layout(location = 5) in mat3x4 instance_rows;
layout(location = 8) in vec4 instance_tint;
layout(location = 9) in vec3 instance_origin; // What the rows are relative to; the same for a whole draw call.

out vec4 uv_sets;
out vec2 base_uv;
out vec4 color;

// Passes the vertex's paint on, and returns where it is.
vec3 place_vertex() {
    uv_sets = vec4(vertex_uv0, vertex_uv1);
    base_uv = map_uv(0, uv_sets);
#ifdef MARKING
    color = instance_tint;
#else
    color = instance_tint * base_color * vertex_color;
#endif
    return vec4(vertex_position, 1.0) * instance_rows + instance_origin;
}
