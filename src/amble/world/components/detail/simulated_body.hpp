#pragma once
#include "amble/world/collision/body_owner.hpp"
#include "amble/world/components/rigidbody.hpp"

namespace amble::detail {
/// The hidden half of a Rigidbody: its state, and what its colliders and Physics see of it. Its address never changes.
class SimulatedBody final : public BodyOwner {
public:
    explicit SimulatedBody(const Rigidbody::Definition& given) : definition(given) {}

    /// The pose of a body that stands where `object` does.
    [[nodiscard]] static Pose pose_at(const GameObject& object);
    [[nodiscard]] Pose body_pose() const override { return pose_at(body_object()); }
    void overrule(ColliderDefinition& collider) const override;
    /// Moves the object to where the simulation has the body.
    void place_object() const override;

    Rigidbody::Definition definition;
    DVec3 kept_velocity{0}; ///< These two hold its motion while it is disabled.
    DVec3 kept_spin{0};
    bool started = false; ///< Whether it has ever been given a velocity, which then replaces the initial one.
    bool steered = false; ///< Whether its transform drives it, and not its velocity.
};
} // namespace amble::detail
