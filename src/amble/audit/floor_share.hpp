#pragma once
#include "amble/navigation/search.hpp"

namespace amble::findings {
/// From 0 to 1: how much of the ground on which the body fits the search has reached, judged at evenly spread samples.
[[nodiscard]] double floor_share(const navigation::Search& search);
} // namespace amble::findings
