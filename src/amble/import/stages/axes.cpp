#include "amble/import/stages/stages.hpp"

namespace amble::importing {
namespace {
const DMat3 z_up_to_y_up({1, 0, 0}, {0, 0, -1}, {0, 1, 0});

// The same transform in the new axes. As they only swap and flip, no rounding enters but the scale's.
Transform in_axes(const Transform& transform, const DMat3& axes, double scale) {
    const DQuat& turn = transform.rotation;
    const DMat3 swaps(glm::abs(axes[0]), glm::abs(axes[1]), glm::abs(axes[2]));
    return {.position = axes * transform.position * scale,
            .rotation = {turn.w, axes * DVec3(turn.x, turn.y, turn.z) * glm::determinant(axes)},
            .scale = swaps * transform.scale};
}

// Returns where the mesh's new zero is.
DVec3 convert_mesh_axes(MeshData& mesh, const DMat3& linear) {
    mesh.bounds = bounds_of(mesh);
    if (mesh.bounds.empty()) return DVec3(0);
    const DBounds bounds = Affine{linear} * DBounds{mesh.bounds.min, mesh.bounds.max};
    const DVec3 middle = lies_far_away(bounds) ? glm::round(bounds.center()) : DVec3(0);
    if (const Affine change{linear, -middle}; change != Affine{}) {
        transform_mesh(mesh, change);
        mesh.bounds = bounds_of(mesh);
    }
    return middle;
}

void warn_if_coarse(ImportJob& job, double metres_from_zero) {
    constexpr double noticeable_step = 0.01; // Metres.
    if (metres_from_zero * std::numeric_limits<float>::epsilon() > noticeable_step)
        job.warn("some vertices are so far from their origin that 32-bit floats have rounded them by centimetres or "
                 "more; export as OBJ, or as glTF with the offset on a node");
}
} // namespace

void convert_axes(ImportJob& job, Draft& draft) {
    const DMat3 axes = job.options.up == UpAxis::z ? z_up_to_y_up * draft.axes : draft.axes;
    const double scale = draft.unit * job.options.scale;
    std::vector<DVec3> middles;
    middles.reserve(draft.meshes.size());
    for (MeshData& mesh : draft.meshes) middles.push_back(convert_mesh_axes(mesh, axes * scale));
    const auto middle_of = [&](const DraftNode& node) {
        return node.mesh_index < 0 ? DVec3(0) : middles[node.mesh_index];
    };

    draft.origin = axes * draft.origin * scale;
    for (DraftNode& node : draft.nodes) {
        node.transform = in_axes(node.transform, axes, scale);
        node.aim = axes * node.aim;
        if (node.light) node.light->range *= static_cast<float>(scale);
        const DVec3 shift = to_affine(node.transform).linear * middle_of(node);
        node.transform.position += shift;
        if (node.parent >= 0) node.transform.position -= middle_of(draft.nodes[node.parent]);
        warn_if_coarse(job, glm::length(shift));
    }
}

void choose_origin(Draft& draft) {
    const DBounds bounds = bounds_of(draft);
    if (draft.origin != DVec3(0) || !lies_far_away(bounds)) return;
    draft.origin = glm::round(bounds.center());
    for (DraftNode& node : draft.nodes)
        if (node.parent < 0) node.transform.position -= draft.origin;
}
} // namespace amble::importing
