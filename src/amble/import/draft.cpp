#include "amble/import/draft.hpp"

namespace amble::importing {
namespace {
// Matrices are written as floats, so a plain rotation comes with about 1e-7 of shear.
constexpr double least_shear = 1e-6;

bool is_nearly_identity(const DMat3& matrix) {
    const DMat3 difference = matrix - DMat3(1);
    return length_squared(difference[0]) + length_squared(difference[1]) + length_squared(difference[2]) <
           least_shear * least_shear;
}
} // namespace

void DraftNode::set_matrix(const Affine& matrix) {
    const DMat3& linear = matrix.linear;
    transform = {.position = matrix.offset};
    shear = linear;
    const double determinant = glm::determinant(linear);
    if (determinant == 0 || !std::isfinite(determinant)) return;

    const DVec3 x = glm::normalize(determinant < 0 ? -linear[0] : linear[0]);
    const DVec3 y = glm::normalize(linear[1] - x * glm::dot(x, linear[1]));
    const DVec3 z = glm::cross(x, y);
    transform.rotation = glm::normalize(glm::quat_cast(DMat3(x, y, z)));
    transform.scale = {glm::dot(x, linear[0]), glm::dot(y, linear[1]), glm::dot(z, linear[2])};
    shear = glm::inverse(to_affine(transform).linear) * linear;
    if (is_nearly_identity(shear)) shear = DMat3(1);
}

std::vector<Affine> placements_of(const Draft& draft) {
    std::vector<Affine> placements;
    placements.reserve(draft.nodes.size());
    for (const DraftNode& node : draft.nodes)
        placements.push_back(node.parent < 0 ? node.matrix() : placements[node.parent] * node.matrix());
    return placements;
}

Bounds bounds_of(const MeshData& mesh) {
    Bounds bounds;
    for (const Primitive& primitive : mesh.primitives)
        for (const Vec3& position : primitive.positions) bounds.add(position);
    return bounds;
}

DBounds bounds_of(const Draft& draft) {
    DBounds bounds;
    const std::vector<Affine> placements = placements_of(draft);
    for (std::size_t i = 0; i < draft.nodes.size(); ++i) {
        if (draft.nodes[i].mesh_index < 0) continue;
        const Bounds& local = draft.meshes[draft.nodes[i].mesh_index].bounds;
        if (!local.empty()) bounds.add(placements[i] * DBounds{local.min, local.max});
    }
    return bounds;
}

bool lies_far_away(const DBounds& bounds) {
    if (bounds.empty()) return false;
    const double distance = glm::length(glm::clamp(DVec3(0), bounds.min, bounds.max));
    return distance > far_from_zero && distance > glm::length(bounds.size()) / 2;
}

DMat3 normal_matrix(const DMat3& linear) {
    const DMat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                          glm::cross(linear[0], linear[1]));
    return glm::determinant(linear) < 0 ? -cofactors : cofactors;
}

void change_node_spaces(Draft& draft, const std::function<Affine(int node)>& change) {
    for (SkinBinding& skin : draft.skins)
        for (std::size_t i = 0; i < skin.joints.size(); ++i)
            skin.inverse_binds[i] = change(skin.joints[i]) * skin.inverse_binds[i];
    for (declared::NodePhysics& physics : draft.physics) {
        physics.frame = change(physics.node) * physics.frame;
        if (physics.joint) physics.connected_frame = change(physics.connected_node) * physics.connected_frame;
    }
}

void transform_translations(AnimationChannel& channel, const Affine& affine) {
    const bool cubic = channel.interpolation == AnimationChannel::Interpolation::cubic;
    for (std::size_t i = 0; i < channel.values.size() / 3; ++i) {
        double* xyz = &channel.values[3 * i];
        const DVec3 given(xyz[0], xyz[1], xyz[2]);
        const DVec3 carried = cubic && i % 3 != 1 ? affine.linear * given : affine * given;
        for (int axis = 0; axis < 3; ++axis) xyz[axis] = carried[axis];
    }
}

void transform_mesh(MeshData& mesh, const Affine& affine) {
    const DMat3 for_normals = normal_matrix(affine.linear);
    for (Primitive& primitive : mesh.primitives) {
        for (Vec3& position : primitive.positions) position = affine * DVec3(position);
        for (Vec3& normal : primitive.normals) normal = unit_or_zero(for_normals * DVec3(normal));
        if (primitive.deformation) {
            Deformation carried = *primitive.deformation;
            carried.to_mesh = affine * carried.to_mesh;
            primitive.deformation = std::make_shared<const Deformation>(std::move(carried));
        }
        if (glm::determinant(affine.linear) >= 0) continue;
        for (std::size_t i = 0; i < primitive.indices.size(); i += 3)
            std::swap(primitive.indices[i + 1], primitive.indices[i + 2]);
    }
}
} // namespace amble::importing
