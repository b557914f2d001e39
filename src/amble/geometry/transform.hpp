#pragma once
#include <cstddef>

#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>

#include "amble/geometry/bounds.hpp"

namespace amble {
using Quat = glm::quat;
using DQuat = glm::dquat;
using Mat3 = glm::mat3;
using DMat3 = glm::dmat3;

static_assert(offsetof(DQuat, x) == 0,
              "amble stores quaternions as x, y, z, w: do not define GLM_FORCE_QUAT_DATA_WXYZ");
// From glm 1.0 this reorders the constructor's arguments, which would make every default rotation a half turn.
#ifdef GLM_FORCE_QUAT_DATA_XYZW
static_assert(GLM_VERSION < 1000, "amble writes quaternions as w, x, y, z: do not define GLM_FORCE_QUAT_DATA_XYZW");
#endif

/// A position, rotation and scale in a parent's space: scale first, then rotate, then move.
struct Transform {
    DVec3 position{0};
    DQuat rotation{1, 0, 0, 0};
    DVec3 scale{1};

    bool operator==(const Transform&) const = default;
};

/// A chain of Transforms multiplied out. Unlike one Transform, it can hold the shear that nested scales make.
struct Affine {
    DMat3 linear{1};
    DVec3 offset{0};

    bool operator==(const Affine&) const = default;
};

[[nodiscard]] inline DVec3 operator*(const Affine& affine, const DVec3& point) {
    return affine.linear * point + affine.offset;
}
[[nodiscard]] Affine operator*(const Affine& parent, const Affine& child);

/// The bounds of `bounds` after it is transformed by `affine`.
[[nodiscard]] DBounds operator*(const Affine& affine, const DBounds& bounds);

[[nodiscard]] Affine to_affine(const Transform& transform);

/// `affine` must not be singular.
[[nodiscard]] Affine inverse(const Affine& affine);

/// The turn by `degrees` about the unit vector `axis`, anticlockwise seen from its tip. The same bits on any machine.
[[nodiscard]] DQuat rotation_about(const DVec3& axis, double degrees);

/// Rolls about Z, pitches about X, then yaws about Y, in degrees; -Z ends up along look_direction(yaw, pitch).
[[nodiscard]] DQuat rotation_from(double yaw, double pitch = 0, double roll = 0);
} // namespace amble
