#pragma once
#include "amble/geometry/shapes/shape.hpp"
#include "amble/physics/bodies/definitions.hpp"

namespace amble {
class GameObject;

namespace detail {
class Physics;

/// Makes one body of the colliders on an object and below it, down to the next object that has one of these.
class BodyOwner {
public:
    /// The one that the colliders of `object` belong to, or null.
    [[nodiscard]] static BodyOwner* nearest(const GameObject& object);

    /// Set only while it is enabled.
    [[nodiscard]] std::optional<BodyId> body() const { return owned_; }
    [[nodiscard]] GameObject& body_object() const { return *owner_object_; }
    /// Of its World, once make_body() has been called.
    [[nodiscard]] Physics& physics() const { return *physics_; }

    /// Where its object puts the body.
    [[nodiscard]] virtual Pose body_pose() const = 0;
    /// Lets the owner override fields of its colliders' definitions.
    virtual void overrule(ColliderDefinition& /*collider*/) const {}

    /// Called when the simulation has moved a body that Physics::adopt() gave it.
    virtual void place_object() const {}

    /// Makes the body and takes the colliders in. Throws an Error that names the object, and then changes nothing.
    void make_body(GameObject& object, const BodyDefinition& definition);
    /// Hands the colliders back, and removes the body.
    void give_up_body();
    /// Applies each of its colliders' definitions to the simulation again.
    void redefine_colliders();

protected:
    BodyOwner() = default;
    BodyOwner(const BodyOwner&) = default;
    BodyOwner& operator=(const BodyOwner&) = default;
    ~BodyOwner() = default;

private:
    void rebind_colliders(const GameObject& below);

    GameObject* owner_object_ = nullptr;
    Physics* physics_ = nullptr;
    std::optional<BodyId> owned_;
};
} // namespace detail
} // namespace amble
