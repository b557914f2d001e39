#pragma once
#include "amble/world/collision/listener.hpp"
#include "amble/world/play/hands.hpp"

namespace amble {
/// Reacts when it is shot, or struck by a body: its active children vanish, its inactive ones appear, and its
/// AudioSource plays. After a while it is as before. With no children, it vanishes itself, for good.
class Target : public Component, public CollisionListener, public Shootable {
public:
    struct Definition {
        double speed = 3;  ///< Metres a second: the slowest blow that counts.
        double reset = 10; ///< Seconds until it returns; 0 for never.
    };

    explicit Target(const Definition& definition) : definition_(definition) {}

    [[nodiscard]] bool down() const { return down_; }
    [[nodiscard]] std::uint32_t hits() const { return hits_; }

    /// Adds a kinematic Rigidbody if there is none, so that it hears its children's colliders.
    void on_enable() override;
    void tick() override;
    void on_collision_enter(const CollisionEvent& event) override;
    void on_shot(GameObject& shooter, const DVec3& point) override;
    void exchange(Archive& archive) override;

private:
    void hit();
    void flip();

    Definition definition_;
    bool down_ = false;
    double down_for_ = 0; ///< Seconds.
    std::uint32_t hits_ = 0;
};
} // namespace amble
