#pragma once
#include "amble/model/model.hpp"

namespace amble {
/// Each pixel is the mean of four. An odd side is rounded up.
[[nodiscard]] Image at_half_size(const Image& image);
} // namespace amble
