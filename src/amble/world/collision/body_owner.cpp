#include "amble/world/collision/body_owner.hpp"

#include <utility>

#include "amble/world/collision/naming.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/world.hpp"

namespace amble::detail {
BodyOwner* BodyOwner::nearest(const GameObject& object) {
    for (const GameObject* link = &object; link != nullptr; link = link->parent())
        for (const auto& component : link->components())
            if (auto* owner = dynamic_cast<BodyOwner*>(component.get()); owner != nullptr && owner->owned_)
                return owner;
    return nullptr;
}

void BodyOwner::make_body(GameObject& object, const BodyDefinition& definition) {
    if (const BodyOwner* other = nearest(object); other != nullptr && other->owner_object_ == &object)
        throw Error(quote(object.name()) + " can have only one Rigidbody or Character");
    owner_object_ = &object;
    owned_ = naming(object, [&] { return object.world().physics().simulation().add_body(body_pose(), definition); });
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
    rebind_colliders(*owner_object_);
    owner_object_->world().physics().simulation().remove_body(body);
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
