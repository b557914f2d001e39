#pragma once
#include <map>

#include <assimp/scene.h>

#include "amble/import/job.hpp"

namespace amble::importing {
/// Names and bytes: all that assimp gets to see of the disk.
using ServedFiles = std::map<std::string, std::string_view, std::less<>>;

/// What the nodes and bones of a Collada file are called by. Names are for people, but only ids tell nodes apart.
enum class ColladaNaming { names, ids };

struct AssimpOptions {
    ColladaNaming naming = ColladaNaming::names;
    bool fbx_animations = false;
    bool looks_whole = false; ///< If so, a failure is put down to assimp and not to the file.
};

/// Has assimp read the file `name`, with none of its post-processing. Throws an Error that names the job's file.
[[nodiscard]] std::unique_ptr<aiScene> read_with_assimp(const ImportJob& job, const ServedFiles& files,
                                                        const std::string& name, const AssimpOptions& options = {});
} // namespace amble::importing
