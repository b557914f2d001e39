#pragma once
#include <assimp/scene.h>

#include "amble/import/draft.hpp"
#include "amble/import/job.hpp"

namespace amble::importing {
/// Adds one of the scene's materials, and its images, to `draft`.
[[nodiscard]] std::shared_ptr<const Material> read_scene_material(ImportJob& job, const aiScene& scene,
                                                                  const aiMaterial& source, Draft& draft);
} // namespace amble::importing
