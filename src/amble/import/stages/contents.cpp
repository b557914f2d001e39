#include <algorithm>

#include <fmt/format.h>

#include "amble/import/stages/stages.hpp"
#include "amble/model/limits.hpp"
#include "amble/model/statistics.hpp"
#include "amble/support/error.hpp"
#include "amble/support/text.hpp"

namespace amble::importing {
namespace {
bool in_range(const DVec3& point) {
    return glm::all(glm::lessThanEqual(glm::abs(point), DVec3(limits::coordinate)));
}

bool in_range(const Affine& placement, const Bounds& bounds) {
    if (!in_range(placement.offset)) return false;
    for (int axis = 0; axis < 3; ++axis)
        if (!in_range(placement.linear[axis])) return false;
    if (bounds.empty()) return true;
    const DBounds placed = placement * DBounds{bounds.min, bounds.max};
    return in_range(bounds.min) && in_range(bounds.max) && in_range(placed.min) && in_range(placed.max);
}
} // namespace

void check_contents(const ImportJob& job, const Draft& draft) {
    const std::vector<Affine> placements = placements_of(draft);
    std::size_t triangles = 0;
    for (std::size_t i = 0; i < draft.nodes.size(); ++i) {
        const DraftNode& node = draft.nodes[i];
        const MeshData* mesh = node.mesh_index < 0 ? nullptr : &draft.meshes[node.mesh_index];
        if (mesh != nullptr) triangles += triangle_count(*mesh);
        if (!in_range(Affine{.offset = draft.origin} * placements[i], mesh != nullptr ? mesh->bounds : Bounds{}))
            job.fail(fmt::format("object {} reaches past the limit of {:g} m from zero", quote(node.name),
                                 limits::coordinate));
    }
    job.check_limit(triangles, limits::triangles, "triangles");
    const bool has_colliders = std::ranges::any_of(
        draft.physics, [](const declared::NodePhysics& physics) { return !physics.volumes.empty(); });
    if (triangles == 0 && !job.model.physics_fault.empty()) throw Error(job.model.physics_fault);
    if (triangles == 0 && !has_colliders)
        job.fail("has no triangles: it holds no surfaces, or its export was cut short");
}
} // namespace amble::importing
