#include "amble/model/deformation.hpp"

#include <algorithm>
#include <span>

#include "amble/model/model.hpp"

namespace amble {
namespace {
struct VertexMatrix {
    Mat3 linear{0};
    Vec3 offset{0};
};

VertexMatrix narrowed(const Affine& affine) {
    return {Mat3(affine.linear), Vec3(affine.offset)};
}

void add_offsets(std::vector<Vec3>& values, std::span<const Vec3> offsets, double weight) {
    if (offsets.size() != values.size()) return;
    for (std::size_t i = 0; i < values.size(); ++i) values[i] += offsets[i] * static_cast<float>(weight);
}

// Linear blend skinning.
VertexMatrix blend_joints(const Deformation& deformation, std::size_t vertex, std::span<const VertexMatrix> joints,
                          const VertexMatrix& unheld) {
    if (deformation.first_influence.empty()) return unheld;
    const std::uint32_t first = deformation.first_influence[vertex], end = deformation.first_influence[vertex + 1];
    VertexMatrix sum;
    for (std::uint32_t i = first; i < end; ++i) {
        const auto [joint, weight] = deformation.influences[i];
        const VertexMatrix& matrix = joint < joints.size() ? joints[joint] : unheld;
        sum.linear += matrix.linear * weight;
        sum.offset += matrix.offset * weight;
    }
    return first == end ? unheld : sum;
}

// By the matrix of cofactors, which is the inverse transpose but for its scale.
Vec3 carried_normal(const Mat3& linear, const Vec3& normal) {
    const Mat3 cofactors(glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                         glm::cross(linear[0], linear[1]));
    return unit_or_zero(glm::dot(cofactors[0], linear[0]) < 0 ? cofactors * -normal : cofactors * normal);
}

void deform_primitive(Primitive& primitive, std::span<const VertexMatrix> joints, std::span<const double> weights) {
    const Deformation& deformation = *primitive.deformation;
    std::vector<Vec3> positions = deformation.positions, normals = deformation.normals;
    for (std::size_t i = 0; i < std::min(weights.size(), deformation.targets.size()); ++i) {
        if (weights[i] == 0) continue;
        add_offsets(positions, deformation.targets[i].positions, weights[i]);
        add_offsets(normals, deformation.targets[i].normals, weights[i]);
    }
    const VertexMatrix unheld = narrowed(deformation.to_mesh);
    for (std::size_t i = 0; i < positions.size(); ++i) {
        const VertexMatrix matrix = blend_joints(deformation, i, joints, unheld);
        // A vertex whose numbers overflow, or that has no normal of its own, keeps what it has at rest.
        if (const Vec3 position = matrix.linear * positions[i] + matrix.offset; is_finite(position))
            primitive.positions[i] = position;
        if (normals.empty()) continue;
        if (const Vec3 normal = carried_normal(matrix.linear, normals[i]); is_finite(normal) && normal != Vec3(0))
            primitive.normals[i] = normal;
    }
}

DBounds morphed_bounds(const Deformation& deformation, std::span<const double> weights) {
    DBounds bounds{deformation.bounds.min, deformation.bounds.max};
    for (std::size_t i = 0; i < std::min(weights.size(), deformation.targets.size()); ++i) {
        const Bounds& offsets = deformation.targets[i].bounds;
        if (offsets.empty()) continue;
        const DVec3 low = DVec3(offsets.min) * weights[i], high = DVec3(offsets.max) * weights[i];
        bounds.min += glm::min(low, high);
        bounds.max += glm::max(low, high);
    }
    return bounds;
}
} // namespace

bool is_deformable(const MeshData& mesh) {
    return std::ranges::any_of(mesh.primitives, [](const Primitive& part) { return part.deformation != nullptr; });
}

MeshData deformed_mesh(const MeshData& mesh, const MeshPose& pose) {
    std::vector<VertexMatrix> joints(pose.joints.size());
    std::ranges::transform(pose.joints, joints.begin(), narrowed);
    MeshData posed{mesh.name, mesh.primitives};
    for (Primitive& primitive : posed.primitives) {
        if (primitive.deformation) deform_primitive(primitive, joints, pose.weights);
        for (const Vec3& position : primitive.positions) posed.bounds.add(position);
    }
    return posed;
}

// A skinned vertex is a weighted mean of the places to which its joints would carry it, so it lies among them.
DBounds deformed_bounds(const MeshData& mesh, const MeshPose& pose) {
    DBounds bounds{mesh.bounds.min, mesh.bounds.max};
    for (const Primitive& primitive : mesh.primitives) {
        if (!primitive.deformation || primitive.positions.empty()) continue;
        const DBounds morphed = morphed_bounds(*primitive.deformation, pose.weights);
        bounds.add(primitive.deformation->to_mesh * morphed);
        for (const Affine& joint : pose.joints) bounds.add(joint * morphed);
    }
    return bounds;
}
} // namespace amble
