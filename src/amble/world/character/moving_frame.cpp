#include "amble/world/character/moving_frame.hpp"

#include <algorithm>

#include "amble/physics/coupling/solids.hpp"

namespace amble::detail {
namespace {
constexpr double same_velocity = 1e-3; // Metres a second: more than the rounding of a body's floats.

DVec3 velocity_of(ColliderId collider, const DVec3& point, const Physics& physics) {
    return physics.simulation().velocity_at(physics.simulation().body_of(collider), point);
}

void add_velocity(Mover& mover, const DVec3& change) {
    if (change == DVec3(0)) return;
    MoverState state = mover.state();
    if (state.ground)
        state.stride = no_longer_than(state.stride + horizontal(change), Mover::fastest);
    else
        state.velocity = no_longer_than(state.velocity + change, Mover::fastest);
    mover.set_state(state);
}
} // namespace

std::optional<ColliderId> MovingFrame::carrier(const Mover& mover, const Physics& physics) const {
    const std::optional<ColliderId> id =
        mover.grounded() ? std::optional(ColliderId{mover.ground()->contact.facet.collider}) : ladder_;
    return id && physics.collider_of(*id) != nullptr ? id : std::nullopt;
}

void MovingFrame::change_to(Mover& mover, const DVec3& velocity) {
    add_velocity(mover, std::exchange(velocity_, velocity) - velocity);
}

// Loose bodies and characters never become the reference frame, or a passing projectile would carry a jumping character
// away.
std::optional<DVec3> MovingFrame::other_frame(const MoverContact& contact, const Physics& physics) const {
    const ColliderId id{contact.facet.collider};
    if (is_loose(physics.simulation(), id) || is_character(physics.simulation(), id)) return std::nullopt;
    const DVec3 velocity = velocity_of(id, contact.point, physics);
    return distance(velocity, velocity_) > same_velocity ? std::optional(velocity) : std::nullopt;
}

void MovingFrame::tick_relative(Mover& mover, const MoveIntent& intent, const Physics& physics,
                                std::optional<ColliderId> ladder) {
    const bool was_carried = mover.grounded() || ladder_;
    if (!was_carried && mover.would_swim(intent.water_depth)) change_to(mover, DVec3(0));
    const MoverState before = mover.state();
    tick_on_surfaces(mover, intent, physics);

    // The mover treats surfaces as still. If it hit one that moves in another frame, repeat the tick in that frame.
    for (const MoverContact& contact :
         was_carried || intent.climb ? std::span<const MoverContact>() : mover.contacts()) {
        const std::optional<DVec3> frame = other_frame(contact, physics);
        if (!frame) continue;
        mover.set_state(before);
        change_to(mover, *frame);
        tick_on_surfaces(mover, intent, physics);
        break;
    }

    ladder_ = intent.climb ? ladder : std::nullopt;
    if (mover.state().flying) return reset();
    const std::optional<ColliderId> id = carrier(mover, physics);
    if (!id) return;
    const DVec3 velocity = velocity_of(*id, mover.feet(), physics);
    if (!was_carried && mover.grounded()) change_to(mover, velocity);
    velocity_ = velocity;
}

void MovingFrame::tick_absolute(Mover& mover, const MoveIntent& intent, const Physics& physics,
                                std::optional<ColliderId> ladder) {
    const bool was_carried = mover.grounded() || ladder_;
    tick_on_surfaces(mover, intent, physics);
    const bool ladder_moves = intent.climb && ladder && physics.collider_of(*ladder) != nullptr &&
                              motion_of(physics.simulation(), *ladder) != Motion::fixed;
    ladder_ = ladder_moves ? ladder : std::nullopt;

    const std::optional<ColliderId> id = carrier(mover, physics);
    const DVec3 velocity = id ? velocity_of(*id, mover.feet(), physics) : DVec3(0);
    if (was_carried && !id && !mover.grounded() && !mover.state().flying && velocity_ != DVec3(0)) {
        add_velocity(mover, velocity_);
        mover.carry(velocity_ * tick_seconds, ~std::uint32_t{0}); // For this tick, in which no ground will carry it.
    } else if (!was_carried && mover.grounded()) {
        add_velocity(mover, -velocity);
    }
    velocity_ = velocity;
}

void MovingFrame::meet(Mover& mover, std::span<const MoverContact> contacts, const Physics& physics) {
    for (const MoverContact& contact : contacts) {
        const ColliderId id{contact.facet.collider};
        if (physics.collider_of(id) == nullptr) continue;
        if (const std::optional<DVec3> frame = other_frame(contact, physics)) change_to(mover, *frame);
        // A loose body may stop an airborne character but not launch it, so its speed is capped at a static surface's.
        const double surface = dot(velocity_of(id, contact.point, physics) - velocity_, contact.normal);
        const double at_rest = std::max(-dot(velocity_, contact.normal), 0.0);
        const double least = std::min(surface, at_rest);
        add_velocity(mover, contact.normal * std::max(least - dot(mover.velocity(), contact.normal), 0.0));
    }
}
} // namespace amble::detail
