#include "amble/physics/bodies/kernels/joint_batch.hpp"

#include "amble/physics/bodies/kernels/joint_measures.hpp"
#include "amble/physics/bodies/kernels/joint_swings.hpp"

namespace amble::bodies::AMBLE_WIDTH {
namespace {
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

Floats clamped(Floats value, Floats bound) {
    return min(max(value, -bound), bound);
}

// Adds what a body's spin gives to the pin's inverse mass, a symmetric matrix that is held as an inertia is.
void add_lever(WideInertia& sum, const WideInertia& inertia, const Wide3& r) {
    const auto [xx, yy, zz] = inertia.diagonal;
    const auto [xy, xz, yz] = inertia.others;
    // The spins that unit impulses along X, Y and Z give.
    const Wide3 from_x{xy * r.z - xz * r.y, yy * r.z - yz * r.y, yz * r.z - zz * r.y};
    const Wide3 from_y{xz * r.x - xx * r.z, yz * r.x - xy * r.z, zz * r.x - xz * r.z};
    const Floats from_z_x = xx * r.y - xy * r.x;
    const Floats from_z_y = xy * r.y - yy * r.x;
    const Wide3 speed_from_x = cross(from_x, r);
    sum.diagonal =
        sum.diagonal + Wide3{speed_from_x.x, from_y.z * r.x - from_y.x * r.z, from_z_x * r.y - from_z_y * r.x};
    sum.others = sum.others + Wide3{speed_from_x.y, speed_from_x.z, from_y.x * r.y - from_y.y * r.x};
}

WideFactors factor_pin(const JointBatch& batch) {
    const Floats linear = batch.inverse_mass_a + batch.inverse_mass_b;
    WideInertia k{{linear, linear, linear}, zero_vectors()};
    add_lever(k, batch.inertia_a, batch.arm_a);
    add_lever(k, batch.inertia_b, batch.arm_b);
    const Floats extra = (k.diagonal.x + k.diagonal.y + k.diagonal.z) * pin_regularisation;
    // No pivot of this matrix is below the linear part, whatever rounding makes of it.
    const auto pivot = [&](Floats value) { return 1 / (max(value, linear) + extra); };
    const Floats x = pivot(k.diagonal.x);
    const Floats yx = k.others.x * x;
    const Floats zx = k.others.y * x;
    const Floats y = pivot(k.diagonal.y - yx * k.others.x);
    const Floats rest = k.others.z - zx * k.others.x;
    const Floats zy = rest * y;
    return {{x, y, pivot(k.diagonal.z - zx * k.others.y - zy * rest)}, {yx, zx, zy}};
}

// The impulse at the pin that changes its velocity by `change`.
Wide3 pin_impulse_for(const JointBatch& batch, const Wide3& change) {
    const auto& [inverse, lower] = batch.pin_factors;
    const Floats rest_y = change.y - lower.x * change.x;
    const Floats z = (change.z - lower.y * change.x - lower.z * rest_y) * inverse.z;
    const Floats y = rest_y * inverse.y - lower.z * z;
    return {change.x * inverse.x - lower.x * y - lower.y * z, y, z};
}

void apply_at_pin(const JointBatch& batch, Pairs& pairs, const Wide3& impulse) {
    pairs.push(batch, impulse);
    pairs.a.angular = pairs.a.angular + batch.inertia_a * cross(batch.arm_a, impulse);
    pairs.b.angular = pairs.b.angular - batch.inertia_b * cross(batch.arm_b, impulse);
}

void apply_along(const JointBatch& batch, Pairs& pairs, const BatchRow& row, Floats impulse) {
    pairs.push(batch, row.direction * impulse);
    pairs.turn(row.jacobian, impulse);
}

// Makes a row orthogonal to the pin and to the earlier locks (Gram-Schmidt).
void make_orthogonal(const JointBatch& batch, BatchRow& row) {
    const Floats linear = batch.inverse_mass_a + batch.inverse_mass_b;
    Jacobian& jacobian = row.jacobian;
    const auto find_turns = [&] {
        jacobian.turn_a = batch.inertia_a * jacobian.arm_a;
        jacobian.turn_b = batch.inertia_b * jacobian.arm_b;
        return dot(row.direction, row.direction) * linear + coupling(jacobian, jacobian);
    };
    const Floats whole = find_turns();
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
        const Floats share =
            (dot(row.direction, lock.direction) * linear + coupling(jacobian, lock.jacobian)) * lock.mass;
        row.direction = row.direction - lock.direction * share;
        jacobian.arm_a = jacobian.arm_a - lock.jacobian.arm_a * share;
        jacobian.arm_b = jacobian.arm_b - lock.jacobian.arm_b * share;
        row.error -= lock.error * share;
    }
    row.inverse_mass = find_turns();
    const Mask free = row.inverse_mass > whole * redundant_share;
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
Floats spring_impulse(const BatchRow& row, Floats speed, Floats target, float substep) {
    const Floats scale = row.kind.action == RowAction::acceleration_drive ? row.mass * substep : splat(substep);
    // A motor slows as it nears a limit. Otherwise one with no greatest force would overpower that limit.
    const Floats wanted_speed = min(max(row.speed, min((row.low - row.position) * (1 / substep), splat(0))),
                                    max((row.high - row.position) * (1 / substep), splat(0)));
    const Floats resistance = (row.damping + row.stiffness * substep) * scale;
    const Floats pull = (row.stiffness * (target - row.position) + row.damping * wanted_speed) * scale;
    return (pull - resistance * (speed - row.impulse * row.inverse_mass)) / (1 + resistance * row.inverse_mass);
}

// The impulse that stops a row at a bound, which is `room` away on the side that `side`, 1 or -1, pushes away from.
Floats stop_impulse(const BatchRow& row, Floats speed, Floats room, float side, const JointStep& step) {
    const Mask within = room > 0;
    const Floats allowed =
        within ? room * (1 / step.substep) : max(room * step.softness.push_rate, splat(-fastest_recovery));
    const Floats impulse = (row.impulse - row.mass * speed) * side - row.mass * allowed;
    return max(impulse * (within ? splat(1) : splat(step.softness.stiffness)), splat(0)) * side;
}

Floats wanted_impulse(const BatchRow& row, Floats speed, const JointStep& step) {
    switch (row.kind.action) {
    case RowAction::lock:
        return (row.impulse - row.mass * (speed + row.error * step.softness.push_rate)) * step.softness.stiffness;
    case RowAction::hard_limit:
        return stop_impulse(row, speed, row.position - row.low, 1, step) +
               stop_impulse(row, speed, row.high - row.position, -1, step);
    case RowAction::soft_limit: {
        const Floats nearest = min(max(row.position, row.low), row.high);
        const Floats impulse = spring_impulse(row, speed, nearest, step.substep);
        return impulse * (nearest - row.position) > 0 ? impulse : splat(0);
    }
    default: return clamped(spring_impulse(row, speed, row.target, step.substep), row.max_force * step.substep);
    }
}

Floats speed_along(const BatchRow& row, const Pairs& pairs) {
    return pairs.along(row.direction) + pairs.about(row.jacobian);
}

// In the chosen lanes: holds the dynamic bodies to the speed limits, and forgets an impulse that has overflowed.
[[gnu::noinline]] void limit_speeds(JointBatch& batch, std::span<Twist> velocities, const Mask& chosen) {
    Pairs pairs(batch, velocities);
    const auto limit = [&](WideTwist& twist, Floats inverse_mass) {
        const Mask dynamic = (inverse_mass > 0) & chosen;
        shorten(twist.linear, exceeds(twist.linear, fastest_speed) & dynamic, fastest_speed);
        shorten(twist.angular, exceeds(twist.angular, fastest_spin) & dynamic, fastest_spin);
    };
    limit(pairs.a, batch.inverse_mass_a);
    limit(pairs.b, batch.inverse_mass_b);
    pairs.write(batch, velocities);
    shorten(batch.pin_impulse, exceeds(batch.pin_impulse, largest_impulse) & chosen, largest_impulse);
    for (BatchRow& row : batch.rows)
        row.impulse = (magnitude(row.impulse) <= largest_impulse) | ~chosen ? row.impulse : splat(0);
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
        const Floats impulse = row.mass > 0 ? wanted_impulse(row, speed_along(row, pairs), step) : splat(0);
        apply_along(batch, pairs, row, impulse - row.impulse);
        row.impulse = impulse;
    }
    pairs.write(batch, velocities);
    // One test stands in for four, and errs towards true.
    const Floats shares = (dot(pairs.a.linear, pairs.a.linear) + dot(pairs.b.linear, pairs.b.linear)) *
                              (2 / (fastest_speed * fastest_speed)) +
                          (dot(pairs.a.angular, pairs.a.angular) + dot(pairs.b.angular, pairs.b.angular)) *
                              (2 / (fastest_spin * fastest_spin));
    if (const Mask fast = ~(shares < 1); any(fast)) limit_speeds(batch, velocities, fast);
}

// The greatest ratio of error to tolerance among the hard constraints.
Floats strain_of(const JointBatch& batch) {
    const Floats gap = length_of(batch.gap);
    const Floats size = length_of(batch.arm_a) + length_of(batch.arm_b) + gap;
    const Floats per_metre =
        1 / min(max(size * tolerated_stretch, splat(least_tolerated_gap)), splat(most_tolerated_gap));
    Floats strain = batch.pinned ? gap * per_metre : splat(0);
    for (const BatchRow& row : batch.rows) {
        if (row.kind.action != RowAction::lock && row.kind.action != RowAction::hard_limit) continue;
        const Floats beyond = row.mass > 0 ? max(row.low - row.position, row.position - row.high) : splat(0);
        strain = max(strain, beyond * (row.kind.angular() ? splat(1 / tolerated_angle) : per_metre));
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
    std::array<lanes::Float4, lane_count> arm_a, arm_b, b_to_a;
    for (int lane = 0; lane < lane_count; ++lane) {
        const PlacedEnd a = place_end(state, *batch.joint[lane], 0);
        const PlacedEnd b = place_end(state, *batch.joint[lane], 1);
        arm_a[lane] = in_lanes(a.arm);
        arm_b[lane] = in_lanes(b.arm);
        b_to_a[lane] = in_lanes(a.center - b.center);
    }
    batch.first_arm_a = gather([&](int lane) { return arm_a[lane]; });
    batch.first_arm_b = gather([&](int lane) { return arm_b[lane]; });
    batch.b_to_a = gather([&](int lane) { return b_to_a[lane]; });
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
            batch.pin_error = batch.gap * (largest_error / max(length_of(batch.gap), splat(largest_error)));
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
    Mask quick{};
    for (JointBatch& batch : batches) {
        solve_batch(batch, velocities, step);
        quick |= swings_quickly(batch, step.substep);
    }
    return any(quick);
}

// Tension pulls a lever, or a rope, into line like a spring. The rows leave out that geometric stiffness, so it is
// integrated explicitly and blows up if it is too great (Andrews, Teichmann and Kry, 2017).
[[gnu::flatten]] void damp_swings(std::span<JointBatch> batches, std::span<Twist> velocities, float substep) {
    for (JointBatch& batch : batches) {
        // The other lanes are left as they are, so that no joint's result depends on those that share its batch.
        const Mask quick = swings_quickly(batch, substep);
        if (!any(quick)) continue;
        Pairs pairs(batch, velocities);
        for (const BatchRow& row : batch.rows) {
            if (!is_distance(row)) continue;
            const Wide3 normal = length_and_direction(batch.gap).gradient;
            const Wide3 first = length_and_direction(cross(normal, relative_velocity(batch, pairs))).gradient;
            for (const Wide3& across : {cross(first, normal), first})
                damp_across(batch, pairs, across, quick ? sideways_stiffness(row, substep) : splat(0));
        }
        const Floats pull = quick ? length_of(pull_of(batch)) * substep : splat(0);
        pairs.a.angular = pairs.a.angular * kept_share(pull * batch.swing_a);
        pairs.b.angular = pairs.b.angular * kept_share(pull * batch.swing_b);
        pairs.write(batch, velocities);
        limit_speeds(batch, velocities, quick);
    }
}

[[gnu::flatten]] void turn_frames(std::span<JointBatch> batches, std::span<const Twist> velocities, float substep) {
    const auto rotation_of = [&](const Slots& slots) {
        Wide3 turn = gather(velocities, slots, &Twist::angular) * splat(substep);
        if (const Mask wild = exceeds(turn, largest_turn); any(wild)) shorten(turn, wild, largest_turn);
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
    Mask driving{};
    for (const BatchRow& row : batch.rows)
        if (row.kind.action == RowAction::force_drive || row.kind.action == RowAction::acceleration_drive)
            driving |= speed_along(row, Pairs(batch, velocities)) * row.speed > stalled_share * row.speed * row.speed;
    const Floats strain = strain_of(batch);
    const Floats force = length_of(batch.total_impulse * splat(1 / seconds));
    const Floats torque = length_of(batch.total_angular_impulse * splat(1 / seconds));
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
} // namespace amble::bodies::AMBLE_WIDTH
