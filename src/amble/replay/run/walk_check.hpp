#pragma once
#include "amble/replay/check.hpp"
#include "amble/replay/format/walk.hpp"

namespace amble {
/// check_walk() for a walk that has been read, or that is in no file.
[[nodiscard]] WalkResult check_walk(const Walk& walk, std::shared_ptr<const Level> level,
                                    const CheckOptions& options = {});
} // namespace amble
