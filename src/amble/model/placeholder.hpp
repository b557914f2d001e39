#pragma once
#include "amble/model/model.hpp"

namespace amble {
/// Stands in for a colour map that cannot be had. Checks of two greys are plainly not the real thing, yet a level
/// without its textures is still pleasant to walk.
[[nodiscard]] std::shared_ptr<const Image> placeholder_image();
} // namespace amble
