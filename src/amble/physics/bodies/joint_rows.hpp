#pragma once
#include <cstdint>
#include <vector>

#include "amble/physics/bodies/joint_definition.hpp"

// A joint's limits and drives, rewritten as the scalar constraints (rows) that the solver works on.
namespace amble::bodies {
/// What a row measures of frame a, from the base frame b.
enum class JointMeasure : std::uint8_t {
    offset,          ///< Along the axis.
    line_distance,   ///< From the axis.
    point_distance,  ///< From the origin.
    twist,           ///< The angle about the axis.
    tilt_to_next,    ///< The sine of the angle by which a's axis leans towards the next axis of b.
    tilt_to_last,    ///< The same, towards the remaining axis of b.
    cone_angle,      ///< Between the two frames' axes.
    rotation_vector, ///< Its part along the axis, for small rotations.
    rotation_angle,  ///< Of the whole rotation.
};

/// What a row does about its measure.
enum class RowAction : std::uint8_t {
    lock,               ///< Holds it at `low`.
    hard_limit,         ///< Keeps it from `low` to `high`.
    soft_limit,         ///< Pushes it back to that range with a spring.
    force_drive,        ///< A spring to `target`, and a damper to `speed` within that range.
    acceleration_drive, ///< The same, scaled by the row's effective mass.
};

/// Joints whose rows are of the same kinds are solved side by side.
struct RowKind {
    JointMeasure measure = JointMeasure::offset;
    std::uint8_t axis = 0;
    RowAction action = RowAction::lock;

    bool operator==(const RowKind&) const = default;
    [[nodiscard]] bool angular() const { return measure >= JointMeasure::twist; }
};

struct JointRow {
    RowKind kind;
    float low = 0;
    float high = 0;
    float target = 0;
    float stiffness = 0;
    float damping = 0;
    float speed = 0;
    float max_force = 0;
    float middle = 0;  ///< A twist is measured within half a turn of this angle.
    float impulse = 0; ///< In the last substep. The next step starts from it.
};

struct JointRows {
    bool pinned = false;        ///< Whether all three linear axes are locked. They are then solved as a block.
    std::vector<JointRow> rows; ///< Locks, then drives, then limits, which so take priority over drives.
};

[[nodiscard]] JointRows rows_of(const JointDefinition& definition);
} // namespace amble::bodies
