#pragma once
#include "amble/world/collision/event_dispatcher.hpp"
#include "amble/world/components/collider.hpp"

namespace amble::detail {
/// The operations on a Collider that only the collision code may use.
struct ColliderAccess {
    /// Calls `visit` for the enabled colliders of an object and its descendants.
    static void each_below(const GameObject& object, const std::function<void(Collider&)>& visit);
    /// Has the colliders of `object` and its descendants report their contacts, now that a listener has been added.
    static void listener_added(const GameObject& object);
    /// Moves the collider to the body that it now belongs to. With `enable` off, it is only taken out of its old one.
    static void rebind(Collider& collider, bool enable);
    /// Applies the collider's definition again, if it belongs to `owner`.
    static void redefine_if_owned(Collider& collider, const BodyOwner& owner);

    /// Has an enabled collider make events for everything that it touches, as if it had a listener.
    static void report_everything(const Collider& collider);

    [[nodiscard]] static std::optional<ColliderId> id(const Collider& collider) { return collider.id_; }
    [[nodiscard]] static std::optional<BodyId> body(const Collider& collider) { return collider.body(); }
    [[nodiscard]] static std::uint64_t serial(const Collider& collider) { return collider.serial_; }
    [[nodiscard]] static std::vector<ListenerRef> listeners(const Collider& collider) { return collider.listeners(); }
};
} // namespace amble::detail
