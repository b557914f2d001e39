#pragma once
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "amble/geometry/vector.hpp"

// The plain data that describes a joint. A joint holds a frame on each of two bodies. Its limits and drives measure one
// frame from the other, the base, along and about the base's axes. Units are metres, radians, newtons and seconds.
namespace amble {
enum class JointId : std::uint32_t {};

/// Whether a limit or a drive acts along its axes, or about them.
enum class Freedom : std::uint8_t { linear, angular };

constexpr float unlimited = std::numeric_limits<float>::infinity();

/// Keeps one measure of the joint between `min` and `max`. The number of axes decides what is measured:
///
///     axes   linear                                 angular
///     1      the signed offset along it             the signed twist about it
///     2      the distance from the remaining axis   the angle between the two frames' remaining axes: a cone
///     3      the distance between the frames        the angle of the whole rotation
struct JointLimit {
    Freedom freedom = Freedom::linear;
    glm::bvec3 axes{true};
    float min = -unlimited;
    float max = unlimited;
    std::optional<float> stiffness; ///< Force for each unit beyond the limit. With none, the limit is hard.
    float damping = 0;              ///< Force for each unit a second, while it is beyond a soft limit.

    bool operator==(const JointLimit&) const = default;
};

/// A spring and a damper on one axis. Its force, or its torque, is
/// `stiffness * (position_target - position) + damping * (velocity_target - velocity)`, up to `max_force`.
struct JointDrive {
    Freedom freedom = Freedom::linear;
    int axis = 0; ///< 0, 1 or 2, for X, Y or Z.
    float position_target = 0;
    float velocity_target = 0;
    float stiffness = 0;
    float damping = 0;
    float max_force = unlimited;
    bool acceleration = false; ///< Whether the formula gives an acceleration, whatever the masses, and not a force.

    bool operator==(const JointDrive&) const = default;
};

struct JointDefinition {
    static constexpr std::size_t most_limits = 12;
    static constexpr std::size_t most_drives = 12;

    std::vector<JointLimit> limits;
    std::vector<JointDrive> drives;
    bool collide = false;           ///< Whether the two bodies still collide with each other.
    float break_force = unlimited;  ///< The joint breaks when its mean force over a step is greater.
    float break_torque = unlimited; ///< The same for its torque, about the measured frame.

    bool operator==(const JointDefinition&) const = default;
};

/// Throws std::invalid_argument, naming the field, for a value that is out of range.
void validate(const JointDefinition& definition);

// The named cases. Their axis is X.

/// Turns about the axis, between two angles.
[[nodiscard]] JointDefinition hinge_joint(float min = -unlimited, float max = unlimited);
/// Slides along the axis, between two offsets.
[[nodiscard]] JointDefinition slider_joint(float min = -unlimited, float max = unlimited);
/// Turns every way about a point. The axis swings by no more than the angle `cone`.
[[nodiscard]] JointDefinition ball_joint(float cone = unlimited);
/// Keeps the frames no more than `length` apart.
[[nodiscard]] JointDefinition rope_joint(float length);
/// Pulls or pushes the frames until they are `length` apart.
[[nodiscard]] JointDefinition spring_joint(float length, float stiffness, float damping = 0);
/// Allows no motion.
[[nodiscard]] JointDefinition weld_joint();

/// A drive for a hinge (angular) or a slider (linear) that holds `speed`, unless that takes more than `max_force`.
/// With a speed of 0 it is the joint's friction.
[[nodiscard]] JointDrive joint_motor(Freedom freedom, float speed, float max_force = unlimited);
} // namespace amble
