#pragma once
#include <span>

#include "amble/replay/check.hpp"

namespace amble::detail {
/// HTML for a walk's failures: how far it was from the `expected` path over time, if it has one, and a plan of each.
[[nodiscard]] std::string failure_figures(const WalkResult& result, const Sandbox& sandbox,
                                          std::span<const DVec3> expected, std::span<const DVec3> actual,
                                          double tolerance);
} // namespace amble::detail
