#pragma once
#include "demo/craft/animated_model.hpp"

namespace amble::demo {
/// The faces as a binary glTF file that belongs beside the folder textures/. `shade`, unless it is empty, names the
/// image there that bake_shade() made of them.
[[nodiscard]] std::string glb_of(const Faces& faces, const std::string& shade = "");
[[nodiscard]] std::string glb_of(const AnimatedModel& model);
} // namespace amble::demo
