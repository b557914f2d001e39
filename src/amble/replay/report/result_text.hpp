#pragma once
#include <span>

#include "amble/replay/check.hpp"

namespace amble {
/// `file:line: tick N (T s): message`, and any further lines indented.
[[nodiscard]] std::string describe(const WalkResult& result, const Failure& failure);

/// `N passed, N failed`.
[[nodiscard]] std::string tally(std::span<const WalkResult> results);

/// A note on a walk that passed, such as `120 ticks, bit-exact`.
[[nodiscard]] std::string how_it_passed(const WalkResult& result);
} // namespace amble
