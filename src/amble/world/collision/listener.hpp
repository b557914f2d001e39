#pragma once
#include "amble/geometry/vector.hpp"

namespace amble {
class Collider;

namespace detail {
/// A component that derives from this has its object destroyed, rather than let that object's body crush a Character.
class Expendable {};
} // namespace detail

/// Two colliders that have begun to touch, or ceased to. Either's object may already be destroyed.
struct CollisionEvent {
    Collider* own; ///< The one that the listener hears.
    Collider* other;
    bool entered;
    bool trigger; ///< Whether either is a trigger.
    // As they were on entering; zero on leaving.
    DVec3 point{0};
    DVec3 normal{0};    ///< From the other towards its own.
    double speed = 0;   ///< At which they closed along the normal, in metres a second.
    double impulse = 0; ///< With which they were pushed apart in that tick, in newton seconds.
};

/// A Component that also derives from this hears the colliders of its object and of the descendants that are part of
/// the same body. The calls come after bodies have moved and before late_tick(), in an order that is the same on every
/// run. They may create and destroy anything.
class CollisionListener {
public:
    /// Once for each pair of colliders. A listener that is added while they touch hears it in the next tick.
    virtual void on_collision_enter(const CollisionEvent& /*event*/) {}
    /// Once after each enter: when they part, or either is disabled or destroyed. Falling asleep is not parting.
    virtual void on_collision_leave(const CollisionEvent& /*event*/) {}
    /// On each tick between those two, if wants_stay().
    virtual void on_collision_stay(const CollisionEvent& /*event*/) {}
    /// Asked at each enter.
    [[nodiscard]] virtual bool wants_stay() const { return false; }
    /// When something unyielding leaves a Character no room. `other` is the collider that is deepest in. Unless the
    /// listener moves or destroys it, the Character then respawns; see Character::respawn_when_crushed.
    virtual void on_crushed(const CollisionEvent& /*event*/) {}
    /// These hear all of the listener's colliders as one. The first is called when any of them begins to touch a
    /// body that none was touching, and the second when none touches it any longer. `other->body_object()` is that
    /// body.
    virtual void on_object_enter(const CollisionEvent& /*event*/) {}
    virtual void on_object_leave(const CollisionEvent& /*event*/) {}
    /// In place of both enters, for each pair that was touching when a game was saved or a recording began. It is
    /// called once the state is restored, to rebuild what exchange() does not keep. Stays and the leave follow as
    /// usual. The event has no point, normal, speed or impulse. A component with no exchange() starts afresh, and so
    /// gets the enters instead.
    virtual void on_collision_resume(const CollisionEvent& /*event*/) {}

protected:
    CollisionListener() = default;
    CollisionListener(const CollisionListener&) = default;
    CollisionListener& operator=(const CollisionListener&) = default;
    ~CollisionListener() = default;

private:
    friend Collider;
    const Collider* only_ = nullptr; ///< See Collider::add_listener().
};
} // namespace amble
