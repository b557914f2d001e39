#pragma once
#include "amble/physics/coupling/step_motion.hpp"
#include "amble/physics/mover/trail.hpp"
#include "amble/world/components/character.hpp"

namespace amble::detail {
/// Checks that a character crosses no surface in a tick. It casts rays along the way that the body's centre went, in
/// the frame of each collider, and so shares no test with the mover. Loose bodies and characters give way, and are left
/// out.
class CrossingCheck {
public:
    /// The character must outlive it.
    explicit CrossingCheck(const Character& character);
    CrossingCheck(const CrossingCheck&) = delete;
    CrossingCheck& operator=(const CrossingCheck&) = delete;
    ~CrossingCheck();

    void before_tick();
    /// The collider that the body went through in the tick, if any.
    [[nodiscard]] std::optional<ColliderId> after_tick();

private:
    [[nodiscard]] bool crosses(const StepMotion& motion, ColliderId id) const;
    [[nodiscard]] bool sank_through(const StepMotion& motion, ColliderId id) const;

    const Character& character_;
    Trail trail_;
    UprightCapsule start_{};
    bool was_flying_ = false;
};
} // namespace amble::detail
