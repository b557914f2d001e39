#pragma once
#include <span>

#include "amble/replay/check.hpp"

namespace amble {
/// `file:line: tick N (T s): message`, and any further lines indented.
[[nodiscard]] std::string describe(const WalkResult& result, const Failure& failure);

/// `N passed, N failed`.
[[nodiscard]] std::string tally(std::span<const WalkResult> results);

/// A few words on how a walk that passed did so.
[[nodiscard]] std::string how_it_passed(const WalkResult& result);
} // namespace amble
