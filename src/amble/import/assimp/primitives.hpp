#pragma once
#include <span>

#include <assimp/mesh.h>

#include "amble/import/job.hpp"

namespace amble::importing {
/// Faces of an aiMesh that follow one another.
struct FaceRun {
    std::size_t first = 0;
    std::size_t count = 0;
};

/// How the numbers of an aiMesh are to be taken.
struct MeshReading {
    std::span<const FaceRun> runs; ///< Empty for every face.
    std::span<const Affine> pose;  ///< Empty, or what carries each vertex to its rest pose.
    bool colors = true;            ///< Whether the first colour channel holds colours.
    bool srgb_colors = false;
    /// If set, no vertices are joined, and this receives the aiMesh's vertex for each of the Primitive's.
    std::vector<std::uint32_t>* sources = nullptr;
};

/// The mesh's faces as triangles, in their order, over only the vertices that they use, with equal vertices joined.
/// Lines and points are left out, with a warning. For a job without images, only positions are kept.
[[nodiscard]] Primitive make_primitive(ImportJob& job, const aiMesh& mesh, const MeshReading& reading);
} // namespace amble::importing
