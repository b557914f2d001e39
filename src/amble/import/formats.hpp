#pragma once
#include "amble/import/draft.hpp"
#include "amble/import/job.hpp"

// Each takes the bytes of the job's file, corrects what assimp would misread, and has assimp read the result.
namespace amble::importing {
[[nodiscard]] Draft read_obj(ImportJob& job, std::string bytes);

/// glTF 2, as text or as GLB.
[[nodiscard]] Draft read_gltf(ImportJob& job, std::string bytes);

[[nodiscard]] Draft read_fbx(ImportJob& job, std::string bytes);
[[nodiscard]] Draft read_collada(ImportJob& job, std::string bytes);
[[nodiscard]] Draft read_ply(ImportJob& job, std::string bytes);
[[nodiscard]] Draft read_stl(ImportJob& job, std::string bytes);
} // namespace amble::importing
