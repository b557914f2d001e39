#include "instance.glsl"

uniform mat4 center_to_map; // To -1..1 on all three axes.
uniform float cut_height;   // A plan leaves out what is higher.

out float above_cut;
#ifdef FLATTEN
out float map_depth;
#endif

void main() {
    vec3 position = place_vertex();
    above_cut = position.y - cut_height;
    gl_Position = center_to_map * vec4(position, 1.0);
#ifdef FLATTEN
    // Nothing is clipped by its depth, which the fragments clamp instead.
    map_depth = 0.5 * (gl_Position.z + 1.0);
    gl_Position.z = 0.5;
#elif !defined(OWN_DEPTH)
    gl_Position.z = 0.5 * (gl_Position.z + gl_Position.w);
#endif
}
