#pragma once
#include "amble/import/draft.hpp"
#include "amble/import/job.hpp"

// Each takes the bytes of the job's file, mends what assimp would misread, and has assimp read the result.
namespace amble::importing {
[[nodiscard]] Draft read_obj(Job& job, std::string bytes);

/// glTF 2, as text or as GLB.
[[nodiscard]] Draft read_gltf(Job& job, std::string bytes);

[[nodiscard]] Draft read_fbx(Job& job, std::string bytes);
[[nodiscard]] Draft read_collada(Job& job, std::string bytes);
[[nodiscard]] Draft read_ply(Job& job, std::string bytes);
[[nodiscard]] Draft read_stl(Job& job, std::string bytes);
} // namespace amble::importing
