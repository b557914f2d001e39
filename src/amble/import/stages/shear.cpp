#include "amble/import/stages/stages.hpp"
#include "amble/model/limits.hpp"
#include "amble/model/statistics.hpp"

namespace amble::importing {
void remove_shear(const ImportJob& job, Draft& draft) {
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
    for (DraftNode& node : draft.nodes) {
        node.aim = node.shear * node.aim;
        node.shear = none;
    }
}
} // namespace amble::importing
