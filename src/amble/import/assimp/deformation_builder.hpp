#pragma once
#include <span>

#include <assimp/mesh.h>

#include "amble/model/model.hpp"

namespace amble::importing {
/// Makes the Deformation of a Primitive. It is given vertices as the aiMesh numbers them.
class DeformationBuilder {
public:
    /// `sources` holds the aiMesh's vertex for each of the Primitive's; see MeshReading.
    DeformationBuilder(const aiMesh& mesh, std::vector<std::uint32_t> sources, const Primitive& primitive);

    void add_influence(std::size_t vertex, std::size_t joint, float weight);
    /// Each list is empty, or has an offset for every vertex.
    void add_target(std::span<const Vec3> positions, std::span<const Vec3> normals);

    [[nodiscard]] std::shared_ptr<const Deformation> finish() &&;

private:
    std::vector<std::uint32_t> sources_;
    std::vector<std::vector<Deformation::Influence>> influences_; ///< Empty until the first is added.
    std::size_t vertices_;
    Deformation made_;
};
} // namespace amble::importing
