#pragma once
#include <set>

#include "amble/world/collision/listener.hpp"
#include "amble/world/game_object.hpp"

namespace amble {
/// Fills its object's triggers with water, up to the top of each. Characters swim in it, and bodies float or sink.
class Water : public Component, public CollisionListener {
public:
    struct Definition {
        double density = 1000; ///< Kilograms a cubic metre. A body that is less dense floats.
        double drag = 2;       ///< The rate, a second, at which the water that a body displaces slows it.
    };

    Water() = default;
    explicit Water(const Definition& definition) : definition_(definition) {}

    void tick() override { floated_.clear(); }
    void on_collision_enter(const CollisionEvent& event) override { on_collision_stay(event); }
    void on_collision_stay(const CollisionEvent& event) override;
    void on_collision_leave(const CollisionEvent& event) override;
    [[nodiscard]] bool wants_stay() const override { return true; }

private:
    Definition definition_;
    std::set<const Collider*> floated_; ///< In this tick, so that one in two triggers is not lifted twice.
};
} // namespace amble
