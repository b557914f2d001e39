#pragma once
#include "amble/import/draft.hpp"
#include "amble/import/gltf/document.hpp"

namespace amble::importing {
/// Adds a material and its images to `draft`. It is taken from the JSON because assimp drops WebP images in silence
/// and gets texture transforms wrong.
[[nodiscard]] std::shared_ptr<const Material> read_gltf_material(GltfDocument& document, const Json& source,
                                                                 Draft& draft);
} // namespace amble::importing
