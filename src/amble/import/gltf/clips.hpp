#pragma once
#include "amble/import/gltf/nodes.hpp"

namespace amble::importing {
/// The file's animations, without the channels of nodes that are not in the scene. The Draft's nodes must have their
/// morph weights. Bad keys are a JsonError that names the node and the clip.
[[nodiscard]] std::vector<AnimationClip> read_gltf_clips(GltfDocument& document, const GltfNodes& nodes,
                                                         const Draft& draft);
} // namespace amble::importing
