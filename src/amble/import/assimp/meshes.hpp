#pragma once
#include <assimp/scene.h>

#include "amble/import/draft.hpp"
#include "amble/import/job.hpp"

namespace amble::importing {
/// How the formats that assimp reads whole differ.
struct SceneTraits {
    bool own_materials = true; ///< Otherwise assimp makes one up, which is of use only if it has a texture.
    bool srgb_colors = true;
    /// Of a Collada file with skins or clips: the same scene, read with ColladaNaming::ids.
    const aiScene* by_id = nullptr;
};

/// The scene's nodes with their meshes, materials and clips, still without its unit and axes.
[[nodiscard]] Draft draft_of(ImportJob& job, const aiScene& scene, const SceneTraits& traits);
} // namespace amble::importing
