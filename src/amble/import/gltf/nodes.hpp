#pragma once
#include "amble/import/draft.hpp"
#include "amble/import/gltf/document.hpp"

namespace amble::importing {
/// What the meshes need to know of the nodes.
struct GltfNodes {
    std::vector<int> drafted;         ///< For each of the file's nodes, its place in the Draft, or -1.
    std::vector<const Json*> drawers; ///< For each node of the Draft, the file's node whose mesh it draws, or null.
};

/// A node's transform, from its matrix or from its parts.
void read_gltf_transform(const Json& source, DraftNode& node);

/// Adds the default scene's nodes to `draft`, with a child for each GPU instance. They are taken from the JSON because
/// assimp rounds places to floats, and drops instances and most of `extras`. Refuses cycles and too many triangles.
[[nodiscard]] GltfNodes read_gltf_nodes(GltfDocument& document, Draft& draft);

/// Runs `work`. If that throws a JsonError, its message comes to begin with the name or the index of the file's node.
void naming_gltf_node(const GltfDocument& document, std::size_t index, const std::function<void()>& work);

/// A glTF matrix: 16 numbers, column by column.
template <class Number>
[[nodiscard]] Affine column_major(const Number* m) {
    return {DMat3(m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10]), DVec3(m[12], m[13], m[14])};
}
} // namespace amble::importing
