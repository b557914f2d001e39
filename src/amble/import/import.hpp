#pragma once
#include "amble/model/model.hpp"

namespace amble {
/// Reads an OBJ, glTF, GLB, FBX, PLY, STL or Collada file; this is a ModelLoader. What can be done without (a texture,
/// an MTL, a loose line) is a warning in the Model. Anything else, a file with no triangles among it, throws a
/// LoadError that names the file. Only regular files are opened, and never the network. Safe from many threads.
[[nodiscard]] std::shared_ptr<const Model> import_model(const std::filesystem::path& path,
                                                        const ImportOptions& options = {});
} // namespace amble
