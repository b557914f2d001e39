#include "amble/world/collision/body_owner.hpp"

#include <utility>

#include "amble/world/components/collider.hpp"
#include "amble/world/errors.hpp"
#include "amble/world/physics.hpp"

namespace amble::detail {
BodyOwner* BodyOwner::nearest(const GameObject& object) {
    for (const GameObject* link = &object; link != nullptr; link = link->parent())
        if (link->state_.body_owner != nullptr) return link->state_.body_owner;
    return nullptr;
}

void BodyOwner::make_body(GameObject& object, const BodyDefinition& definition) {
    if (object.state_.body_owner != nullptr)
        throw Error(quote(object.name()) + " can have only one Rigidbody or Character");
    owner_object_ = &object;
    owned_ = naming(object, [&] { return Physics::of(object.world()).simulation().add_body(body_pose(), definition); });
    object.state_.body_owner = this;
    try {
        rebind_colliders(object);
    } catch (...) {
        give_up_body();
        throw;
    }
}

void BodyOwner::give_up_body() {
    if (!owned_) return;
    const BodyId body = *std::exchange(owned_, std::nullopt);
    owner_object_->state_.body_owner = nullptr;
    rebind_colliders(*owner_object_);
    Physics::of(owner_object_->world()).simulation().remove_body(body);
}

void BodyOwner::rebind_colliders(const GameObject& below) {
    Collider::each_below(below, [&](Collider& collider) {
        if (collider.id_ && collider.owner_ == nearest(collider.object())) return;
        collider.unbind();
        // When the object is being switched off, its colliders are about to be too.
        if (owner_object_->active()) collider.bind();
    });
}

void BodyOwner::redefine_colliders() {
    Collider::each_below(*owner_object_, [&](Collider& collider) {
        if (collider.owner_ == this) collider.apply_definition();
    });
}
} // namespace amble::detail
