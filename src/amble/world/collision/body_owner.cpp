#include "amble/world/collision/body_owner.hpp"

#include <utility>

#include "amble/world/collision/collider_access.hpp"
#include "amble/world/errors.hpp"
#include "amble/world/systems.hpp"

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
    physics_ = &physics_of(object.world());
    owned_ = naming(object, [&] { return physics().simulation().add_body(body_pose(), definition); });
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
    physics().simulation().remove_body(body);
}

void BodyOwner::rebind_colliders(const GameObject& below) {
    // When the object is being switched off, its colliders are about to be too.
    ColliderAccess::each_below(below,
                               [&](Collider& collider) { ColliderAccess::rebind(collider, owner_object_->active()); });
}

void BodyOwner::redefine_colliders() {
    ColliderAccess::each_below(*owner_object_,
                               [&](Collider& collider) { ColliderAccess::redefine_if_owned(collider, *this); });
}
} // namespace amble::detail
