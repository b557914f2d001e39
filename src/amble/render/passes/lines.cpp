#include "amble/render/passes/pass.hpp"

namespace amble::gpu {
void draw_lines(const Pass& pass) {
    constexpr float depth_lift = 0.02f; // Of its distance: enough for a wide line to clear the floor that it lies on.
    constexpr GLuint attributes = 3;    // As in line.vert.
    const Frame& frame = pass.frame;
    if (frame.lines.empty()) return;

    std::vector<std::array<Vec4, attributes>> records;
    records.reserve(frame.lines.size());
    for (const DebugLine& line : frame.lines) {
        records.push_back({Vec4(line.from - frame.view.eye, line.width),
                           Vec4(line.to - frame.view.eye, line.on_top ? 1 : 0), line.color});
    }
    const VertexArray vertex_array;
    const Buffer buffer;
    glBindVertexArray(vertex_array);
    fill(GL_ARRAY_BUFFER, buffer, records, GL_STREAM_DRAW);
    point_at_instances(0, attributes, 0);

    const Blending blending;
    glUniform1f(pass.programs.use("line.vert", "line.frag").uniform("depth_lift"), depth_lift);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(records.size()));
    ++pass.stats.draw_calls;
}
} // namespace amble::gpu
