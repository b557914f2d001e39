#pragma once
#include <cstdint>
#include <vector>

#include "amble/geometry/transform.hpp"

namespace amble {
struct MeshData;

/// What a weight of 1 adds to each vertex. Either list is empty if it adds nothing.
struct MorphTarget {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    Bounds bounds; ///< Of `positions`.
};

/// How morph targets and then a skin shape a Primitive, vertex for vertex. Its numbers are in the file's own space.
struct Deformation {
    struct Influence {
        std::uint32_t joint = 0;
        float weight = 0; ///< Those of one vertex add up to 1.
    };

    std::vector<Vec3> positions; ///< In the bind pose, with no morph target applied.
    std::vector<Vec3> normals;   ///< Empty if the Primitive has none.
    Bounds bounds;               ///< Of `positions`.
    std::vector<MorphTarget> targets;
    std::vector<Influence> influences;
    /// Where each vertex's influences start, and then where the last one's end. Empty without a skin.
    std::vector<std::uint32_t> first_influence;
    Affine to_mesh; ///< Carries a vertex that no joint holds into the Primitive's space.
};

/// The joints that hold the mesh of one node.
struct SkinBinding {
    int node = 0; ///< Into Model::nodes, as are the joints.
    std::vector<int> joints;
    std::vector<Affine> inverse_binds; ///< From a Deformation's space to each joint's.
};

struct MeshPose {
    std::vector<Affine> joints;  ///< From a Deformation's space to the mesh's, by way of each joint.
    std::vector<double> weights; ///< Of the morph targets. Those that are missing are 0.

    bool operator==(const MeshPose&) const = default;
};

/// Whether any of its primitives has a Deformation.
[[nodiscard]] bool is_deformable(const MeshData& mesh);

/// A copy of the mesh in that pose. The same bits on any machine.
[[nodiscard]] MeshData deformed_mesh(const MeshData& mesh, const MeshPose& pose);

/// Loose bounds of deformed_mesh(), found without visiting a vertex.
[[nodiscard]] DBounds deformed_bounds(const MeshData& mesh, const MeshPose& pose);
} // namespace amble
