#include "amble/world/components/mesh.hpp"

#include <stdexcept>

#include "amble/world/components/collider.hpp"
#include "amble/world/components/detail/mesh_index.hpp"
#include "amble/world/systems.hpp"

namespace amble {
void Mesh::on_enable() {
    Mesh::on_moved();
}

void Mesh::on_disable() {
    std::shared_ptr<detail::MeshIndex>& index = detail::WorldSystems::of(world()).meshes;
    if (!index) return;
    index->remove(*this);
    if (index->is_stale()) index.reset();
}

void Mesh::on_moved() {
    if (const auto& index = detail::WorldSystems::of(world()).meshes) index->update(*this);
}

// These two are defined here, so that the World and its collision code know nothing of Meshes.
Shape Collider::shape_of_mesh() const {
    const FromMesh kind = definition_.from_mesh;
    const Mesh* mesh = object().get<Mesh>();
    if (mesh == nullptr || !mesh->data()) throw std::invalid_argument("a collider made from a mesh needs a Mesh first");
    std::vector<Vec3> points;
    std::vector<DTriangle> triangles;
    for (const Primitive& part : mesh->data()->primitives) {
        const auto corner = [&](std::size_t i) { return DVec3(part.positions[part.indices[i]]); };
        if (kind == FromMesh::convex_hull) points.insert(points.end(), part.positions.begin(), part.positions.end());
        for (std::size_t i = 0; kind == FromMesh::triangles && i + 2 < part.indices.size(); i += 3)
            triangles.push_back({corner(i), corner(i + 1), corner(i + 2)});
    }
    if (kind == FromMesh::convex_hull) return ConvexHull(points);
    return TriangleMesh{std::make_shared<const CollisionMesh>(triangles)};
}

std::vector<const Mesh*> World::meshes_in(const Frustum& frustum) const {
    if (!systems_->meshes) systems_->meshes = std::make_shared<detail::MeshIndex>(*this);
    return systems_->meshes->visible(frustum);
}
} // namespace amble
