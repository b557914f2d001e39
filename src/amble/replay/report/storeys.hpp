#pragma once
#include <span>
#include <vector>

#include "amble/geometry/bounds.hpp"

namespace amble::detail {
/// Reached ground that can be drawn in one plan, since little of it lies over the rest.
struct Storey {
    std::vector<DBounds> patches; ///< From the lowest up.
    DBounds bounds;
    double floor; ///< Most of its area lies between this height
    double top;   ///< and this.
};

/// From the lowest up. `headroom` is the least height between two floors.
[[nodiscard]] std::vector<Storey> storeys_of(std::vector<DBounds> patches, double headroom);

/// A few boxes that cover the same ground as `patches` within `area`, to a 250th of its width.
[[nodiscard]] std::vector<DBounds> merged_patches(std::span<const DBounds> patches, const DBounds& area);
} // namespace amble::detail
