#pragma once
#include "amble/world/collision/listener.hpp"
#include "amble/world/game_object.hpp"

namespace amble {
class Character;

/// Knows which Characters are in its object's triggers.
class Zone : public Component, public CollisionListener {
public:
    /// Their objects, in the order that they came, and once for each trigger that they are in. A resumed World
    /// rebuilds this through on_collision_resume().
    [[nodiscard]] const std::vector<Handle>& visitors() const { return visitors_; }

    void on_collision_enter(const CollisionEvent& event) override;
    void on_collision_resume(const CollisionEvent& event) override { Zone::on_collision_enter(event); }
    void on_collision_leave(const CollisionEvent& event) override;
    void on_disable() override;

private:
    /// When one leaves a trigger, and for all who are there when this is disabled.
    virtual void on_departure(Character& /*character*/) {}

    std::vector<Handle> visitors_;
};
} // namespace amble
