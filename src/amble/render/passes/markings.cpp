#include "amble/geometry/angles.hpp"
#include "amble/render/passes/pass.hpp"

namespace amble::gpu {
namespace {
struct Marking {
    Features features = 0;
    float depth_lift = 0; ///< The share of its distance by which it comes forward, to win over the surface under it.
    float limit = 0;      ///< See marking.frag.
};

void draw_marking(const Pass& pass, std::span<const DrawBatch> batches, const Marking& marking) {
    if (batches.empty()) return;
    const Blending blending;
    const Program& program = pass.programs.use("mesh.vert", "marking.frag", feature::marking | marking.features);
    glUniform1f(program.uniform("depth_lift"), marking.depth_lift);
    glUniform1f(program.uniform("marking_limit"), marking.limit);
    // Colliders that are not drawn must hide each other, or their paint would add up.
    glDepthMask(marking.features == feature::slopes ? GL_TRUE : GL_FALSE);
    pass.materials.bind(*batches.front().primitive->material, 0); // The shader declares one, so one must be there.
    for (const DrawBatch& batch : batches) pass.list.draw(batch);
}

bool is_one_sided(const GpuPrimitive& primitive) {
    return !primitive.material->source->double_sided && (primitive.features & (feature::mask | feature::blend)) == 0;
}
} // namespace

void draw_near_backs(const Pass& pass, const MeshSet& meshes) {
    constexpr float reach = 1.5f; // Metres: a third of a second's warning at a walk.
    const View& view = pass.frame.view;
    if (view.plan) return;
    Frustum close = pass.visible;
    const DVec3 backward = view.rotation * DVec3{0, 0, 1};
    close.sides.back() = {backward, glm::dot(backward, view.eye) - reach};

    const Enabled culling(GL_CULL_FACE);
    glCullFace(GL_FRONT);
    // Pushed back, so that of two faces that stand back to back only the front shows.
    draw_marking(pass, pass.list.build(meshes, {view.eye, close, is_one_sided}), {feature::backs, -0.005f, reach});
    glCullFace(GL_BACK);
}

void draw_markings(const Pass& pass) {
    const Frame& frame = pass.frame;
    const Selection selection{frame.view.eye, pass.visible};
    constexpr float rounding = 1e-5f; // So that a slope of exactly the limit is of one colour.
    const auto steepest = static_cast<float>(sine_cosine(frame.max_slope).cosine) - rounding;
    draw_marking(pass, pass.list.build(frame.slopes, selection), {feature::slopes, 0.001f, steepest});

    if (frame.wireframes.empty() || !driver_features().wireframes) return;
    set_wireframe(true);
    draw_marking(pass, pass.list.build(frame.wireframes, selection), {.depth_lift = 0.01f});
    set_wireframe(false);
}
} // namespace amble::gpu
