#include "amble/world/components/mesh.hpp"

#include <cmath>
#include <stdexcept>
#include <utility>

#include "amble/support/error.hpp"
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

void Mesh::start_deforming() {
    if (latest_) return;
    latest_ = std::make_shared<std::shared_ptr<const PosedCopy>>();
    if (enabled()) on_moved();
}

void Mesh::set_skin(std::vector<Handle> joints, std::vector<Affine> inverse_binds) {
    if (joints.size() != inverse_binds.size()) throw Error("a skin needs an inverse bind matrix for each joint");
    skin_ = std::make_shared<const BoundSkin>(BoundSkin{std::move(joints), std::move(inverse_binds)});
    start_deforming();
}

std::span<const Handle> Mesh::joints() const {
    return skin_ ? std::span(skin_->joints) : std::span<const Handle>();
}

void Mesh::set_morph_weights(std::vector<double> weights) {
    if (std::exchange(weights_tick_, world().ticks()) != world().ticks()) earlier_weights_ = weights_;
    weights_ = std::move(weights);
    start_deforming();
}

MeshPose Mesh::pose(double blend) const {
    MeshPose pose{.weights = weights_};
    if (blend < 1 && weights_tick_ == world().ticks() && earlier_weights_.size() == weights_.size())
        for (std::size_t i = 0; i < weights_.size(); ++i)
            pose.weights[i] = std::lerp(earlier_weights_[i], weights_[i], blend);
    const Affine own = object().placement(blend);
    if (!skin_ || determinant(own.linear) == 0) return pose;
    const Affine to_mesh = inverse(own);
    for (std::size_t i = 0; i < skin_->joints.size(); ++i) {
        const GameObject* joint = skin_->joints[i].get();
        if (joint == nullptr) return {.weights = std::move(pose.weights)};
        pose.joints.push_back(to_mesh * joint->placement(blend) * skin_->inverse_binds[i]);
    }
    return pose;
}

std::shared_ptr<const MeshData> Mesh::posed(double blend) const {
    if (!deforms() || !data_ || !is_deformable(*data_)) return data_;
    std::shared_ptr<const PosedCopy>& latest = *latest_;
    if (const MeshPose wanted = pose(blend); !latest || latest->pose != wanted)
        latest = std::make_shared<const PosedCopy>(PosedCopy{wanted, deformed_mesh(*data_, wanted)});
    return {latest, &latest->data};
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
    return detail::MeshIndex::of(*this).visible(frustum);
}
} // namespace amble
