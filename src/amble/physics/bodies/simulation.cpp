#include "amble/physics/bodies/simulation.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "amble/geometry/shapes/mass.hpp"
#include "amble/physics/bodies/stages.hpp"

namespace amble {
using bodies::Body;
using bodies::Contact;
using bodies::Index;
using bodies::none;
using bodies::SimulationState;

namespace {
// Larger forces and impulses, in SI units, would overflow a float when squared.
constexpr double largest_vector = 1e15;

void require_finite(const DVec3& vector, const char* name) {
    if (!(length(vector) <= largest_vector)) throw std::invalid_argument(std::string(name) + " must be finite");
}

void require_kinematic(const Body& body) {
    if (body.definition.motion != Motion::kinematic)
        throw std::invalid_argument("only a kinematic body can be steered");
}

void require_fit(const BodyDefinition& body, const Shape& shape) {
    if (body.motion == Motion::dynamic && !has_volume(shape))
        throw std::invalid_argument("a dynamic body cannot have a plane or a triangle mesh; use a convex hull");
}

void set_shape(bodies::ColliderState& collider, const PlacedShape& shape) {
    collider.placed.shape = shape.shape;
    collider.local = shape.pose;
    collider.core = mass_of(shape, 1).center;
    collider.inner_radius = inner_radius(shape.shape);
}

void set_limited_velocity(Body& body, const DVec3& velocity, const DVec3& spin) {
    body.velocity = no_longer_than(velocity, double{bodies::fastest_speed});
    body.spin = Vec3(no_longer_than(spin, double{bodies::fastest_spin})) * body.free_axes;
}

// Updates a collider's pose from its body's, with no sweep from the old pose.
void settle(SimulationState& state, Index index) {
    bodies::follow_body(state, index);
    state.colliders[index].swept_from = state.colliders[index].placed.pose.position;
    bodies::refit(state, index, Vec3(0));
    bodies::recount_watched(state, index);
}

void remove_contacts(SimulationState& state, Index collider) {
    state.visit_contacts(collider, [&](Index contact, int) { bodies::remove_contact(state, contact); });
}

// Takes a collider out of the broad phase.
void withdraw(SimulationState& state, Index index) {
    remove_contacts(state, index);
    bodies::ColliderState& collider = state.colliders[index];
    state.tree_of(collider).remove(std::exchange(collider.leaf, none));
    bodies::recount_watched(state, index);
    if (state.bodies[collider.body].fixed()) state.fixed_revision = ++state.revision;
}

void discard(SimulationState& state, Index index) {
    withdraw(state, index);
    state.colliders[index] = {};
    state.colliders.remove(index);
}
} // namespace

Simulation::Simulation() = default;
Simulation::Simulation(const Simulation& other) : state_(other.state_) {}
Simulation::~Simulation() = default;

Simulation& Simulation::operator=(const Simulation& other) {
    if (this == &other) return *this;
    // The counter only increases, so a revision number is never reused.
    const std::uint64_t revision = std::max(state_.revision, other.state_.revision);
    state_ = other.state_;
    state_.revision = revision;
    return *this;
}

void Simulation::run_stages(float seconds) {
    if (!(seconds > 0 && seconds <= 1)) throw std::invalid_argument("a step must be above 0 and at most 1 second");
    if (!scratch_) scratch_ = std::make_unique<bodies::Scratch>();
    bodies::predict(state_, seconds);
    bodies::find_pairs(state_, *scratch_);
    bodies::find_patches(state_, *scratch_, seconds);
    if (state_.precise_contacts) bodies::put_in_order(state_, *scratch_);
    bodies::review_stacks(state_, *scratch_, seconds);
    scratch_->solver.solve(state_, seconds);
    bodies::move_bodies(state_, *scratch_, seconds);
    bodies::review_joints(state_, scratch_->solver.solved_joints());
    bodies::find_pairs(state_, *scratch_); // A body that was struck may have reached a trigger that was not foreseen.
    bodies::report_touches(state_, *scratch_, seconds);
    bodies::rest(state_, *scratch_, seconds);
}

void Simulation::set_gravity(const DVec3& gravity) {
    require_finite(gravity, "gravity");
    if (std::exchange(state_.gravity, gravity) == Vec3(gravity)) return;
    for (const Index body : state_.movable) bodies::wake(state_, body);
}

BodyId Simulation::add_body(const Pose& pose, const BodyDefinition& definition) {
    validate(pose);
    validate(definition);
    const Index index = state_.bodies.add({.motion = definition.motion,
                                           .serial = state_.serials++,
                                           .center = pose.position,
                                           .pose = pose,
                                           .last_pose = pose,
                                           .definition = definition});
    if (definition.motion != Motion::fixed) enlist(state_.movable, state_.bodies, &Body::movable_slot, index);
    body_changed(index);
    ++state_.structure_revision;
    return BodyId{index};
}

void Simulation::remove_body(BodyId body) {
    const Index index = checked(body);
    ++state_.structure_revision;
    bodies::end_rides(state_, index);
    bodies::detach_joints(state_, index);
    state_.visit_colliders(index, [&](Index collider) { remove_contacts(state_, collider); });
    state_.visit_colliders(index, [&](Index collider) { discard(state_, collider); });
    delist(state_.awake, state_.bodies, &Body::awake_slot, index);
    delist(state_.movable, state_.bodies, &Body::movable_slot, index);
    state_.bodies[index].exists = false;
    state_.bodies.remove(index);
}

void Simulation::redefine(BodyId body, const BodyDefinition& definition) {
    const Index index = checked(body);
    validate(definition);
    state_.visit_colliders(index, [&](Index part) { require_fit(definition, state_.colliders[part].placed.shape); });
    Body& entry = state_.bodies[index];
    if (definition.motion == entry.definition.motion) {
        entry.definition = definition;
    } else {
        bodies::end_rides(state_, index);
        state_.visit_colliders(index, [&](Index collider) { withdraw(state_, collider); });
        delist(state_.awake, state_.bodies, &Body::awake_slot, index);
        delist(state_.movable, state_.bodies, &Body::movable_slot, index);
        entry = {.motion = definition.motion,
                 .first_collider = entry.first_collider,
                 .first_joint = entry.first_joint,
                 .velocity = definition.motion == Motion::dynamic ? entry.velocity : Vec3(0),
                 .spin = definition.motion == Motion::dynamic ? entry.spin : Vec3(0),
                 .center = entry.pose.position,
                 .pose = entry.pose,
                 .last_pose = entry.pose,
                 .definition = definition};
        if (!entry.fixed()) enlist(state_.movable, state_.bodies, &Body::movable_slot, index);
        state_.visit_colliders(index, [&](Index collider) { settle(state_, collider); });
        bodies::wake_jointed(state_, index);
    }
    body_changed(index);
}

void Simulation::body_changed(Index body) {
    bodies::update_mass(state_, body);
    if (state_.bodies[body].fixed()) return;
    state_.bodies[body].spin *= state_.bodies[body].free_axes;
    bodies::make_stale(state_, body);
    bodies::wake(state_, body);
}

void Simulation::teleport(BodyId body, const Pose& pose) {
    const Index index = checked(body);
    validate(pose);
    Body& entry = state_.bodies[index];
    entry.pose = entry.last_pose = pose;
    entry.center = pose * DVec3(entry.local_center);
    entry.target.reset();
    state_.visit_colliders(index, [&](Index collider) { settle(state_, collider); });
    bodies::make_stale(state_, index);
    bodies::wake(state_, index);
    bodies::wake_jointed(state_, index);
}

void Simulation::steer_to(BodyId body, const Pose& target) {
    require_kinematic(at(body));
    validate(target);
    state_.bodies[checked(body)].target = target;
    wake(body);
}

void Simulation::slide_to(BodyId body, const DVec3& position) {
    const Index index = checked(body);
    Body& entry = state_.bodies[index];
    require_kinematic(entry);
    const DVec3 offset = position - entry.pose.position;
    const double travel = std::abs(offset.x) + std::abs(offset.y) + std::abs(offset.z);
    if (travel == 0) return;
    if (!(travel < world_extent)) validate(Pose{position});
    entry.odometer += travel;
    entry.pose.position = entry.last_pose.position = entry.center = position;
    if (entry.first_joint != none) bodies::wake_jointed(state_, index);

    // While it stays within loose bounds that overlap nothing, there is nothing for the step to do.
    state_.visit_colliders(index, [&](Index part) {
        bodies::slide(state_, part, offset);
        bodies::ColliderState& collider = state_.colliders[part];
        if (collider.queued || collider.first_contact != none)
            bodies::wake(state_, index);
        else if (!entry.awake())
            collider.swept_from = collider.placed.pose.position;
    });
}

void Simulation::set_velocity(BodyId body, const DVec3& velocity, const DVec3& spin) {
    Body& entry = state_.bodies[checked(body)];
    require_finite(velocity, "a velocity");
    require_finite(spin, "a spin");
    if (entry.fixed()) throw std::invalid_argument("a static body cannot have a velocity");
    set_limited_velocity(entry, velocity, spin);
    entry.steered = false;
    wake(body);
}

void Simulation::apply_impulse(BodyId body, const DVec3& impulse, const DVec3& point) {
    Body& entry = state_.bodies[checked(body)];
    require_finite(impulse, "an impulse");
    require_finite(point, "the point of an impulse");
    if (!entry.dynamic()) return;
    set_limited_velocity(entry, DVec3(entry.velocity) + impulse * double{entry.inverse_mass},
                         DVec3(entry.spin) +
                             DMat3(bodies::world_inverse_inertia(entry)) * cross(point - entry.center, impulse));
    wake(body);
}

void Simulation::apply_force(BodyId body, const DVec3& force, const DVec3& point) {
    Body& entry = state_.bodies[checked(body)];
    require_finite(force, "a force");
    apply_torque(body, cross(point - entry.center, force));
    if (entry.dynamic()) entry.force += force;
}

void Simulation::apply_torque(BodyId body, const DVec3& torque) {
    Body& entry = state_.bodies[checked(body)];
    require_finite(torque, "a torque");
    if (!entry.dynamic()) return;
    entry.torque += torque;
    wake(body);
}

void Simulation::wake(BodyId body) {
    bodies::wake(state_, checked(body));
}

double Simulation::last_travel(BodyId body) const {
    const Body& entry = at(body);
    const DQuat& from = entry.last_pose.rotation;
    const DQuat& to = entry.pose.rotation;
    if (from == to) return distance(entry.pose.position, entry.last_pose.position);
    // The chord between two unit quaternions is at least 0.45 times the angle of the turn.
    const double angle = std::sqrt(std::min(dot(to - from, to - from), dot(to + from, to + from))) / 0.45;
    const DVec3 last_center = bodies::world_point(entry.last_pose, entry.local_center);
    return distance(entry.center, last_center) * (1 + angle / 4) + angle * entry.turning_radius;
}

DVec3 Simulation::velocity_at(BodyId body, const DVec3& point) const {
    const Body& entry = at(body);
    return entry.velocity_at(point - entry.center);
}

ColliderId Simulation::add_collider(BodyId body, const PlacedShape& shape, const ColliderDefinition& definition) {
    validate(shape.shape);
    validate(shape.pose);
    validate(definition);
    require_fit(at(body).definition, shape.shape);
    const Index owner = checked(body);
    const Index index = state_.colliders.add({.definition = definition, .body = owner, .serial = state_.serials++});
    state_.colliders[index].next = std::exchange(state_.bodies[owner].first_collider, index);
    set_shape(state_.colliders[index], shape);
    settle(state_, index);
    body_changed(owner);
    return ColliderId{index};
}

void Simulation::remove_collider(ColliderId collider) {
    const Index index = checked(collider);
    const Index body = state_.colliders[index].body;
    remove_contacts(state_, index);
    Index* link = &state_.bodies[body].first_collider;
    while (*link != index) link = &state_.colliders[*link].next;
    *link = state_.colliders[index].next;
    discard(state_, index);
    body_changed(body);
}

void Simulation::reshape(ColliderId collider, const PlacedShape& shape) {
    const Index index = checked(collider);
    const Index body = state_.colliders[index].body;
    validate(shape.shape);
    validate(shape.pose);
    require_fit(state_.bodies[body].definition, shape.shape);
    set_shape(state_.colliders[index], shape);
    settle(state_, index);
    bodies::make_stale(state_, body);
    body_changed(body);
}

void Simulation::redefine(ColliderId collider, const ColliderDefinition& definition) {
    const Index index = checked(collider);
    validate(definition);
    bodies::ColliderState& entry = state_.colliders[index];
    if (definition.trigger != entry.definition.trigger) remove_contacts(state_, index);
    entry.definition = definition;
    settle(state_, index);
    bodies::queue(state_, index);
    bodies::make_stale(state_, entry.body);
    body_changed(entry.body);
}

void Simulation::set_reporting(ColliderId collider, Reporting reporting) {
    const Index index = checked(collider);
    if (std::exchange(state_.colliders[index].reporting, reporting) == reporting) return;
    bodies::recount_watched(state_, index);
    state_.visit_contacts(index, [&](Index contact_index, int side) {
        Contact& contact = state_.contacts[contact_index];
        contact.reports =
            bodies::reports(state_, state_.colliders[index], state_.colliders[contact.collider[1 - side]]);
        if (!contact.reports) bodies::report_leaving(state_, contact);
    });
    bodies::make_stale(state_, state_.colliders[index].body);
    bodies::queue(state_, index);
}

void Simulation::prefetch(BodyId body) const {
    bodies::prefetch(state_.bodies[static_cast<Index>(body)]);
}

void Simulation::prefetch(ColliderId collider) const {
    bodies::prefetch(state_.colliders[static_cast<Index>(collider)].body);
}

const Body& Simulation::at(BodyId body) const {
    return state_.bodies[checked(body)];
}

const bodies::ColliderState& Simulation::at(ColliderId collider) const {
    return state_.colliders[checked(collider)];
}

Index Simulation::checked(BodyId body) const {
    if (!has(body)) throw std::invalid_argument("no such body");
    return static_cast<Index>(body);
}

Index Simulation::checked(ColliderId collider) const {
    const auto index = static_cast<Index>(collider);
    if (index >= state_.colliders.extent() || state_.colliders[index].body == none)
        throw std::invalid_argument("no such collider");
    return index;
}
} // namespace amble
