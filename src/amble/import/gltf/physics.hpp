#pragma once
#include "amble/import/gltf/nodes.hpp"

namespace amble::importing {
/// Whether the file uses KHR_physics_rigid_bodies, OMI_physics_body or OMI_physics_shape.
[[nodiscard]] bool declares_gltf_physics(const GltfDocument& document);

/// The motions, colliders, triggers and joints of the scene's nodes, in the Draft's order. A mistake is a JsonError
/// that names the node, and what amble cannot honour is a warning.
[[nodiscard]] std::vector<declared::NodePhysics> read_gltf_physics(GltfDocument& document, const GltfNodes& nodes);
} // namespace amble::importing
