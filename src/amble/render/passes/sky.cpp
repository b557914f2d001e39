#include "amble/render/passes/pass.hpp"

namespace amble::gpu {
void draw_sky(const Pass& pass) {
    glDepthFunc(GL_GEQUAL);
    fill_picture(pass, "sky.frag");
    glDepthFunc(GL_GREATER);
}
} // namespace amble::gpu
