#include "amble/world/components/rigidbody.hpp"

#include <stdexcept>

#include "amble/world/archive.hpp"
#include "amble/world/components/detail/simulated_body.hpp"
#include "amble/world/errors.hpp"
#include "amble/world/systems.hpp"

namespace amble {
namespace {
// A body's space has its object's place and rotation, but no scale.
std::optional<DVec3> in_body_space(const GameObject& object, const std::optional<DVec3>& point) {
    if (!point) return std::nullopt;
    return conjugate(normalize(object.world_rotation())) * (object.placement().linear * *point);
}

BodyDefinition body_definition(const GameObject& object, const Rigidbody::Definition& given) {
    if (!(length(given.initial_velocity) + length(given.initial_spin) <= 1e9))
        throw std::invalid_argument("the initial velocity and spin must be finite");
    validate(ColliderDefinition{.friction = given.friction.value_or(0), .restitution = given.restitution.value_or(0)});
    const BodyDefinition body{.motion = given.motion,
                              .mass = given.mass,
                              .gravity_scale = given.gravity_scale,
                              .linear_damping = given.linear_damping,
                              .angular_damping = given.angular_damping,
                              .rolling_resistance = given.rolling_resistance,
                              .locked_rotation = given.locked_rotation,
                              .can_sleep = given.can_sleep,
                              .center_of_mass = in_body_space(object, given.center_of_mass),
                              .inertia = given.inertia,
                              .inertia_rotation = given.inertia_rotation};
    validate(body);
    return body;
}

} // namespace

Rigidbody::Rigidbody() : Rigidbody(Definition{}) {}

Rigidbody::Rigidbody(const Definition& definition) : state_(std::make_unique<detail::SimulatedBody>(definition)) {}

Rigidbody::Rigidbody(const Rigidbody& other)
    : Component(other), state_(std::make_unique<detail::SimulatedBody>(*other.state_)) {}

// In place, since colliders point at the state.
Rigidbody& Rigidbody::operator=(const Rigidbody& other) {
    if (this == &other) return *this;
    Component::operator=(other);
    *state_ = *other.state_;
    return *this;
}

Rigidbody::~Rigidbody() = default;

const Rigidbody::Definition& Rigidbody::definition() const {
    return state_->definition;
}

std::optional<BodyId> Rigidbody::body() const {
    return state_->body();
}

void Rigidbody::on_enable() {
    state_->make_body(object(),
                      detail::naming(object(), [&] { return body_definition(object(), state_->definition); }));
    state_->physics().adopt(*body(), state_.get());
    const Definition& given = state_->definition;
    if (!state_->started && (given.initial_velocity != DVec3(0) || given.initial_spin != DVec3(0))) {
        const DQuat rotation = state_->body_pose().rotation;
        state_->kept_velocity = rotation * given.initial_velocity;
        state_->kept_spin = rotation * given.initial_spin;
    }
    if (state_->definition.motion != Motion::fixed) set_motion(state_->kept_velocity, state_->kept_spin);
}

void Rigidbody::on_disable() {
    if (!body()) return;
    state_->kept_velocity = state_->steered ? DVec3(0) : velocity();
    state_->kept_spin = state_->steered ? DVec3(0) : spin();
    state_->physics().adopt(*body(), nullptr);
    state_->give_up_body();
}

void Rigidbody::set_definition(const Definition& definition) {
    detail::naming(object(), [&] {
        const BodyDefinition lowered = body_definition(object(), definition);
        if (body()) state_->physics().redefine(*body(), lowered);
    });
    state_->steered = state_->steered && definition.motion == Motion::kinematic;
    state_->definition = definition;
    if (body()) state_->redefine_colliders();
}

void Rigidbody::on_moved() {
    if (!body()) return;
    detail::Physics& physics = state_->physics();
    if (physics.is_placing(state_.get())) return;
    // A dynamic body stays where it is when the simulation moves one of its object's ancestors.
    if (state_->definition.motion == Motion::dynamic && physics.is_placing_any()) return state_->place_object();
    state_->steered = state_->definition.motion == Motion::kinematic;
    detail::naming(object(), [&] { physics.drive(*body(), state_->body_pose(), false); });
}

void Rigidbody::teleport(const DVec3& position, const DQuat& rotation) {
    object().set_world_pose(position, rotation);
    if (body()) detail::naming(object(), [&] { state_->physics().teleport(*body(), state_->body_pose()); });
}

DVec3 Rigidbody::velocity() const {
    return body() ? state_->physics().simulation().velocity(*body()) : state_->kept_velocity;
}

DVec3 Rigidbody::spin() const {
    return body() ? state_->physics().simulation().spin(*body()) : state_->kept_spin;
}

void Rigidbody::set_motion(const DVec3& velocity, const DVec3& spin) {
    if (body()) detail::naming(object(), [&] { state_->physics().simulation().set_velocity(*body(), velocity, spin); });
    state_->kept_velocity = velocity;
    state_->kept_spin = spin;
    state_->started = true;
    state_->steered = false;
}

void Rigidbody::apply_impulse(const DVec3& impulse, const std::optional<DVec3>& point) {
    if (!body()) return;
    detail::naming(object(), [&] {
        state_->physics().simulation().apply_impulse(*body(), impulse, point.value_or(center_of_mass()));
    });
}

void Rigidbody::apply_force(const DVec3& force, const std::optional<DVec3>& point) {
    if (!body()) return;
    detail::naming(object(), [&] {
        state_->physics().simulation().apply_force(*body(), force, point.value_or(center_of_mass()));
    });
}

void Rigidbody::apply_torque(const DVec3& torque) {
    if (body()) detail::naming(object(), [&] { state_->physics().simulation().apply_torque(*body(), torque); });
}

double Rigidbody::mass() const {
    return body() ? state_->physics().simulation().mass(*body()) : std::numeric_limits<double>::infinity();
}

DVec3 Rigidbody::center_of_mass() const {
    return body() ? state_->physics().simulation().center_of_mass(*body()) : object().world_position();
}

bool Rigidbody::awake() const {
    return body() && state_->physics().simulation().is_awake(*body());
}

void Rigidbody::wake() {
    if (body()) state_->physics().simulation().wake(*body());
}

void Rigidbody::exchange(Archive& archive) {
    const Pose before = detail::SimulatedBody::pose_at(object());
    Pose pose = before;
    DVec3 linear = state_->steered ? DVec3(0) : velocity();
    DVec3 angular = state_->steered ? DVec3(0) : spin();
    archive.field("position", pose.position);
    archive.field("rotation", pose.rotation);
    archive.field("velocity", linear);
    archive.field("spin", angular);
    if (!archive.restoring()) return;
    teleport(pose.position, pose.rotation == before.rotation ? pose.rotation : normalize(pose.rotation));
    if (state_->definition.motion != Motion::fixed) set_motion(linear, angular);
}
} // namespace amble
