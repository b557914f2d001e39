#include "base_color.glsl"
#include "depth.glsl"

void main() {
#ifdef MASK
    if (read_base_color().a < alpha_cutoff) discard;
#endif
#ifdef CREASES
    write_depth();
#endif
}
