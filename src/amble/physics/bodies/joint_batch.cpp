#include "amble/physics/bodies/joint_batch.hpp"

#include "amble/physics/bodies/joint_measures.hpp"
#include "amble/physics/bodies/joint_swings.hpp"

namespace amble::bodies {
namespace {
using lanes::splat;

// Metres or radians a second: an error is undone no faster, so that a joint made far from closed does not explode.
constexpr float fastest_recovery = 10;
// A row that keeps less than this share of its inverse mass, once it is orthogonal, only repeats the earlier ones.
constexpr float redundant_share = 1e-8f;
// Of the trace. Added to the pin's diagonal, it keeps the factors positive in spite of rounding.
constexpr float pin_regularisation = 2e-7f;
// The errors that count as a strain of 1: a share of the joint's size, from `least_tolerated_gap` up, and an angle.
constexpr float tolerated_stretch = 0.015f;
constexpr float most_tolerated_gap = 0.0075f;
constexpr float tolerated_angle = 0.02f;
// A motor that makes less than this share of its speed has stalled.
constexpr float stalled_share = 0.1f;
// Radians in a substep: the most for which rotation_by() is accurate.
constexpr float largest_turn = 1;
// An impulse beyond this, in SI units, is about to overflow.
constexpr float largest_impulse = 1e18f;

Float4 clamped(Float4 value, Float4 bound) {
    return lanes::min(lanes::max(value, -bound), bound);
}

// Adds what a body's spin gives to the pin's inverse mass, a symmetric matrix that is held as an inertia is.
void add_lever(WideInertia& sum, const WideInertia& inertia, const Wide3& r) {
    const auto [xx, yy, zz] = inertia.diagonal;
    const auto [xy, xz, yz] = inertia.others;
    // The spins that unit impulses along X, Y and Z give.
    const Wide3 from_x{xy * r.z - xz * r.y, yy * r.z - yz * r.y, yz * r.z - zz * r.y};
    const Wide3 from_y{xz * r.x - xx * r.z, yz * r.x - xy * r.z, zz * r.x - xz * r.z};
    const Float4 from_z_x = xx * r.y - xy * r.x;
    const Float4 from_z_y = xy * r.y - yy * r.x;
    const Wide3 speed_from_x = cross(from_x, r);
    sum.diagonal =
        sum.diagonal + Wide3{speed_from_x.x, from_y.z * r.x - from_y.x * r.z, from_z_x * r.y - from_z_y * r.x};
    sum.others = sum.others + Wide3{speed_from_x.y, speed_from_x.z, from_y.x * r.y - from_y.y * r.x};
}

WideFactors factor_pin(const JointBatch& batch) {
    const Float4 linear = batch.inverse_mass_a + batch.inverse_mass_b;
    WideInertia k{{linear, linear, linear}, zero_vectors()};
    add_lever(k, batch.inertia_a, batch.arm_a);
    add_lever(k, batch.inertia_b, batch.arm_b);
    const Float4 extra = (k.diagonal.x + k.diagonal.y + k.diagonal.z) * pin_regularisation;
    // No pivot of this matrix is below the linear part, whatever rounding makes of it.
    const auto pivot = [&](Float4 value) { return 1 / (lanes::max(value, linear) + extra); };
    const Float4 x = pivot(k.diagonal.x);
    const Float4 yx = k.others.x * x;
    const Float4 zx = k.others.y * x;
    const Float4 y = pivot(k.diagonal.y - yx * k.others.x);
    const Float4 rest = k.others.z - zx * k.others.x;
    const Float4 zy = rest * y;
    return {{x, y, pivot(k.diagonal.z - zx * k.others.y - zy * rest)}, {yx, zx, zy}};
}

// The impulse at the pin that changes its velocity by `change`.
Wide3 pin_impulse_for(const JointBatch& batch, const Wide3& change) {
    const auto& [inverse, lower] = batch.pin_factors;
    const Float4 rest_y = change.y - lower.x * change.x;
    const Float4 z = (change.z - lower.y * change.x - lower.z * rest_y) * inverse.z;
    const Float4 y = rest_y * inverse.y - lower.z * z;
    return {change.x * inverse.x - lower.x * y - lower.y * z, y, z};
}

void apply_at_pin(const JointBatch& batch, Pairs& pairs, const Wide3& impulse) {
    pairs.push(batch, impulse);
    pairs.a.angular = pairs.a.angular + batch.inertia_a * cross(batch.arm_a, impulse);
    pairs.b.angular = pairs.b.angular - batch.inertia_b * cross(batch.arm_b, impulse);
}

void apply_along(const JointBatch& batch, Pairs& pairs, const BatchRow& row, Float4 impulse) {
    pairs.push(batch, row.direction * impulse);
    pairs.turn(row.jacobian, impulse);
}

// Makes a row orthogonal to the pin and to the earlier locks (Gram-Schmidt).
void make_orthogonal(const JointBatch& batch, BatchRow& row) {
    const Float4 linear = batch.inverse_mass_a + batch.inverse_mass_b;
    Jacobian& jacobian = row.jacobian;
    const auto find_turns = [&] {
        jacobian.turn_a = batch.inertia_a * jacobian.arm_a;
        jacobian.turn_b = batch.inertia_b * jacobian.arm_b;
        return dot(row.direction, row.direction) * linear + coupling(jacobian, jacobian);
    };
    const Float4 whole = find_turns();
    if (batch.pinned) {
        const Wide3 reaction = pin_impulse_for(batch, row.direction * linear + cross(jacobian.turn_a, batch.arm_a) +
                                                          cross(jacobian.turn_b, batch.arm_b));
        row.direction = row.direction - reaction;
        jacobian.arm_a = jacobian.arm_a - cross(batch.arm_a, reaction);
        jacobian.arm_b = jacobian.arm_b - cross(batch.arm_b, reaction);
        row.error -= dot(reaction, batch.pin_error);
    }
    for (const BatchRow& lock : batch.rows) {
        if (&lock == &row || lock.kind.action != RowAction::lock) break;
        const Float4 share =
            (dot(row.direction, lock.direction) * linear + coupling(jacobian, lock.jacobian)) * lock.mass;
        row.direction = row.direction - lock.direction * share;
        jacobian.arm_a = jacobian.arm_a - lock.jacobian.arm_a * share;
        jacobian.arm_b = jacobian.arm_b - lock.jacobian.arm_b * share;
        row.error -= lock.error * share;
    }
    row.inverse_mass = find_turns();
    const lanes::Mask4 free = row.inverse_mass > whole * redundant_share;
    row.mass = free ? 1 / row.inverse_mass : splat(0);
    row.impulse = free ? row.impulse : splat(0);
}

void update_row(const JointBatch& batch, BatchRow& row, const JointFrames& frames, float largest_error) {
    const auto [value, gradient] = measure_row(row, batch.gap, frames);
    row.position = value;
    row.error = clamped(value - row.low, splat(largest_error));
    if (row.kind.angular()) {
        row.direction = zero_vectors();
        row.jacobian.arm_a = row.jacobian.arm_b = gradient;
    } else {
        row.direction = gradient;
        row.jacobian.arm_a = cross(batch.arm_a, gradient);
        row.jacobian.arm_b = cross(batch.arm_b + batch.gap, gradient);
    }
    make_orthogonal(batch, row);
}

// The impulse of a spring to `target` and a damper to the row's speed, by the implicit Euler rule.
Float4 spring_impulse(const BatchRow& row, Float4 speed, Float4 target, float substep) {
    const Float4 scale = row.kind.action == RowAction::acceleration_drive ? row.mass * substep : splat(substep);
    // A motor slows as it nears a limit. Otherwise one with no greatest force would overpower that limit.
    const Float4 wanted_speed =
        lanes::min(lanes::max(row.speed, lanes::min((row.low - row.position) * (1 / substep), splat(0))),
                   lanes::max((row.high - row.position) * (1 / substep), splat(0)));
    const Float4 resistance = (row.damping + row.stiffness * substep) * scale;
    const Float4 pull = (row.stiffness * (target - row.position) + row.damping * wanted_speed) * scale;
    return (pull - resistance * (speed - row.impulse * row.inverse_mass)) / (1 + resistance * row.inverse_mass);
}

// The impulse that stops a row at a bound, which is `room` away on the side that `side`, 1 or -1, pushes away from.
Float4 stop_impulse(const BatchRow& row, Float4 speed, Float4 room, float side, const JointStep& step) {
    const lanes::Mask4 within = room > 0;
    const Float4 allowed =
        within ? room * (1 / step.substep) : lanes::max(room * step.softness.push_rate, splat(-fastest_recovery));
    const Float4 impulse = (row.impulse - row.mass * speed) * side - row.mass * allowed;
    return lanes::max(impulse * (within ? splat(1) : splat(step.softness.stiffness)), splat(0)) * side;
}

Float4 wanted_impulse(const BatchRow& row, Float4 speed, const JointStep& step) {
    switch (row.kind.action) {
    case RowAction::lock:
        return (row.impulse - row.mass * (speed + row.error * step.softness.push_rate)) * step.softness.stiffness;
    case RowAction::hard_limit:
        return stop_impulse(row, speed, row.position - row.low, 1, step) +
               stop_impulse(row, speed, row.high - row.position, -1, step);
    case RowAction::soft_limit: {
        const Float4 nearest = lanes::min(lanes::max(row.position, row.low), row.high);
        const Float4 impulse = spring_impulse(row, speed, nearest, step.substep);
        return impulse * (nearest - row.position) > 0 ? impulse : splat(0);
    }
    default: return clamped(spring_impulse(row, speed, row.target, step.substep), row.max_force * step.substep);
    }
}

Float4 speed_along(const BatchRow& row, const Pairs& pairs) {
    return pairs.along(row.direction) + pairs.about(row.jacobian);
}

// Holds the dynamic bodies to the speed limits, and forgets an impulse that has overflowed.
[[gnu::noinline]] void limit_speeds(JointBatch& batch, std::span<Twist> velocities) {
    Pairs pairs(batch, velocities);
    for (const auto& [twist, inverse_mass] :
         {std::pair(&pairs.a, batch.inverse_mass_a), std::pair(&pairs.b, batch.inverse_mass_b)}) {
        const lanes::Mask4 dynamic = inverse_mass > 0;
        shorten(twist->linear, exceeds(twist->linear, fastest_speed) & dynamic, fastest_speed);
        shorten(twist->angular, exceeds(twist->angular, fastest_spin) & dynamic, fastest_spin);
    }
    pairs.write(batch, velocities);
    shorten(batch.pin_impulse, exceeds(batch.pin_impulse, largest_impulse), largest_impulse);
    for (BatchRow& row : batch.rows) row.impulse = magnitude(row.impulse) <= largest_impulse ? row.impulse : splat(0);
}

void solve_batch(JointBatch& batch, std::span<Twist> velocities, const JointStep& step) {
    Pairs pairs(batch, velocities);
    if (batch.pinned) {
        const Wide3 rigid =
            pin_impulse_for(batch, relative_velocity(batch, pairs) + batch.pin_error * splat(step.softness.push_rate));
        const Wide3 impulse = (batch.pin_impulse - rigid) * splat(step.softness.stiffness);
        apply_at_pin(batch, pairs, impulse - batch.pin_impulse);
        batch.pin_impulse = impulse;
    }
    for (BatchRow& row : batch.rows) {
        const Float4 impulse = row.mass > 0 ? wanted_impulse(row, speed_along(row, pairs), step) : splat(0);
        apply_along(batch, pairs, row, impulse - row.impulse);
        row.impulse = impulse;
    }
    pairs.write(batch, velocities);
    // One test stands in for four, and errs towards true.
    const Float4 shares = (dot(pairs.a.linear, pairs.a.linear) + dot(pairs.b.linear, pairs.b.linear)) *
                              (2 / (fastest_speed * fastest_speed)) +
                          (dot(pairs.a.angular, pairs.a.angular) + dot(pairs.b.angular, pairs.b.angular)) *
                              (2 / (fastest_spin * fastest_spin));
    if (lanes::bits(~(shares < 1)) != 0) limit_speeds(batch, velocities);
}

// The greatest ratio of error to tolerance among the hard constraints.
Float4 strain_of(const JointBatch& batch) {
    const Float4 gap = length_of(batch.gap);
    const Float4 size = length_of(batch.arm_a) + length_of(batch.arm_b) + gap;
    const Float4 per_metre =
        1 / lanes::min(lanes::max(size * tolerated_stretch, splat(least_tolerated_gap)), splat(most_tolerated_gap));
    Float4 strain = batch.pinned ? gap * per_metre : splat(0);
    for (const BatchRow& row : batch.rows) {
        if (row.kind.action != RowAction::lock && row.kind.action != RowAction::hard_limit) continue;
        const Float4 beyond = row.mass > 0 ? lanes::max(row.low - row.position, row.position - row.high) : splat(0);
        strain = lanes::max(strain, beyond * (row.kind.angular() ? splat(1 / tolerated_angle) : per_metre));
    }
    return strain;
}

// One end of a joint at the start of a step.
struct PlacedEnd {
    DVec3 center;
    Vec3 arm;
};

PlacedEnd place_end(const SimulationState& state, const JointState& joint, int side) {
    const Body& body = state.bodies[joint.body[side]];
    const DVec3 anchor = body.pose * joint.frame[side].position;
    // The centre of a static body may be kilometres away, which a float could not span.
    return body.awake() ? PlacedEnd{body.center, anchor - body.center} : PlacedEnd{anchor, Vec3(0)};
}

WideQuat frames_of(const JointBatch& batch, const SimulationState& state, int side) {
    std::array<Quat, lane_count> turns;
    for (int lane = 0; lane < lane_count; ++lane) {
        const JointState& joint = *batch.joint[lane];
        turns[lane] = Quat(state.bodies[joint.body[side]].pose.rotation * joint.frame[side].rotation);
    }
    return {side_by_side([&](int lane) { return Vec3(turns[lane].x, turns[lane].y, turns[lane].z); }),
            side_by_side([&](int lane) { return turns[lane].w; })};
}
} // namespace

[[gnu::flatten]] void prepare(JointBatch& batch, const SimulationState& state,
                              std::span<const InverseMass> inverse_masses, const JointStep& step) {
    load_inverse_masses(batch, inverse_masses);
    batch.inertia_a = inertias_of(inverse_masses, batch.slot_a);
    batch.inertia_b = inertias_of(inverse_masses, batch.slot_b);
    std::array<std::array<PlacedEnd, 2>, lane_count> ends;
    for (int lane = 0; lane < lane_count; ++lane)
        ends[lane] = {place_end(state, *batch.joint[lane], 0), place_end(state, *batch.joint[lane], 1)};
    batch.first_arm_a = side_by_side([&](int lane) { return ends[lane][0].arm; });
    batch.first_arm_b = side_by_side([&](int lane) { return ends[lane][1].arm; });
    batch.b_to_a = side_by_side([&](int lane) { return Vec3(ends[lane][0].center - ends[lane][1].center); });
    batch.swing_a = swing_of(batch.inertia_a, batch.first_arm_a);
    batch.swing_b = swing_of(batch.inertia_b, batch.first_arm_b);
    batch.pinned = batch.joint[0]->pinned;
    batch.pin_impulse = side_by_side([&](int lane) { return batch.joint[lane]->pin_impulse * step.impulse_scale; });
    batch.total_impulse = batch.total_angular_impulse = zero_vectors();
    batch.turn_a = batch.turn_b = WideQuat{zero_vectors(), splat(1)};
    if (batch.rows.empty()) return;

    batch.first_frame_a = frames_of(batch, state, 0);
    batch.first_frame_b = frames_of(batch, state, 1);
    for (std::size_t i = 0; i < batch.rows.size(); ++i) {
        const auto of_rows = [&](float JointRow::* member) {
            return side_by_side([&](int lane) { return batch.joint[lane]->rows[i].*member; });
        };
        BatchRow& row = batch.rows[i];
        row.kind = batch.joint[0]->rows[i].kind;
        row.impulse = of_rows(&JointRow::impulse) * step.impulse_scale;
        row.low = of_rows(&JointRow::low);
        row.high = of_rows(&JointRow::high);
        row.middle = of_rows(&JointRow::middle);
        if (row.kind.action == RowAction::lock || row.kind.action == RowAction::hard_limit) continue;
        row.target = of_rows(&JointRow::target);
        row.stiffness = of_rows(&JointRow::stiffness);
        row.damping = of_rows(&JointRow::damping);
        row.speed = of_rows(&JointRow::speed);
        row.max_force = of_rows(&JointRow::max_force);
    }
}

[[gnu::flatten]] void warm_start(std::span<JointBatch> batches, std::span<Twist> velocities,
                                 std::span<const Twist> moves, const JointStep& step) {
    const float largest_error = fastest_recovery / step.softness.push_rate;
    for (JointBatch& batch : batches) {
        const Wide3 moved = gather(moves, batch.slot_a, &Twist::linear) - gather(moves, batch.slot_b, &Twist::linear);
        batch.arm_a = batch.turn_a * batch.first_arm_a;
        batch.arm_b = batch.turn_b * batch.first_arm_b;
        batch.gap = batch.b_to_a + (batch.arm_a - batch.arm_b) + moved;
        if (batch.pinned) {
            batch.pin_factors = factor_pin(batch);
            batch.pin_error = batch.gap * (largest_error / lanes::max(length_of(batch.gap), splat(largest_error)));
        }
        if (!batch.rows.empty()) {
            const WideQuat frame_a = batch.turn_a * batch.first_frame_a;
            const WideQuat frame_b = batch.turn_b * batch.first_frame_b;
            const JointFrames frames{axes_of(frame_a), axes_of(frame_b), frame_a, frame_b};
            for (BatchRow& row : batch.rows) update_row(batch, row, frames, largest_error);
        }

        Wide3 impulse = batch.pin_impulse;
        const Wide3 pin_moment = cross(batch.arm_a, impulse);
        Wide3 moment_a = pin_moment;
        Wide3 moment_b = cross(batch.arm_b, impulse);
        for (const BatchRow& row : batch.rows) {
            impulse = impulse + row.direction * row.impulse;
            moment_a = moment_a + row.jacobian.arm_a * row.impulse;
            moment_b = moment_b + row.jacobian.arm_b * row.impulse;
        }
        batch.total_impulse = batch.total_impulse + impulse;
        if (!batch.rows.empty())
            batch.total_angular_impulse = batch.total_angular_impulse + moment_a - cross(batch.arm_a, impulse);
        Pairs pairs(batch, velocities);
        pairs.push(batch, impulse);
        pairs.a.angular = pairs.a.angular + batch.inertia_a * moment_a;
        pairs.b.angular = pairs.b.angular - batch.inertia_b * moment_b;
        pairs.write(batch, velocities);
    }
}

[[gnu::flatten]] bool solve_joints(std::span<JointBatch> batches, std::span<Twist> velocities, const JointStep& step) {
    lanes::Mask4 quick{};
    for (JointBatch& batch : batches) {
        solve_batch(batch, velocities, step);
        quick |= swings_quickly(batch, step.substep);
    }
    return lanes::bits(quick) != 0;
}

// Tension pulls a lever, or a rope, into line like a spring. The rows leave out that geometric stiffness, so it is
// integrated explicitly and blows up if it is too great (Andrews, Teichmann and Kry, 2017).
[[gnu::flatten]] void damp_swings(std::span<JointBatch> batches, std::span<Twist> velocities, float substep) {
    for (JointBatch& batch : batches) {
        if (lanes::bits(swings_quickly(batch, substep)) == 0) continue;
        Pairs pairs(batch, velocities);
        for (const BatchRow& row : batch.rows) {
            if (!is_distance(row)) continue;
            const Wide3 normal = length_and_direction(batch.gap).gradient;
            const Wide3 first = length_and_direction(cross(normal, relative_velocity(batch, pairs))).gradient;
            for (const Wide3& across : {cross(first, normal), first})
                damp_across(batch, pairs, across, sideways_stiffness(row, substep));
        }
        const Float4 pull = length_of(pull_of(batch)) * substep;
        pairs.a.angular = pairs.a.angular * kept_share(pull * batch.swing_a);
        pairs.b.angular = pairs.b.angular * kept_share(pull * batch.swing_b);
        pairs.write(batch, velocities);
        limit_speeds(batch, velocities);
    }
}

[[gnu::flatten]] void turn_frames(std::span<JointBatch> batches, std::span<const Twist> velocities, float substep) {
    const auto rotation_of = [&](const Slots& slots) {
        Wide3 turn = gather(velocities, slots, &Twist::angular) * splat(substep);
        if (const lanes::Mask4 wild = exceeds(turn, largest_turn); lanes::bits(wild) != 0)
            shorten(turn, wild, largest_turn);
        return rotation_by(turn);
    };
    for (JointBatch& batch : batches) {
        batch.turn_a = rotation_of(batch.slot_a) * batch.turn_a;
        batch.turn_b = rotation_of(batch.slot_b) * batch.turn_b;
    }
}

[[gnu::flatten]] void relax(std::span<JointBatch> batches, std::span<Twist> velocities, const JointStep& step) {
    const JointStep rigid{step.substep, {.push_rate = 0, .stiffness = 1}, step.impulse_scale};
    for (JointBatch& batch : batches) solve_batch(batch, velocities, rigid);
}

[[gnu::flatten]] void store(const JointBatch& batch, std::span<const Twist> velocities, const JointStep& step,
                            float seconds) {
    lanes::Mask4 driving{};
    for (const BatchRow& row : batch.rows)
        if (row.kind.action == RowAction::force_drive || row.kind.action == RowAction::acceleration_drive)
            driving |= speed_along(row, Pairs(batch, velocities)) * row.speed > stalled_share * row.speed * row.speed;
    const Float4 strain = strain_of(batch);
    const Float4 force = length_of(batch.total_impulse * splat(1 / seconds));
    const Float4 torque = length_of(batch.total_angular_impulse * splat(1 / seconds));
    const float scale = 1 / step.impulse_scale;
    for (int lane = 0; lane < batch.lanes_used; ++lane) {
        JointState& joint = *batch.joint[lane];
        joint.pin_impulse = batch.pin_impulse.lane(lane) * scale;
        for (std::size_t i = 0; i < batch.rows.size(); ++i) joint.rows[i].impulse = batch.rows[i].impulse[lane] * scale;
        joint.force = force[lane];
        joint.torque = torque[lane];
        joint.strain = strain[lane];
        joint.driving = driving[lane] != 0;
    }
}
} // namespace amble::bodies
