#pragma once
#include <assimp/scene.h>

#include "amble/import/draft.hpp"
#include "amble/import/job.hpp"

namespace amble::importing {
/// Adds the scene's nodes to `draft`, with their lights, cameras and custom properties but no meshes yet, and returns
/// the aiNode of each. The root's matrix is left out, as it holds only the file's unit and axes.
[[nodiscard]] std::vector<const aiNode*> read_scene_nodes(const ImportJob& job, const aiScene& scene, Draft& draft);
} // namespace amble::importing
