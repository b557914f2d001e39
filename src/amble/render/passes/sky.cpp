#include "amble/render/passes/pass.hpp"

namespace amble::gpu {
void draw_sky(const Pass& pass) {
    const VertexArray no_attributes;
    glBindVertexArray(no_attributes);
    pass.programs.use("sky.vert", "sky.frag");
    glDepthFunc(GL_GEQUAL);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDepthFunc(GL_GREATER);
    ++pass.stats.draw_calls;
}
} // namespace amble::gpu
