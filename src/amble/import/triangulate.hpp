#pragma once
#include <cstdint>
#include <span>
#include <vector>

#include "amble/geometry/vector.hpp"

namespace amble::importing {
/// Cuts a face of n corners into n - 2 triangles that stay inside its outline and keep its winding, and returns three
/// indices into `corners` for each. The face may be concave, and may run in and out of holes. A convex one is a fan.
[[nodiscard]] std::vector<std::uint32_t> triangulate(std::span<const Vec3> corners);
} // namespace amble::importing
