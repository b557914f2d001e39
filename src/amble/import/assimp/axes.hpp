#pragma once
#include <assimp/scene.h>

#include "amble/import/draft.hpp"

namespace amble::importing {
[[nodiscard]] Affine affine_of(const aiMatrix4x4& matrix);

/// Takes the unit and the axes from an FBX's settings. Whether assimp applies them depends on its version.
void read_fbx_axes(const aiScene& scene, Draft& draft);

/// Takes them from a Collada scene's root, into whose matrix assimp puts them.
void read_collada_axes(const aiScene& scene, Draft& draft);
} // namespace amble::importing
