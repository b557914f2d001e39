#pragma once
#include <cmath>
#include <type_traits>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <glm/vector_relational.hpp>

namespace amble {
// World positions are doubles, since levels lie kilometres from the origin. Offsets from a position may be floats.
using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using DVec2 = glm::dvec2;
using DVec3 = glm::dvec3;

// amble is compiled with glm's defaults. Code that lays these types out, or passes them, in another way cannot call it.
static_assert(glm::defaultp == glm::packed_highp && sizeof(Vec3) == 3 * sizeof(float),
              "amble needs glm's packed vectors: do not define GLM_FORCE_DEFAULT_ALIGNED_GENTYPES");
static_assert(std::is_trivially_copyable_v<Vec3>,
              "amble needs glm's plain vectors: with this glm, do not define GLM_FORCE_CTOR_INIT or GLM_FORCE_CXX98");

/// The vector that points `height` straight up.
[[nodiscard]] inline DVec3 upward(double height) {
    return {0, height, 0};
}

template <class T>
[[nodiscard]] glm::vec<3, T> horizontal(const glm::vec<3, T>& v) {
    return {v.x, 0, v.z};
}

template <class T>
[[nodiscard]] T length_squared(const glm::vec<3, T>& v) {
    return glm::dot(v, v);
}

/// `v` at length 1, or zero if it has no direction.
template <class T>
[[nodiscard]] glm::vec<3, T> unit_or_zero(const glm::vec<3, T>& v) {
    const T size = glm::length(v);
    return size > 0 ? v / size : glm::vec<3, T>(0);
}

/// `v`, shortened if it is longer than `limit`.
template <class T>
[[nodiscard]] glm::vec<3, T> no_longer_than(const glm::vec<3, T>& v, T limit) {
    return length_squared(v) > limit * limit ? v * (limit / glm::length(v)) : v;
}

template <class T>
[[nodiscard]] bool is_finite(const glm::vec<3, T>& v) {
    return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}
} // namespace amble
