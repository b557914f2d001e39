#pragma once
#include <algorithm>
#include <array>

#include "amble/geometry/bounds.hpp"

namespace amble {
/// A convex region with up to six sides, such as what a camera sees. It starts as all of space.
struct Frustum {
    /// The points with dot(normal, point) >= offset. The normal may have any length; if zero, the side is open.
    struct Side {
        DVec3 normal{0};
        double offset = 0;
    };
    std::array<Side, 6> sides{};

    /// False only if `bounds` is wholly outside. A box just off a corner may pass.
    [[nodiscard]] bool may_overlap(const DBounds& bounds) const {
        return std::ranges::all_of(sides, [&](const Side& side) {
            const DVec3 innermost = glm::mix(bounds.min, bounds.max, glm::greaterThan(side.normal, DVec3{0}));
            return glm::dot(side.normal, innermost) >= side.offset;
        });
    }
};
} // namespace amble
