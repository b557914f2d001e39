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
} // namespace

MassProperties with_riders(const SimulationState& state, Index body, MassProperties own) {
    const double most = own.mass * heaviest_load;
    // A bare point on top of a light crate would make it so easy to rock that the solver could not settle it.
    const double gyration = std::max<double>(least_gyration, gyration_per_radius * state.bodies[body].inner_radius);
    for (const Index index : state.riders) {
        const Body& rider = state.bodies[index];
        const double mass = std::min<double>(rider.rider_mass, most);
        if (rider.ground == body)
            own = own + MassProperties{mass, rider.rider_point, DMat3(mass * gyration * gyration)};
    }
    return own;
}

void end_rides(SimulationState& state, Index body) {
    for (const Index rider : std::vector(state.riders))
        if (rider == body || state.bodies[rider].ground == body) end_ride(state, rider);
}
} // namespace bodies

void Simulation::set_ride(BodyId rider, const std::optional<Ride>& ride) {
    const bodies::Index index = checked(rider);
    const bodies::Index ground = ride ? checked(ride->ground) : bodies::none;
    bodies::Body& body = state_.bodies[index];
    if (body.ground != ground) bodies::end_ride(state_, index);
    if (!ride) return;

    const Vec3 point = inverse(pose(ride->ground)) * ride->point;
    const auto mass = static_cast<float>(ride->mass);
    if (body.ground == ground && body.rider_mass == mass && distance(point, body.rider_point) < bodies::rider_slack)
        return;
    body.rider_mass = mass;
    body.rider_point = point;
    if (std::exchange(body.ground, ground) != ground) {
        state_.riders.push_back(index);
        bodies::reclassify_contacts(state_, index, ground);
    }
    bodies::reweigh(state_, ground);
}
} // namespace amble
