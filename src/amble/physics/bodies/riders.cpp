#include <algorithm>

#include "amble/physics/bodies/simulation.hpp"
#include "amble/physics/bodies/stages.hpp"

// A character that stands on a dynamic body is merged into that body's mass. Unlike a force, or a contact with a heavy
// capsule, that is stable at any ratio of masses, and lets the body fall asleep under it.
namespace amble {
namespace bodies {
namespace {
// Times the body's own mass. More would press a very light body into the floor.
constexpr double heaviest_load = 40;
// The same for a body with a joint, which passes the weight on. More would be lost in the rounding of its own mass.
constexpr double heaviest_jointed_load = 1e4;
// A rider's radius of gyration: in metres, about a person's; and at least this many of the body's inner radii.
constexpr double least_gyration = 0.4;
constexpr double gyration_per_radius = 3;
// Metres that a rider moves before the body's mass is worked out again.
constexpr float rider_slack = 0.002f;

// The centre of mass shifts, and the body must go on moving as it did.
void reweigh(SimulationState& state, Index index) {
    Body& body = state.bodies[index];
    const DVec3 before = body.center;
    update_mass(state, index);
    body.velocity = body.velocity_at(body.center - before);
    state.visit_joints(index, [&](Index joint, int) { state.joints[joint].changed = true; });
    make_stale(state, index);
    wake(state, index);
}

void end_ride(SimulationState& state, Index rider) {
    const Index ground = std::exchange(state.bodies[rider].ground, none);
    if (ground == none) return;
    std::erase(state.riders, rider);
    reclassify_contacts(state, rider, ground);
    reweigh(state, ground);
}

// In the ground body's frame. `own_mass` is the ground body's mass without the rider.
MassProperties mass_of_rider(const Body& rider, const Body& ground, double own_mass) {
    const double mass =
        std::min<double>(rider.rider_mass, own_mass * (rider.rides_jointed ? heaviest_jointed_load : heaviest_load));
    // A bare point on top of a light crate would make it so easy to rock that the solver could not settle it.
    const double gyration = std::max<double>(least_gyration, gyration_per_radius * ground.inner_radius);
    return {mass, rider.rider_point, DMat3(mass * gyration * gyration)};
}

struct RiderMotion {
    Vec3 velocity;
    Vec3 spin;
};

RiderMotion motion_at(const Body& ground, const DVec3& point) {
    return {ground.velocity_at(point - ground.center), ground.spin};
}

// How a rider moves before it comes to `ride`.
RiderMotion motion_before(const SimulationState& state, const Body& rider, const Body& ground, const Ride& ride) {
    if (rider.ground != none)
        return motion_at(state.bodies[rider.ground], state.bodies[rider.ground].pose * DVec3(rider.rider_point));
    // It has landed, or come from firm ground. Any body takes it along, but a light one cannot lift or tilt it.
    const float share = std::min(1 / (ground.inverse_mass * static_cast<float>(ride.mass)), 1.0f);
    const auto [velocity, spin] = motion_at(ground, ride.point);
    return {velocity * Vec3(1, share, 1), spin * Vec3(share, 1, share)};
}

// Merging a rider gives it the motion of its new place for free, so a light plank that whips up would throw it. This
// makes the merge an inelastic collision instead.
void keep_momentum(const Body& rider, Body& ground, double own_mass, const RiderMotion& before) {
    const MassProperties load = mass_of_rider(rider, ground, own_mass);
    const Vec3 arm = ground.pose * load.center - ground.center;
    const Vec3 impulse = (before.velocity - ground.velocity_at(arm)) * static_cast<float>(load.mass);
    const Vec3 moment = cross(arm, impulse) + Mat3(load.inertia) * (before.spin - ground.spin);
    ground.velocity += impulse * ground.inverse_mass;
    ground.spin += world_inverse_inertia(ground) * moment;
}
} // namespace

MassProperties with_riders(const SimulationState& state, Index body, MassProperties own) {
    const double own_mass = own.mass;
    for (const Index index : state.riders)
        if (const Body& rider = state.bodies[index]; rider.ground == body)
            own = own + mass_of_rider(rider, state.bodies[body], own_mass);
    return own;
}

void end_rides(SimulationState& state, Index body) {
    for (const Index rider : std::vector(state.riders))
        if (rider == body || state.bodies[rider].ground == body) end_ride(state, rider);
}
} // namespace bodies

void Simulation::set_ride(BodyId rider, const std::optional<Ride>& ride) {
    const bodies::Index index = checked(rider);
    if (!ride) return bodies::end_ride(state_, index);

    const bodies::Index ground = checked(ride->ground);
    bodies::Body& body = state_.bodies[index];
    bodies::Body& under = state_.bodies[ground];
    const Vec3 point = inverse(under.pose) * ride->point;
    const auto rider_mass = static_cast<float>(ride->mass);
    const bool jointed = under.dynamic() && under.first_joint != bodies::none;
    if (body.ground == ground && body.rider_mass == rider_mass && body.rides_jointed == jointed &&
        distance(point, body.rider_point) < bodies::rider_slack)
        return;
    const bodies::RiderMotion before = bodies::motion_before(state_, body, under, *ride);
    if (body.ground != ground) bodies::end_ride(state_, index);
    body.rider_mass = rider_mass;
    body.rides_jointed = jointed;
    body.rider_point = point;
    if (std::exchange(body.ground, ground) != ground) {
        state_.riders.push_back(index);
        bodies::reclassify_contacts(state_, index, ground);
    }
    bodies::reweigh(state_, ground);
    if (jointed) bodies::keep_momentum(body, under, mass(ride->ground), before);
}
} // namespace amble
