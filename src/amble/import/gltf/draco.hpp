#pragma once
#include <cstdint>
#include <map>

#include "amble/import/gltf/document.hpp"

namespace amble::importing {
/// A primitive that KHR_draco_mesh_compression packed.
struct DracoMesh {
    std::size_t vertices = 0;
    std::vector<std::uint32_t> indices;
    std::map<std::string, std::vector<float>> attributes; ///< By glTF's names, as wide as their accessors say.
};

/// The extension's object in a primitive, or null.
[[nodiscard]] inline const Json& draco_packing(const Json& primitive) {
    return primitive["extensions"]["KHR_draco_mesh_compression"];
}

/// assimp 5.2 loses the indices of a Draco mesh that needs 32 bits for them, and some builds lack Draco altogether.
[[nodiscard]] DracoMesh unpack_draco(GltfDocument& document, const Json& primitive);
} // namespace amble::importing
