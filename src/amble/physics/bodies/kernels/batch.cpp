#include "amble/physics/bodies/kernels/batch.hpp"

namespace amble::bodies::AMBLE_WIDTH {
namespace {
// Metres a second: overlap is undone no faster, so that a body made inside another does not fly out.
constexpr float fastest_push = 3;
// Metres a second: slower impacts do not bounce, or nothing would come to rest.
constexpr float slowest_bounce = 0.5f;
// Passes over the points of a bouncing patch: enough for a box that lands flat to rise flat.
constexpr int bounce_passes = 8;

// Sets each point's accumulated normal impulse to `wanted(point, speed)`, clamped so that it never pulls.
template <class Wanted>
[[gnu::always_inline]] inline void solve_points(Batch& batch, Pairs& pairs, Wanted&& wanted) {
    const Floats parting = pairs.along(batch.normal);
    const Floats inverse_mass = batch.inverse_mass_a + batch.inverse_mass_b;
    Floats added = splat(0);
    for (BatchPoint& point : batch.points) {
        const Floats impulse =
            max(wanted(point, parting + added * inverse_mass + pairs.about(point.jacobian)), splat(0));
        const Floats change = impulse - point.impulse;
        point.impulse = impulse;
        pairs.turn(point.jacobian, change);
        added += change;
    }
    pairs.push(batch, batch.normal * added);
}

[[gnu::always_inline]] inline void solve_friction(Batch& batch, Pairs& pairs) {
    Floats load = splat(0);
    Floats twist_load = splat(0);
    for (BatchPoint& point : batch.points) {
        load += point.impulse;
        twist_load += point.impulse * point.from_friction_point;
    }

    const Floats twist_limit = twist_load * batch.friction;
    const Floats twisting = dot(pairs.a.angular - pairs.b.angular, batch.normal);
    const Floats twist = min(max(batch.twist_impulse - twisting * batch.twist_mass, -twist_limit), twist_limit);
    pairs.turn(batch.twist_turn_a, batch.twist_turn_b, twist - batch.twist_impulse);
    batch.twist_impulse = twist;

    const Floats limit = load * batch.friction;
    const auto [old_u, old_v] = batch.tangent_impulse;
    const Floats slip_u =
        pairs.along(batch.tangent[0]) + pairs.about(batch.tangent_jacobian[0]) - batch.surface_speed[0];
    const Floats slip_v =
        pairs.along(batch.tangent[1]) + pairs.about(batch.tangent_jacobian[1]) - batch.surface_speed[1];
    const Floats hold_u = old_u - (slip_u * batch.tangent_mass[0] + slip_v * batch.tangent_mass[2]);
    const Floats hold_v = old_v - (slip_u * batch.tangent_mass[2] + slip_v * batch.tangent_mass[1]);
    // For sliding friction, both tangents share one effective mass, so the impulse directly opposes the slip.
    const Floats drag_u = old_u - slip_u * batch.sliding_mass;
    const Floats drag_v = old_v - slip_v * batch.sliding_mass;
    const Floats drag = square_root(drag_u * drag_u + drag_v * drag_v);
    const Floats scale = drag > limit ? limit / drag : splat(1);
    const Mask holds = hold_u * hold_u + hold_v * hold_v <= limit * limit;
    const Floats u = holds ? hold_u : drag_u * scale;
    const Floats v = holds ? hold_v : drag_v * scale;
    pairs.turn(batch.tangent_jacobian[0], u - old_u);
    pairs.turn(batch.tangent_jacobian[1], v - old_v);
    pairs.push(batch, batch.tangent[0] * (u - old_u) + batch.tangent[1] * (v - old_v));
    batch.tangent_impulse = {u, v};
}

// Duff and others, "Building an Orthonormal Basis, Revisited", 2017.
std::array<Wide3, 2> tangents_of(const Wide3& n) {
    const Floats sign = n.z < 0 ? splat(-1) : splat(1);
    const Floats a = -1 / (sign + n.z);
    const Floats b = n.x * n.y * a;
    return {Wide3{1 + sign * n.x * n.x * a, sign * b, -sign * n.x}, Wide3{b, sign + n.y * n.y * a, -n.y}};
}
} // namespace

[[gnu::flatten]] void prepare(Batch& batch, std::span<const InverseMass> inverse_masses) {
    const auto of_patches = [&](auto member) {
        return side_by_side([&](int lane) { return batch.patch[lane]->*member; });
    };
    batch.normal = of_patches(&Patch::normal);
    batch.friction = of_patches(&Patch::friction);
    load_inverse_masses(batch, inverse_masses);
    const Floats inverse_mass = batch.inverse_mass_a + batch.inverse_mass_b;
    const WideInertia inertia_a = inertias_of(inverse_masses, batch.slot_a);
    const WideInertia inertia_b = inertias_of(inverse_masses, batch.slot_b);
    const Wide3 b_to_a = of_patches(&Patch::b_to_a);
    const Wide3 friction_arm = of_patches(&Patch::friction_arm);
    const auto jacobian_of = [&](const Wide3& arm, const Wide3& direction) {
        const Wide3 arm_a = cross(arm, direction);
        const Wide3 arm_b = cross(arm + b_to_a, direction);
        return Jacobian{arm_a, arm_b, inertia_a * arm_a, inertia_b * arm_b};
    };

    const Floats counts = side_by_side([&](int lane) { return static_cast<float>(batch.patch[lane]->count); });
    for (std::size_t i = 0; i < batch.points.size(); ++i) {
        const auto of_points = [&](auto member) {
            return side_by_side([&](int lane) { return batch.patch[lane]->point[i].*member; });
        };
        BatchPoint& point = batch.points[i];
        const Wide3 arm = of_points(&Patch::Anchor::arm);
        point.jacobian = jacobian_of(arm, batch.normal);
        point.mass =
            counts > static_cast<float>(i) ? 1 / (inverse_mass + coupling(point.jacobian, point.jacobian)) : splat(0);
        point.impulse = of_points(&Patch::Anchor::impulse);
        point.separation = point.first_separation = of_points(&Patch::Anchor::separation);
        point.from_friction_point = square_root(dot(arm - friction_arm, arm - friction_arm));
        point.total_impulse = splat(0);
    }

    batch.tangent = tangents_of(batch.normal);
    const Wide3 friction_impulse = of_patches(&Patch::friction_impulse);
    const Wide3 surface_velocity = of_patches(&Patch::surface_velocity);
    for (const int i : {0, 1}) {
        // Adding 0 turns -0 into 0, which leaves every bit of the slip as it is when there is no conveyor.
        batch.surface_speed[i] = dot(surface_velocity, batch.tangent[i]) + 0.0f;
        batch.tangent_jacobian[i] = jacobian_of(friction_arm, batch.tangent[i]);
        batch.tangent_impulse[i] = dot(friction_impulse, batch.tangent[i]);
    }
    const Floats uu = inverse_mass + coupling(batch.tangent_jacobian[0], batch.tangent_jacobian[0]);
    const Floats vv = inverse_mass + coupling(batch.tangent_jacobian[1], batch.tangent_jacobian[1]);
    const Floats uv = coupling(batch.tangent_jacobian[0], batch.tangent_jacobian[1]);
    const Floats scale = inverse_or_zero(uu * vv - uv * uv);
    batch.tangent_mass = {vv * scale, uu * scale, -uv * scale};
    batch.sliding_mass = inverse_or_zero(max(uu, vv) + max(uv, -uv));

    batch.twist_turn_a = inertia_a * batch.normal;
    batch.twist_turn_b = inertia_b * batch.normal;
    batch.twist_mass = inverse_or_zero(dot(batch.twist_turn_a + batch.twist_turn_b, batch.normal));
    batch.twist_impulse = of_patches(&Patch::twist_impulse);
}

[[gnu::flatten]] void warm_start(std::span<const Batch> batches, std::span<Twist> velocities) {
    for (const Batch& batch : batches) {
        Pairs pairs(batch, velocities);
        Floats load = splat(0);
        for (const BatchPoint& point : batch.points) {
            pairs.turn(point.jacobian, point.impulse);
            load += point.impulse;
        }
        const auto [u, v] = batch.tangent_impulse;
        pairs.turn(batch.tangent_jacobian[0], u);
        pairs.turn(batch.tangent_jacobian[1], v);
        pairs.turn(batch.twist_turn_a, batch.twist_turn_b, batch.twist_impulse);
        pairs.push(batch, batch.normal * load + batch.tangent[0] * u + batch.tangent[1] * v);
        pairs.write(batch, velocities);
    }
}

[[gnu::flatten]] void push_apart(std::span<Batch> batches, std::span<Twist> velocities, float substep) {
    const float per_substep = 1 / substep;
    for (Batch& batch : batches) {
        Pairs pairs(batch, velocities);
        solve_points(batch, pairs, [&](const BatchPoint& point, Floats speed) {
            const Mask apart = point.separation > 0;
            const Floats allowed =
                apart ? point.separation * per_substep : max(point.separation * batch.push_rate, splat(-fastest_push));
            return (point.impulse - point.mass * (speed + allowed)) * (apart ? splat(1) : batch.stiffness);
        });
        solve_friction(batch, pairs);
        pairs.write(batch, velocities);
    }
}

[[gnu::flatten]] void relax(std::span<Batch> batches, std::span<Twist> velocities, std::span<const Twist> moves,
                            float substep) {
    const float per_substep = 1 / substep;
    for (Batch& batch : batches) {
        const Pairs moved(batch, moves);
        const Floats parted = moved.along(batch.normal);
        for (BatchPoint& point : batch.points)
            point.separation = point.first_separation + parted + moved.about(point.jacobian);

        Pairs pairs(batch, velocities);
        solve_points(batch, pairs, [&](const BatchPoint& point, Floats speed) {
            return point.impulse - point.mass * (speed + max(point.separation, splat(0)) * per_substep);
        });
        solve_friction(batch, pairs);
        for (BatchPoint& point : batch.points) point.total_impulse += point.impulse;
        pairs.write(batch, velocities);
    }
}

void store(const Batch& batch) {
    const Wide3 friction = batch.tangent[0] * batch.tangent_impulse[0] + batch.tangent[1] * batch.tangent_impulse[1];
    for (int lane = 0; lane < lane_count; ++lane) {
        Patch& patch = *batch.patch[lane];
        if (patch.count == 0) continue;
        patch.friction_impulse = friction.lane(lane);
        patch.twist_impulse = batch.twist_impulse[lane];
        patch.total_impulse = 0;
        for (int i = 0; i < patch.count; ++i) {
            patch.point[i].separation = batch.points[i].separation[lane];
            patch.point[i].impulse = batch.points[i].impulse[lane];
            patch.total_impulse += batch.points[i].total_impulse[lane];
        }
    }
}

void apply_restitution(Batch& batch, std::span<Twist> velocities, std::span<const Twist> before,
                       std::span<const InverseMass> inverse_masses) {
    const Floats restitution = side_by_side([&](int lane) { return batch.patch[lane]->restitution; });
    if (!any(restitution > 0)) return;
    const Pairs earlier(batch, before);
    const Wide3 pull = side_by_side([&](int lane) {
        return inverse_masses[batch.slot_b[lane]].acceleration - inverse_masses[batch.slot_a[lane]].acceleration;
    });
    const Floats falling = dot(batch.normal, pull);
    const Floats pushed = side_by_side([&](int lane) { return batch.patch[lane]->total_impulse; });

    std::array<Floats, Manifold::most_points> rebound;
    for (std::size_t i = 0; i < batch.points.size(); ++i) {
        BatchPoint& point = batch.points[i];
        const Floats closing = -earlier.along(batch.normal) - earlier.about(point.jacobian);
        const Floats fallen = point.first_separation - point.separation;
        rebound[i] = restitution * square_root(max(closing * closing + 2 * falling * fallen, splat(0)));
        const Mask struck = (restitution > 0) & (closing > slowest_bounce) & (pushed > 0) &
                            ((point.total_impulse > 0) | (point.separation <= 0));
        point.mass = struck ? point.mass : splat(0);
    }
    Pairs pairs(batch, velocities);
    for (int pass = 0; pass < bounce_passes; ++pass)
        solve_points(batch, pairs, [&](const BatchPoint& point, Floats speed) {
            return point.impulse - point.mass * (speed - rebound[&point - batch.points.data()]);
        });
    pairs.write(batch, velocities);
}
} // namespace amble::bodies::AMBLE_WIDTH
