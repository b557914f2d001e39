#include "amble/import/assimp/deformation_builder.hpp"

#include <cmath>

namespace amble::importing {
DeformationBuilder::DeformationBuilder(const aiMesh& mesh, std::vector<std::uint32_t> sources,
                                       const Primitive& primitive)
    : sources_(std::move(sources)), vertices_(mesh.mNumVertices) {
    for (const std::uint32_t source : sources_) {
        const aiVector3D& position = mesh.mVertices[source];
        made_.bounds.add(made_.positions.emplace_back(position.x, position.y, position.z));
        if (primitive.normals.empty()) continue;
        const aiVector3D& normal = mesh.mNormals[source];
        made_.normals.emplace_back(normal.x, normal.y, normal.z);
    }
}

void DeformationBuilder::add_influence(std::size_t vertex, std::size_t joint, float weight) {
    if (vertex >= vertices_ || !(weight > 0 && std::isfinite(weight))) return;
    influences_.resize(vertices_);
    influences_[vertex].push_back({static_cast<std::uint32_t>(joint), weight});
}

void DeformationBuilder::add_target(std::span<const Vec3> positions, std::span<const Vec3> normals) {
    MorphTarget& target = made_.targets.emplace_back();
    for (const std::uint32_t source : sources_) {
        if (!positions.empty()) target.bounds.add(target.positions.emplace_back(positions[source]));
        if (!normals.empty() && !made_.normals.empty()) target.normals.push_back(normals[source]);
    }
}

std::shared_ptr<const Deformation> DeformationBuilder::finish() && {
    if (!influences_.empty()) {
        made_.first_influence.push_back(0);
        for (const std::uint32_t source : sources_) {
            double total = 0;
            for (const Deformation::Influence& influence : influences_[source]) total += influence.weight;
            for (const auto& [joint, weight] : influences_[source])
                made_.influences.push_back({joint, static_cast<float>(weight / total)});
            made_.first_influence.push_back(static_cast<std::uint32_t>(made_.influences.size()));
        }
    }
    return std::make_shared<const Deformation>(std::move(made_));
}
} // namespace amble::importing
