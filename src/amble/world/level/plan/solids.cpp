#include "amble/world/level/plan/solids.hpp"

#include "amble/model/statistics.hpp"
#include "amble/support/parallel.hpp"
#include "amble/world/components/collider.hpp"

namespace amble::planning {
namespace {
std::shared_ptr<const CollisionMesh> collision_mesh(const MeshData& mesh, const Affine& stretch) {
    std::vector<DTriangle> triangles;
    for (const Primitive& part : mesh.primitives) {
        const auto corner = [&](std::size_t k) { return stretch * DVec3(part.positions[part.indices[k]]); };
        for (std::size_t k = 0; k < part.indices.size(); k += 3)
            triangles.push_back({corner(k), corner(k + 1), corner(k + 2)});
    }
    return std::make_shared<const CollisionMesh>(triangles);
}
} // namespace

void add_solids(Loader& /*loader*/, Plan& plan, const Source& source) {
    const std::vector<Affine> placements = plan.placements();
    std::vector<DQuat> rotations(placements.size(), DQuat(1, 0, 0, 0));
    for (std::size_t i = 1; i < plan.objects.size(); ++i) {
        PlannedObject& object = plan.objects[i];
        const PlannedObject& parent = plan.objects[object.parent];
        object.visible = object.visible && parent.visible;
        if (!object.solidity) object.solidity = parent.solidity;
        rotations[i] = rotations[object.parent] * object.transform.rotation;
    }
    parallel_for(plan.objects.size(), 0, [&](std::size_t i) {
        PlannedObject& object = plan.objects[i];
        if (!object.mesh || object.solidity == Solidity::none || object.solidity == Solidity::trigger) return;
        const auto mesh = collision_mesh(*object.mesh, {transpose(mat3_cast(rotations[i])) * placements[i].linear});
        const bool one_sided = object.solidity == Solidity::one_sided;
        object.components.push_back(
            {"collision", source, {}, [=](GameObject& solid) { solid.add<Collider>(TriangleMesh{mesh, one_sided}); }});
    });
}
} // namespace amble::planning
