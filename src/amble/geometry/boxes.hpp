#pragma once
#include <algorithm>
#include <optional>

#include "amble/geometry/bounds.hpp"
#include "amble/geometry/triangle.hpp"

// Helpers shared by the bounding volume hierarchies and their users.
namespace amble {
template <class T>
[[nodiscard]] inline BasicBounds<T> box_around(const BasicTriangle<T>& t) {
    return {glm::min(t.a, glm::min(t.b, t.c)), glm::max(t.a, glm::max(t.b, t.c))};
}

/// The float bounds that hold `bounds`.
[[nodiscard]] inline Bounds rounded_out(const DBounds& bounds) {
    const DVec3 rounding = glm::max(abs(bounds.min), abs(bounds.max)) * 0x1p-22; // At least two float ULPs.
    return {bounds.min - rounding, bounds.max + rounding};
}

/// Where a ray enters `box`, in lengths of its direction, if it does so within `limit`; 0 if it starts inside.
[[nodiscard]] inline std::optional<double> entry_into(const DBounds& box, const DVec3& from, const DVec3& direction,
                                                      double limit) {
    double entry = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = box.min[axis] - from[axis];
        const double high = box.max[axis] - from[axis];
        const double speed = direction[axis];
        if (speed == 0) {
            if (low > 0 || high < 0) return std::nullopt;
            continue;
        }
        entry = std::max(entry, (speed > 0 ? low : high) / speed);
        limit = std::min(limit, (speed > 0 ? high : low) / speed);
    }
    return entry <= limit ? std::optional(entry) : std::nullopt;
}
} // namespace amble
