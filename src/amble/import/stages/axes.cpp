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

// `parent_middle` is where the new zero of the node's parent is.
void convert_channel_axes(AnimationChannel& channel, const DMat3& axes, double scale, const DVec3& parent_middle) {
    using Property = AnimationChannel::Property;
    if (channel.property == Property::translation)
        return transform_translations(channel, {axes * scale, -parent_middle});
    if (channel.property == Property::weights) return;
    for (std::size_t i = 0; i < channel.values.size(); i += channel.width) {
        double* xyz = &channel.values[i];
        const DVec3 given(xyz[0], xyz[1], xyz[2]);
        const Transform converted = in_axes({.rotation = {0, given}, .scale = given}, axes, scale);
        for (int axis = 0; axis < 3; ++axis)
            xyz[axis] = channel.property == Property::scale ? converted.scale[axis] : converted.rotation[axis];
    }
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
        node.pivot -= middle_of(node);
        warn_if_coarse(job, glm::length(shift));
    }
    change_node_spaces(draft, [&](int node) { return Affine{axes * scale, draft.nodes[node].pivot}; });
    for (AnimationClip& clip : draft.clips) {
        for (AnimationChannel& channel : clip.channels) {
            const int parent = draft.nodes[channel.node].parent;
            convert_channel_axes(channel, axes, scale, parent < 0 ? DVec3(0) : middle_of(draft.nodes[parent]));
        }
    }
}

void choose_origin(Draft& draft) {
    const DBounds bounds = bounds_of(draft);
    if (draft.origin != DVec3(0) || !lies_far_away(bounds)) return;
    draft.origin = glm::round(bounds.center());
    for (DraftNode& node : draft.nodes)
        if (node.parent < 0) node.transform.position -= draft.origin;
    for (AnimationClip& clip : draft.clips)
        for (AnimationChannel& channel : clip.channels)
            if (channel.property == AnimationChannel::Property::translation && draft.nodes[channel.node].parent < 0)
                transform_translations(channel, {.offset = -draft.origin});
}
} // namespace amble::importing
