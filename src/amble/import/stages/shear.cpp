#include "amble/import/stages/stages.hpp"
#include "amble/model/limits.hpp"
#include "amble/model/statistics.hpp"
#include "amble/support/text.hpp"

namespace amble::importing {
namespace {
void shear_clips(ImportJob& job, Draft& draft) {
    for (AnimationClip& clip : draft.clips) {
        for (AnimationChannel& channel : clip.channels) {
            const DraftNode& node = draft.nodes[channel.node];
            if (node.parent < 0 || draft.nodes[node.parent].shear == DMat3(1)) continue;
            if (channel.property == AnimationChannel::Property::translation)
                transform_translations(channel, {draft.nodes[node.parent].shear});
            else if (channel.property != AnimationChannel::Property::weights)
                job.warn("object " + quote(node.name) +
                         " has a sheared parent, so it turns and scales only roughly as animated");
        }
    }
}
} // namespace

void remove_shear(ImportJob& job, Draft& draft) {
    const DMat3 none(1);
    std::size_t copied_triangles = 0;
    for (DraftNode& node : draft.nodes) {
        if (node.parent >= 0 && draft.nodes[node.parent].shear != none)
            node.set_matrix(Affine{draft.nodes[node.parent].shear} * node.matrix());
        if (node.mesh_index < 0 || node.shear == none) continue;
        copied_triangles += triangle_count(draft.meshes[node.mesh_index]);
        job.check_limit(copied_triangles, limits::triangles, "triangles");
        MeshData sheared = draft.meshes[node.mesh_index];
        transform_mesh(sheared, {node.shear});
        node.mesh_index = static_cast<int>(draft.meshes.size());
        draft.meshes.push_back(std::move(sheared));
    }
    change_node_spaces(draft, [&](int node) { return Affine{draft.nodes[node].shear}; });
    shear_clips(job, draft);
    for (DraftNode& node : draft.nodes) {
        node.aim = node.shear * node.aim;
        node.shear = none;
    }
}
} // namespace amble::importing
