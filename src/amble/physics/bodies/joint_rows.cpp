#include "amble/physics/bodies/joint_rows.hpp"

#include <algorithm>
#include <numbers>

namespace amble::bodies {
namespace {
// These stand in for infinity, which the solver's arithmetic would turn into NaN.
constexpr float farthest_bound = 1e9f;
constexpr float greatest_force = 1e18f;
constexpr float half_turn = std::numbers::pi_v<float>;

int axis_count(const glm::bvec3& axes) {
    return int{axes.x} + int{axes.y} + int{axes.z};
}

// The first axis whose flag has this value.
std::uint8_t axis_that_is(const glm::bvec3& axes, bool value) {
    if (axes.x == value) return 0;
    return axes.y == value ? 1 : 2;
}

JointMeasure single_axis_measure(Freedom freedom) {
    return freedom == Freedom::linear ? JointMeasure::offset : JointMeasure::twist;
}

// Whether a limit holds each of its axes at zero. A distance of zero has no direction, so it cannot be one row.
bool holds_at_zero(const JointLimit& limit) {
    return limit.max == 0 && (limit.min == 0 || axis_count(limit.axes) > 1);
}

RowKind kind_of(const JointLimit& limit) {
    const bool linear = limit.freedom == Freedom::linear;
    switch (axis_count(limit.axes)) {
    case 1: return {single_axis_measure(limit.freedom), axis_that_is(limit.axes, true)};
    case 2: return {linear ? JointMeasure::line_distance : JointMeasure::cone_angle, axis_that_is(limit.axes, false)};
    default: return {linear ? JointMeasure::point_distance : JointMeasure::rotation_angle};
    }
}

void add_range(const JointLimit& limit, std::vector<JointRow>& rows) {
    const bool has_min = limit.min > (axis_count(limit.axes) == 1 ? -farthest_bound : 0);
    const bool has_max = limit.max < farthest_bound;
    if (!has_min && !has_max) return;
    JointRow row{.kind = kind_of(limit),
                 .low = has_min ? limit.min : -farthest_bound,
                 .high = has_max ? limit.max : farthest_bound,
                 .target = has_min ? limit.min : 0,
                 .stiffness = limit.stiffness.value_or(0),
                 .damping = limit.damping,
                 .max_force = greatest_force};
    if (row.kind.measure == JointMeasure::twist) {
        // A range of a whole turn or more excludes no orientation.
        if (has_min && has_max && limit.max - limit.min >= 2 * half_turn) return;
        // With only one bound, three quarters of a turn count as within the limit, and one quarter as beyond it.
        if (has_min && has_max)
            row.middle = (limit.min + limit.max) / 2;
        else
            row.middle = has_min ? limit.min + half_turn / 2 : limit.max - half_turn / 2;
    }
    if (limit.min == limit.max)
        row.kind.action = limit.stiffness ? RowAction::force_drive : RowAction::lock;
    else
        row.kind.action = limit.stiffness ? RowAction::soft_limit : RowAction::hard_limit;
    rows.push_back(row);
}

void add_axis_springs(const JointLimit& limit, std::vector<JointRow>& rows) {
    for (std::uint8_t axis = 0; axis < 3; ++axis)
        if (limit.axes[axis])
            rows.push_back({.kind = {single_axis_measure(limit.freedom), axis, RowAction::force_drive},
                            .stiffness = limit.stiffness.value_or(0),
                            .damping = limit.damping,
                            .max_force = greatest_force});
}

void add_locks(const glm::bvec3& linear, const glm::bvec3& angular, JointRows& joint) {
    joint.pinned = all(linear);
    for (std::uint8_t axis = 0; axis < 3; ++axis) {
        if (linear[axis] && !joint.pinned) joint.rows.push_back({{JointMeasure::offset, axis}});
        if (all(angular)) joint.rows.push_back({{JointMeasure::rotation_vector, axis}});
    }
    if (axis_count(angular) == 1) joint.rows.push_back({{JointMeasure::twist, axis_that_is(angular, true)}});
    if (axis_count(angular) != 2) return;
    for (const JointMeasure tilt : {JointMeasure::tilt_to_next, JointMeasure::tilt_to_last})
        joint.rows.push_back({{tilt, axis_that_is(angular, false)}});
}

void add_drive(const JointDrive& drive, std::vector<JointRow>& rows) {
    if (drive.max_force == 0 || (drive.stiffness == 0 && drive.damping == 0)) return;
    JointRow row{.kind = {single_axis_measure(drive.freedom), static_cast<std::uint8_t>(drive.axis),
                          drive.acceleration ? RowAction::acceleration_drive : RowAction::force_drive},
                 .low = -farthest_bound,
                 .high = farthest_bound,
                 .target = drive.position_target,
                 .stiffness = drive.stiffness,
                 .damping = drive.damping,
                 .speed = drive.velocity_target,
                 .max_force = std::min(drive.max_force, greatest_force),
                 .middle = drive.position_target};
    // It takes the shorter way round to its target, unless a limit stands in that way.
    for (const JointRow& other : rows) {
        if (other.kind != RowKind{row.kind.measure, row.kind.axis, RowAction::hard_limit}) continue;
        row.low = other.low;
        row.high = other.high;
        row.middle = other.middle;
    }
    rows.push_back(row);
}

int solving_order(const JointRow& row) {
    if (row.kind.action == RowAction::lock) return 0;
    return row.kind.action == RowAction::hard_limit ? 2 : 1;
}
} // namespace

JointRows rows_of(const JointDefinition& definition) {
    JointRows joint;
    glm::bvec3 linear{false};
    glm::bvec3 angular{false};
    for (const JointLimit& limit : definition.limits) {
        glm::bvec3& locks = limit.freedom == Freedom::linear ? linear : angular;
        if (!holds_at_zero(limit))
            add_range(limit, joint.rows);
        else if (limit.stiffness)
            add_axis_springs(limit, joint.rows);
        else
            locks = locks || limit.axes;
    }
    add_locks(linear, angular, joint);
    for (const JointDrive& drive : definition.drives) add_drive(drive, joint.rows);
    std::ranges::stable_sort(joint.rows, {}, solving_order);
    return joint;
}
} // namespace amble::bodies
