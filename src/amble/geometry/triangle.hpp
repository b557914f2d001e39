#pragma once
#include <cstdint>

#include "amble/geometry/vector.hpp"

namespace amble {
/// Its front is the side from which a, b, c run anticlockwise. It may have no area.
template <class T>
struct BasicTriangle {
    glm::vec<3, T> a;
    glm::vec<3, T> b;
    glm::vec<3, T> c;
};

using Triangle = BasicTriangle<float>;
using DTriangle = BasicTriangle<double>;

/// A triangle's index in the list that its mesh was made from.
using TriangleId = std::uint32_t;
} // namespace amble
