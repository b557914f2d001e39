#include "amble/world/components/detail/simulated_body.hpp"

#include "amble/world/systems.hpp"

namespace amble::detail {
Pose SimulatedBody::pose_at(const GameObject& object) {
    constexpr double unit_rounding = 1e-12; // A rotation that came from the simulation goes back bit for bit.
    const DQuat rotation = object.world_rotation();
    return {object.world_position(),
            std::abs(dot(rotation, rotation) - 1) < unit_rounding ? rotation : normalize(rotation)};
}

void SimulatedBody::overrule(ColliderDefinition& collider) const {
    collider.friction = definition.friction.value_or(collider.friction);
    collider.restitution = definition.restitution.value_or(collider.restitution);
}

void SimulatedBody::place_object() const {
    if (steered) return;
    physics().place(*this, physics().simulation().pose(*body()));
}
} // namespace amble::detail
