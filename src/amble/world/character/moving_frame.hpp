#pragma once
#include <span>

#include "amble/world/character/locomotion.hpp"
#include "amble/world/collision/physics.hpp"

namespace amble::detail {
/// The frame of reference of a character: the velocity of what carries it. The Mover's velocity is relative to this.
class MovingFrame {
public:
    /// Ticks the mover. In the air it keeps the frame of the ground that it left, until it touches something else.
    void tick_relative(Mover& mover, const MoveIntent& intent, const Physics& physics,
                       std::optional<ColliderId> ladder);
    /// Likewise, but on leaving the ground the frame's velocity is added to the mover's, and the frame is at rest.
    void tick_absolute(Mover& mover, const MoveIntent& intent, const Physics& physics,
                       std::optional<ColliderId> ladder);
    /// For a mover in the air, after the bodies' step: loses the velocity that those contacts have taken.
    void meet(Mover& mover, std::span<const MoverContact> contacts, const Physics& physics);

    /// What the mover stands on or climbs, if that still exists.
    [[nodiscard]] std::optional<ColliderId> carrier(const Mover& mover, const Physics& physics) const;
    [[nodiscard]] const DVec3& velocity() const { return velocity_; }
    /// Lets go of any carrier, and leaves the mover's own velocity as it is.
    void reset(const DVec3& velocity = DVec3(0)) {
        velocity_ = velocity;
        ladder_.reset();
    }

private:
    void change_to(Mover& mover, const DVec3& velocity);
    [[nodiscard]] std::optional<DVec3> other_frame(const MoverContact& contact, const Physics& physics) const;

    DVec3 velocity_{0};
    std::optional<ColliderId> ladder_;
};
} // namespace amble::detail
