#include "material.glsl"

void main() {
#ifdef MASK
    if (read_base_color().a < alpha_cutoff) discard;
#endif
}
