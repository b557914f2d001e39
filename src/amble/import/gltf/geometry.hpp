#pragma once
#include "amble/import/assimp/reader.hpp"
#include "amble/import/gltf/document.hpp"

namespace amble::importing {
/// How many triangles a glTF primitive says that it has. Lines and points have none.
[[nodiscard]] std::size_t stated_triangles(const GltfDocument& document, const Json& primitive);

/// Four joints for each vertex, and their weights, as the bytes of floats.
struct GltfInfluences {
    std::string_view joints;
    std::string_view weights;
};

/// A primitive as assimp read it.
struct GltfPrimitive {
    const Json* source = nullptr;
    const aiMesh* mesh = nullptr;
    std::vector<GltfInfluences> influences;
};

struct GltfGeometry {
    std::unique_ptr<aiScene> scene;
    std::map<std::size_t, std::vector<GltfPrimitive>> meshes; ///< By the file's index; only primitives with triangles.
};

/// Writes a plain glTF of just these meshes, with every attribute checked and made floats, and has assimp read it.
[[nodiscard]] GltfGeometry read_gltf_geometry(GltfDocument& document, const std::set<std::size_t>& meshes);
} // namespace amble::importing
