#pragma once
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
} // namespace amble::importing
