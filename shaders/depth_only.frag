#include "base_color.glsl"
#ifdef CREASES
#include "depth.glsl"
#include "facing.glsl"

out vec4 packed_normal;
#elif defined(PLAN)
in float above_cut;
#endif

void main() {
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
