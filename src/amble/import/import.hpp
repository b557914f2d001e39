#pragma once
#include "amble/model/model.hpp"

namespace amble {
/// Reads an OBJ, glTF, GLB, FBX, PLY, STL or Collada file, chosen by its extension, into metres with +Y up. This is a
/// ModelLoader. The Model owns all its data; it is never null.
///
/// What can be done without (a texture, an MTL, a loose line) is a warning in the Model. Anything else, such as a file
/// with no triangles or one past a limit, throws a LoadError that names the file. Only regular files are opened, and
/// never the network. Safe on several threads at once; it decodes images on threads of its own.
///
/// assimp and the decoders run in the caller's process, and a damaged file can crash or hang them. Read files that
/// you do not trust in a process of their own, as the `amble` program does.
[[nodiscard]] std::shared_ptr<const Model> import_model(const std::filesystem::path& path,
                                                        const ImportOptions& options = {});
} // namespace amble
