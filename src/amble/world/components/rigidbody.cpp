#include "amble/world/components/rigidbody.hpp"

#include "amble/world/archive.hpp"
#include "amble/world/collision/naming.hpp"
#include "amble/world/world.hpp"

namespace amble {
namespace {
BodyDefinition body_definition(const Rigidbody::Definition& d) {
    validate(ColliderDefinition{d.friction.value_or(0), d.restitution.value_or(0)});
    const BodyDefinition body{
        d.motion,          d.mass,     d.gravity_scale, d.linear_damping, d.angular_damping, d.rolling_resistance,
        d.locked_rotation, d.can_sleep};
    validate(body);
    return body;
}
} // namespace

void Rigidbody::on_enable() {
    make_body(object(), detail::naming(object(), [&] { return body_definition(definition_); }));
    world().physics().adopt(*body(), this);
    if (definition_.motion != Motion::fixed) set_motion(kept_velocity_, kept_spin_);
}

void Rigidbody::on_disable() {
    if (!body()) return;
    kept_velocity_ = steered_ ? DVec3(0) : velocity();
    kept_spin_ = steered_ ? DVec3(0) : spin();
    world().physics().adopt(*body(), nullptr);
    give_up_body();
}

void Rigidbody::set_definition(const Definition& definition) {
    detail::naming(object(), [&] {
        const BodyDefinition lowered = body_definition(definition);
        if (body()) world().physics().redefine(*body(), lowered);
    });
    steered_ = steered_ && definition.motion == Motion::kinematic;
    definition_ = definition;
    if (body()) redefine_colliders();
}

Pose Rigidbody::body_pose() const {
    constexpr double unit_rounding = 1e-12; // A rotation that came from the simulation goes back bit for bit.
    const DQuat rotation = object().world_rotation();
    return {object().world_position(),
            std::abs(dot(rotation, rotation) - 1) < unit_rounding ? rotation : normalize(rotation)};
}

void Rigidbody::overrule(ColliderDefinition& collider) const {
    collider.friction = definition_.friction.value_or(collider.friction);
    collider.restitution = definition_.restitution.value_or(collider.restitution);
}

void Rigidbody::on_moved() {
    Physics& physics = world().physics();
    if (!body() || physics.is_placing(this)) return;
    // A dynamic body stays where it is when the simulation moves one of its object's ancestors.
    if (definition_.motion == Motion::dynamic && physics.is_placing_any()) return follow_body();
    steered_ = definition_.motion == Motion::kinematic;
    detail::naming(object(), [&] { physics.drive(*body(), body_pose(), false); });
}

void Rigidbody::follow_body() {
    if (!steered_) world().physics().place(*this, world().physics().simulation().pose(*body()));
}

void Rigidbody::teleport(const DVec3& position, const DQuat& rotation) {
    object().set_world_pose(position, rotation);
    if (body()) detail::naming(object(), [&] { world().physics().teleport(*body(), body_pose()); });
}

DVec3 Rigidbody::velocity() const {
    return body() ? world().physics().simulation().velocity(*body()) : kept_velocity_;
}

DVec3 Rigidbody::spin() const {
    return body() ? world().physics().simulation().spin(*body()) : kept_spin_;
}

void Rigidbody::set_motion(const DVec3& velocity, const DVec3& spin) {
    if (body()) detail::naming(object(), [&] { world().physics().simulation().set_velocity(*body(), velocity, spin); });
    kept_velocity_ = velocity;
    kept_spin_ = spin;
    steered_ = false;
}

void Rigidbody::apply_impulse(const DVec3& impulse, const std::optional<DVec3>& point) {
    if (!body()) return;
    detail::naming(object(), [&] {
        world().physics().simulation().apply_impulse(*body(), impulse, point.value_or(center_of_mass()));
    });
}

void Rigidbody::apply_force(const DVec3& force, const std::optional<DVec3>& point) {
    if (!body()) return;
    detail::naming(object(), [&] {
        world().physics().simulation().apply_force(*body(), force, point.value_or(center_of_mass()));
    });
}

void Rigidbody::apply_torque(const DVec3& torque) {
    if (body()) detail::naming(object(), [&] { world().physics().simulation().apply_torque(*body(), torque); });
}

double Rigidbody::mass() const {
    return body() ? world().physics().simulation().mass(*body()) : std::numeric_limits<double>::infinity();
}

DVec3 Rigidbody::center_of_mass() const {
    return body() ? world().physics().simulation().center_of_mass(*body()) : object().world_position();
}

bool Rigidbody::awake() const {
    return body() && world().physics().simulation().is_awake(*body());
}

void Rigidbody::wake() {
    if (body()) world().physics().simulation().wake(*body());
}

void Rigidbody::exchange(Archive& archive) {
    Pose pose = body_pose();
    DVec3 linear = steered_ ? DVec3(0) : velocity();
    DVec3 angular = steered_ ? DVec3(0) : spin();
    archive.field("position", pose.position);
    archive.field("rotation", pose.rotation);
    archive.field("velocity", linear);
    archive.field("spin", angular);
    if (!archive.restoring()) return;
    teleport(pose.position, pose.rotation == body_pose().rotation ? pose.rotation : normalize(pose.rotation));
    if (definition_.motion != Motion::fixed) set_motion(linear, angular);
}
} // namespace amble
