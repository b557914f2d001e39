#pragma once
#include <string_view>

#include "amble/import/draft.hpp"

// What assimp does not tell of an FBX file, or gets wrong in one. The bytes are binary, or else UTF-8.
namespace amble::importing {
/// Whether the file ends as a whole one does.
[[nodiscard]] bool is_whole_fbx(std::string_view bytes);

/// Whether a blend shape has a weight at rest, which assimp drops.
[[nodiscard]] bool has_fbx_shape_weight(std::string_view bytes);

/// Blender declares centimetres, keeps its meshes in metres, and scales every root node by 100. That cancels in a mesh.
/// This takes the factor out of the childless empties, which have no vertices to cancel it.
void unscale_fbx_empties(Draft& draft);
} // namespace amble::importing
