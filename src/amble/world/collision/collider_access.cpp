#include "amble/world/collision/collider_access.hpp"

#include "amble/world/systems.hpp"

namespace amble::detail {
void ColliderAccess::each_below(const GameObject& object, const std::function<void(Collider&)>& visit) {
    for (const auto& component : object.components())
        if (auto* collider = dynamic_cast<Collider*>(component.get()); collider != nullptr && collider->enabled())
            visit(*collider);
    for (const auto& child : object.children()) each_below(*child, visit);
}

void ColliderAccess::listener_added(const GameObject& object) {
    each_below(object, [](Collider& collider) { collider.update_reporting(); });
    WorldSystems::of(object.world()).events.look_for_new_listeners();
}

void ColliderAccess::report_everything(const Collider& collider) {
    if (collider.id_) collider.physics().set_reporting(*collider.id_, Reporting::always);
}

void ColliderAccess::rebind(Collider& collider, bool enable) {
    if (collider.id_ && collider.owner_ == BodyOwner::nearest(collider.object())) return;
    collider.unbind();
    if (enable) collider.bind();
}

void ColliderAccess::redefine_if_owned(Collider& collider, const BodyOwner& owner) {
    if (collider.owner_ == &owner) collider.apply_definition();
}
} // namespace amble::detail
