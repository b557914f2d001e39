#include "frame.glsl"
#include "depth.glsl"
#include "grid.glsl"

uniform float marking_limit; // SLOPES: the cosine of the steepest walkable slope. BACKS: how far they show.

in vec3 position;
in vec3 normal;
in vec4 color;
out vec4 pixel;

void main() {
#if defined(SLOPES)
    const vec3 walkable = vec3(0.05, 0.60, 0.30);
    const vec3 too_steep = vec3(0.85, 0.16, 0.04);
    vec3 to_eye = towards_eye(position);
    vec3 facing = normalize(dot(normal, to_eye) < 0.0 ? -normal : normal);
    float shade = 0.55 + 0.45 * dot(facing, to_eye);
    pixel = vec4((facing.y >= marking_limit ? walkable : too_steep) * shade, 0.6);
#elif defined(BACKS)
    float nearness = clamp(1.0 - length(position) / marking_limit, 0.0, 1.0);
    float line = 1.0 - metre_grid(position * 4.0 + grid_offset * 3.0, normal); // In quarters of a metre.
    pixel = vec4(vec3(0.45), nearness * (0.12 + 1.5 * line));
#else
    pixel = color;
#endif
    write_depth();
}
