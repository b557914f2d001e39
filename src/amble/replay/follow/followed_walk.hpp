#pragma once
#include "amble/replay/follow/track.hpp"

namespace amble::detail {
/// The walk with its moves replaced by `follow` statements along its recorded path. Its typed checks, spawns and
/// launches keep their places on that path. Throws an Error if the recording does not say how long a statement took.
[[nodiscard]] Walk followed_walk(const Walk& recorded, double tolerance, const NamedInputs& inputs);
} // namespace amble::detail
