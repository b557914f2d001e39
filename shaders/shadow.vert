#include "instance.glsl"

uniform mat4 center_to_map; // To -1..1 on all three axes.

void main() {
    gl_Position = center_to_map * vec4(place_vertex(), 1.0);
#ifndef OWN_DEPTH
    gl_Position.z = gl_Position.z * 0.5 + 0.5;
#endif
}
