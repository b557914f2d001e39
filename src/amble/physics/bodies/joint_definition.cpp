#include "amble/physics/bodies/joint_definition.hpp"

#include <cmath>
#include <stdexcept>
#include <string>

namespace amble {
namespace {
// Larger gains and targets, in SI units, would overflow the solver's floats.
constexpr float largest_gain = 1e12f;
constexpr float largest_target = 1e6f;
// A damper this strong, for each kilogram, reaches its target speed within one substep.
constexpr float motor_damping = 1e6f;

constexpr glm::bvec3 along_x{true, false, false};
constexpr glm::bvec3 across_x{false, true, true};
constexpr glm::bvec3 every_axis{true};

void require_of_joint(bool holds, const char* rule) {
    if (!holds) throw std::invalid_argument(std::string("a joint's ") + rule);
}

bool is_gain(float value) {
    return value >= 0 && value <= largest_gain;
}

void validate_limit(const JointLimit& limit) {
    const int axes = int{limit.axes.x} + int{limit.axes.y} + int{limit.axes.z};
    require_of_joint(axes > 0, "limit must name at least one axis");
    require_of_joint(limit.min <= limit.max, "limit must have a minimum that is no greater than its maximum");
    require_of_joint(limit.min <= largest_target && limit.max >= -largest_target,
                     "limit must allow some value from -1e6 to 1e6");
    require_of_joint(axes == 1 || limit.max >= 0, "limit on two or three axes cannot have a negative maximum");
    require_of_joint(is_gain(limit.stiffness.value_or(0)), "stiffness must be from 0 to 1e12");
    require_of_joint(is_gain(limit.damping), "damping must be from 0 to 1e12");
}

void validate_drive(const JointDrive& drive) {
    require_of_joint(drive.axis >= 0 && drive.axis < 3, "drive must have the axis 0, 1 or 2");
    require_of_joint(std::abs(drive.position_target) <= largest_target &&
                         std::abs(drive.velocity_target) <= largest_target,
                     "drive must have targets from -1e6 to 1e6");
    require_of_joint(is_gain(drive.stiffness), "stiffness must be from 0 to 1e12");
    require_of_joint(is_gain(drive.damping), "damping must be from 0 to 1e12");
    require_of_joint(drive.max_force >= 0, "drive cannot have a negative maximum force");
}

JointLimit locked(Freedom freedom, const glm::bvec3& axes) {
    return {freedom, axes, 0, 0};
}
} // namespace

void validate(const JointDefinition& definition) {
    require_of_joint(definition.limits.size() <= JointDefinition::most_limits, "limits can number at most 12");
    require_of_joint(definition.drives.size() <= JointDefinition::most_drives, "drives can number at most 12");
    for (const JointLimit& limit : definition.limits) validate_limit(limit);
    for (const JointDrive& drive : definition.drives) validate_drive(drive);
    require_of_joint(definition.break_force > 0 && definition.break_torque > 0,
                     "breaking force and torque must be above zero");
}

JointDefinition hinge_joint(float min, float max) {
    return {.limits = {locked(Freedom::linear, every_axis),
                       locked(Freedom::angular, across_x),
                       {Freedom::angular, along_x, min, max}}};
}

JointDefinition slider_joint(float min, float max) {
    return {.limits = {locked(Freedom::linear, across_x),
                       locked(Freedom::angular, every_axis),
                       {Freedom::linear, along_x, min, max}}};
}

JointDefinition ball_joint(float cone) {
    return {.limits = {locked(Freedom::linear, every_axis), {Freedom::angular, across_x, -unlimited, cone}}};
}

JointDefinition rope_joint(float length) {
    return {.limits = {{Freedom::linear, every_axis, -unlimited, length}}};
}

JointDefinition spring_joint(float length, float stiffness, float damping) {
    return {.limits = {{Freedom::linear, every_axis, length, length, stiffness, damping}}};
}

JointDefinition weld_joint() {
    return {.limits = {locked(Freedom::linear, every_axis), locked(Freedom::angular, every_axis)}};
}

JointDrive joint_motor(Freedom freedom, float speed, float max_force) {
    return {.freedom = freedom,
            .velocity_target = speed,
            .damping = motor_damping,
            .max_force = max_force,
            .acceleration = true};
}
} // namespace amble
