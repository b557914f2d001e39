#pragma once
#include "amble/import/assimp/deformation_builder.hpp"
#include "amble/import/gltf/geometry.hpp"
#include "amble/import/gltf/nodes.hpp"

namespace amble::importing {
/// Whether a node's mesh is shaped by a skin, or by morph targets that are not all at zero.
[[nodiscard]] bool is_posed(const GltfDocument& document, const Json& node);

/// What carries each vertex of a primitive to its rest pose, in the space of the node that draws it; empty if nothing
/// does. `placements` are those of the Draft's nodes, of which this is number `place`.
[[nodiscard]] std::vector<Affine> rest_pose(GltfDocument& document, const GltfPrimitive& primitive,
                                            const GltfNodes& nodes, std::span<const Affine> placements,
                                            std::size_t place);

/// The joints of the skin of the Draft's node `place`. There is none if it has no skin, or a joint is not in the scene.
[[nodiscard]] std::optional<SkinBinding> read_gltf_skin(GltfDocument& document, const GltfNodes& nodes,
                                                        std::size_t place);

/// A weight for each morph target of a node's mesh, at rest.
[[nodiscard]] std::vector<double> rest_weights(const GltfDocument& document, const Json& node);

/// Adds a primitive's influences, for a skin of that many joints.
void add_gltf_influences(const GltfPrimitive& primitive, std::size_t joints, DeformationBuilder& builder);
void add_gltf_targets(GltfDocument& document, const GltfPrimitive& primitive, DeformationBuilder& builder);
} // namespace amble::importing
