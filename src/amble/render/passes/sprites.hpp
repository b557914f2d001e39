#pragma once
#include <map>

#include "amble/render/frame.hpp"

namespace amble::gpu {
/// Turns sprites into meshes, so that they are sorted together with every other blended surface.
class SpriteQuads {
public:
    void append(const Frame& frame, std::vector<MeshInstance>& meshes);

private:
    std::map<const Image*, std::shared_ptr<const MeshData>> quads_; ///< Those of the last frame.
};
} // namespace amble::gpu
