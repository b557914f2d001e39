#include <algorithm>
#include <numbers>

#include "amble/geometry/angles.hpp"
#include "amble/geometry/shapes/contacts.hpp"
#include "amble/geometry/shapes/mass.hpp"
#include "amble/physics/bodies/stages.hpp"

namespace amble::bodies {
namespace {
// Metres a second: a body whose every point is slower than this is at rest.
constexpr float resting_speed = 0.03f;
// The radius of a collider's core, as a fraction of its inner radius. The core never penetrates the level.
constexpr float core_ratio = 0.25f;
// Of the core's radius: how near to a wall its sweep may end.
constexpr float core_margin = 0.125f;
// A body that makes less than this share of its move is held, and after this many such steps it is stuck.
constexpr float held_share = 0.01f;
constexpr int most_held_steps = 10;

float rolling_radius_of(const Shape& shape) {
    return std::holds_alternative<Sphere>(shape) || std::holds_alternative<Capsule>(shape) ? inner_radius(shape) : 0;
}

float turning_radius_of(const ColliderState& collider, const DVec3& center) {
    if (std::holds_alternative<Sphere>(collider.placed.shape))
        return static_cast<float>(distance(collider.local.position, center));
    const DBounds bounds = bounds_of({collider.placed.shape, collider.local});
    return static_cast<float>(length(glm::max(abs(bounds.min - center), abs(bounds.max - center))));
}

// By the series of tan(angle / 2), which is within 1% at the fastest spin allowed.
DQuat turned_by(const DQuat& rotation, const DVec3& turn) {
    if (turn == DVec3(0)) return rotation;
    const double square = length_squared(turn);
    return normalize(DQuat(1, turn * (0.5 + square * (1.0 / 24 + square * (1.0 / 240)))) * rotation);
}

// The turn from one rotation to another, as its axis times its angle in radians.
DVec3 turn_between(const DQuat& from, const DQuat& to) {
    if (from == to) return DVec3(0);
    const DQuat turn = to * conjugate(from);
    const DVec3 axis = DVec3(turn.x, turn.y, turn.z) * (turn.w < 0 ? -1.0 : 1.0);
    const double half_in_degrees = arc_tangent(length(axis), std::abs(turn.w));
    return unit_or_zero(axis) * (half_in_degrees * std::numbers::pi / 90);
}

// Applies what the definition says of the mass, its centre and the inertia, over what the colliders give.
MassProperties defined_mass(const BodyDefinition& definition, const MassProperties& of_colliders) {
    // An infinite moment becomes this many times the least. More would make the tensor too ill-conditioned to invert.
    constexpr double widest_ratio = 1e7;
    constexpr double largest_moment = 1e12;
    const double mass = definition.mass.value_or(of_colliders.mass);
    MassProperties own{mass, of_colliders.center, of_colliders.inertia * (mass / of_colliders.mass)};
    if (definition.motion != Motion::dynamic) return own;
    own.center = definition.center_of_mass.value_or(own.center);
    if (!definition.inertia) return own;
    const DVec3& given = *definition.inertia;
    const DVec3 moments =
        glm::min(given, std::min(std::min({given.x, given.y, given.z}) * widest_ratio, largest_moment));
    const DMat3 axes = mat3_cast(normalize(definition.inertia_rotation));
    own.inertia = DMat3(axes[0] * moments.x, axes[1] * moments.y, axes[2] * moments.z) * transpose(axes);
    return own;
}

// A body whose centre of mass is far outside its colliders is a long lever. With little inertia, any touch would whip
// the colliders about by kilometres in a step. This is the moment of inertia that is added to prevent that.
double lever_inertia(const SimulationState& state, Index index, const MassProperties& own, const DVec3& of_colliders) {
    constexpr double free_reach = 10; // Metres outside the colliders.
    constexpr double gyration_per_metre = 0.25;
    double radius = 0;
    state.visit_colliders(index, [&](Index part) {
        radius = std::max<double>(radius, turning_radius_of(state.colliders[part], of_colliders));
    });
    const double gyration =
        std::max(distance(own.center, of_colliders) - radius - free_reach, 0.0) * gyration_per_metre;
    return own.mass * gyration * gyration;
}

void steer(Body& body, float seconds) {
    if (body.target) {
        body.velocity = (body.target->position - body.pose.position) / double{seconds};
        body.spin = turn_between(body.pose.rotation, body.target->rotation) / double{seconds};
    } else if (body.steered) {
        body.velocity = body.spin = Vec3(0);
    }
    body.steered = body.target.has_value();
}

Pose pose_after(const Body& body, const DVec3& move, const DQuat& rotation) {
    if (body.local_center == Vec3(0)) return {body.center + move, rotation};
    return {body.center + move - rotation * DVec3(body.local_center), rotation};
}

Pose pose_after(const Body& body, const DVec3& move, const DVec3& turn) {
    return pose_after(body, move, turned_by(body.pose.rotation, turn));
}

void resist_rolling(Body& body, float load_impulse) {
    const float speed = length(body.spin);
    if (speed == 0) return;
    const Vec3 axis = body.spin / speed;
    const float brake = body.definition.rolling_resistance * body.rolling_radius * load_impulse;
    body.spin = axis * std::max(speed - brake * dot(axis, world_inverse_inertia(body) * axis), 0.0f);
}

struct Clearance {
    float share = 1; ///< Of the move.
    Vec3 wall{0};    ///< The normal of the surface that stops the move.
};

// Contacts stop a body in all but extreme cases, such as being struck or squeezed against a thin wall. For those, the
// core of each collider is swept along the move that was really made.
[[gnu::flatten]] Clearance sweep_cores(const SimulationState& state, Index index, const Pose& end,
                                       std::vector<Manifold>& manifolds) {
    const Body& body = state.bodies[index];
    float share = 1;
    Vec3 wall{0};
    Index wall_serial = 0;
    state.visit_colliders(index, [&](Index collider_index) {
        const ColliderState& collider = state.colliders[collider_index];
        if (collider.definition.trigger) return;
        const DVec3 start = world_point(body.pose, collider.core);
        const DVec3 motion = world_point(end, collider.core) - start;
        const DBounds path{glm::min(start, start + motion), glm::max(start, start + motion)};
        state.fixed_tree.visit(rounded_out(path.grown(collider.inner_radius)), [&](Index other_index) {
            const ColliderState& other = state.colliders[other_index];
            if (other.definition.trigger || !layers_meet(collider.definition, other.definition)) return;
            const PlacedShape core{Sphere{collider.inner_radius * core_ratio}, {start}};
            const ContactSearch search{start, motion, collider.inner_radius * core_ratio * core_margin};
            find_contacts(core, other.placed, search, manifolds);
            for (const Manifold& manifold : manifolds) {
                // Reaching the surface is enough: the core may be stopped a little short of it or a little into it.
                const float closing = -dot(search.motion, manifold.normal) * (1 - manifold.fraction);
                const bool wins_tie =
                    state.precise_contacts && manifold.fraction == share && other.serial < wall_serial;
                if ((manifold.fraction >= share && !wins_tie) || closing <= std::max(manifold.separation, 0.0f))
                    continue;
                share = manifold.fraction;
                wall = manifold.normal;
                wall_serial = other.serial;
            }
        });
    });
    return {share, wall};
}

// Clips a body's move to `end` so that no collider's core enters the level.
[[gnu::noinline]] Pose swept_pose(SimulationState& state, Index index, const Solver::SolvedMotion& outcome,
                                  const Pose& end, std::vector<Manifold>& manifolds) {
    Body& body = state.bodies[index];
    const auto [share, wall] = sweep_cores(state, index, end, manifolds);
    body.velocity -= wall * std::min(dot(body.velocity, wall), 0.0f);
    body.held_steps = share < held_share ? body.held_steps + 1 : 0;
    if (share == 1) return end;
    make_stale(state, index);
    // A thin body whose core lies on the floor must still be able to turn its sunken end out of it.
    if (body.held_steps > (state.precise_contacts ? 0 : most_held_steps)) {
        const Vec3 along = outcome.move - wall * dot(outcome.move, wall);
        const Pose slid = pose_after(body, along + wall * (body.inner_radius * core_ratio), end.rotation);
        if (sweep_cores(state, index, slid, manifolds).share == 1) return slid;
    }
    return pose_after(body, DVec3(outcome.move) * double{share}, DVec3(outcome.turn) * double{share});
}

void move_to(SimulationState& state, Index index, const Pose& pose) {
    Body& body = state.bodies[index];
    body.pose = pose;
    body.center = world_point(pose, body.local_center);
    state.moved.push_back(BodyId{index});
}

[[gnu::flatten]] void move_dynamic(SimulationState& state, Index index, Scratch& scratch, float seconds) {
    Body& body = state.bodies[index];
    Solver::SolvedMotion outcome = scratch.solver.outcome(body);
    // A joint that fights a contact may have broken the speed limit within the step.
    if (outcome.rotation) outcome.move = no_longer_than(outcome.move, fastest_speed * seconds);
    body.velocity = outcome.velocity;
    body.spin = outcome.spin;
    body.force = body.torque = Vec3(0);
    if (body.rolling_radius * body.definition.rolling_resistance > 0) resist_rolling(body, outcome.load);

    const float move = length(outcome.move);
    const float turn = length(outcome.turn);
    const float travel = move + turn * body.turning_radius;
    Pose end = outcome.rotation
                   ? pose_after(body, outcome.move, normalize(DQuat(*outcome.rotation) * body.pose.rotation))
                   : pose_after(body, outcome.move, DVec3(outcome.turn));
    if (travel + outcome.sunk > body.inner_radius * (1 - 2 * core_ratio))
        end = swept_pose(state, index, outcome, end, scratch.manifolds);
    else
        body.held_steps = 0;
    body.odometer += travel;
    // A conveyor may run slower than a body can rest.
    const bool resting =
        travel + turn * body.rolling_radius < resting_speed * seconds && body.definition.can_sleep && !outcome.conveyed;
    body.rest_time = resting ? body.rest_time + seconds : 0;
    move_to(state, index, end);
}

void move_kinematic(SimulationState& state, Index index, float seconds) {
    Body& body = state.bodies[index];
    const std::optional<Pose> target = std::exchange(body.target, std::nullopt);
    if (body.velocity == Vec3(0) && body.spin == Vec3(0)) return;
    body.odometer += body.stride;
    move_to(state, index, target ? *target : pose_after(body, body.velocity * seconds, body.spin * seconds));
}
} // namespace

void update_mass(SimulationState& state, Index index) {
    Body& body = state.bodies[index];
    if (body.fixed()) return;
    MassProperties total;
    body.free_axes = Vec3(not_(body.definition.locked_rotation));
    body.inner_radius = std::numeric_limits<float>::max();
    body.rolling_radius = body.turning_radius = 0;
    state.visit_colliders(index, [&](Index part) {
        const ColliderState& collider = state.colliders[part];
        if (collider.definition.trigger || !body.dynamic()) return;
        total = total + mass_of({collider.placed.shape, collider.local}, collider.definition.density);
        body.inner_radius = std::min(body.inner_radius, collider.inner_radius);
        body.rolling_radius = std::max(body.rolling_radius, rolling_radius_of(collider.placed.shape));
        if (std::holds_alternative<Aabb>(collider.placed.shape)) body.free_axes = Vec3(0);
    });
    if (total.mass == 0) total = {1, DVec3(0), DMat3(0.4)}; // With nothing solid, it moves as a ball of 1 kg and 1 m.

    MassProperties own = defined_mass(body.definition, total);
    if (body.dynamic() && body.definition.center_of_mass && body.first_collider != none)
        own.inertia += DMat3(lever_inertia(state, index, own, total.center));
    total = with_riders(state, index, own);
    const double mass = total.mass;
    body.load = static_cast<float>(mass - own.mass);
    body.inverse_mass = body.dynamic() ? static_cast<float>(1 / mass) : 0;
    body.inverse_inertia = body.dynamic() ? Mat3(glm::inverse(total.inertia)) : Mat3(0);
    body.local_center = total.center;
    body.center = body.pose * DVec3(body.local_center);
    state.visit_colliders(index, [&](Index part) {
        body.turning_radius = std::max(body.turning_radius, turning_radius_of(state.colliders[part], total.center));
    });
}

[[gnu::flatten]] Mat3 world_inverse_inertia(const Body& body) {
    // axes * inverse_inertia * transpose(axes), a column at a time.
    using Columns = std::array<lanes::Float4, 3>;
    const auto times = [](const Columns& m, float x, float y, float z) { return m[0] * x + m[1] * y + m[2] * z; };
    const Mat3 turn = mat3_cast(Quat(body.pose.rotation));
    const lanes::Float4 free = in_lanes(body.free_axes);
    const Columns axes{in_lanes(turn[0]) * free, in_lanes(turn[1]) * free, in_lanes(turn[2]) * free};
    const auto first = [&](const Vec3& column) { return times(axes, column.x, column.y, column.z); };
    const Columns half{first(body.inverse_inertia[0]), first(body.inverse_inertia[1]), first(body.inverse_inertia[2])};
    const auto second = [&](int row) { return from_lanes(times(half, axes[0][row], axes[1][row], axes[2][row])); };
    return {second(0), second(1), second(2)};
}

[[gnu::flatten]] void predict(SimulationState& state, float seconds) {
    state.visit_awake([&](Index index) {
        Body& body = state.bodies[index];
        if (!body.dynamic()) steer(body, seconds);
        body.stride = (length(body.velocity) + length(body.spin) * body.turning_radius) * seconds;
        if (body.stride == 0) return;
        state.visit_colliders(index, [&](Index collider) { refit(state, collider, body.velocity * seconds); });
    });
}

void move_bodies(SimulationState& state, Scratch& scratch, float seconds) {
    // Reset `last_pose` for bodies that fell asleep. Awake bodies get theirs as they move.
    for (const BodyId moved : state.moved)
        if (Body& body = state.bodies[static_cast<Index>(moved)]; !body.awake()) body.last_pose = body.pose;
    state.moved.clear();
    // Colliders follow in runs of a few bodies, so that the processor need not wait for each pose before it goes on.
    constexpr std::size_t run = 8;
    std::size_t followed = 0;
    const auto bring_colliders = [&] {
        for (; followed < state.moved.size(); ++followed)
            state.visit_colliders(static_cast<Index>(state.moved[followed]), [&](Index collider) {
                follow_body(state, collider);
                refit(state, collider, Vec3(0));
            });
    };
    state.visit_awake([&](Index index) {
        state.bodies[index].last_pose = state.bodies[index].pose;
        if (state.bodies[index].dynamic())
            move_dynamic(state, index, scratch, seconds);
        else
            move_kinematic(state, index, seconds);
        if (state.moved.size() - followed == run) bring_colliders();
    });
    bring_colliders();
}
} // namespace amble::bodies
