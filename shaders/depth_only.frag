#include "base_color.glsl"
#ifdef CREASES
#include "depth.glsl"
#include "facing.glsl"

out vec4 packed_normal;
#elif defined(PLAN)
in float above_cut;
#endif
#ifdef FLATTEN
in float map_depth;
#endif

void main() {
#ifdef FLATTEN
    const float offset = 3.0 / 65536.0; // The polygon offset of shadows.cpp, which a written depth does not get.
    gl_FragDepth = clamp(map_depth + offset, 0.0, 1.0);
#endif
#ifdef CREASES
    packed_normal = vec4(facing_normal() * 0.5 + 0.5, 1.0);
    write_depth();
#endif
#ifdef MASK
    if (read_base_color().a < alpha_cutoff) discard;
#endif
#if defined(PLAN) && !defined(CREASES)
    if (above_cut > 0.0) discard;
#endif
}
