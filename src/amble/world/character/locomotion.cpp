#include "amble/world/character/locomotion.hpp"

#include <algorithm>

#include "amble/geometry/angles.hpp"
#include "amble/world/collision/physics.hpp"
#include "amble/world/components/collider.hpp"

namespace amble::detail {
namespace {
constexpr float least_dive = 20; // Degrees: a swimmer who looks down less than this stays on the surface.

double axis_of(const Keys& keys, Key more, Key less, float stick) {
    return (keys.has(more) ? 1 : 0) - (keys.has(less) ? 1 : 0) + std::clamp<double>(stick, -1, 1);
}

const Collider* ground_collider(const Mover& mover, const Physics& physics) {
    return mover.grounded() ? physics.collider_of(ColliderId{mover.ground()->contact.facet.collider}) : nullptr;
}

DVec3 belt_velocity(const Collider* ground) {
    if (ground == nullptr || ground->definition().surface_velocity == Vec3(0)) return DVec3(0);
    return horizontal(ground->placed().pose.rotation * DVec3(ground->definition().surface_velocity));
}
} // namespace

DVec3 ahead_of(float yaw) {
    const SineCosine turn = sine_cosine(yaw);
    return {-turn.sine, 0, -turn.cosine};
}

MoveIntent intent_of(const Command& command, const DVec3& ahead, const Mover& mover,
                     const TriggerEffects& surroundings) {
    const Keys& keys = command.keys;
    const double forward = axis_of(keys, Key::forward, Key::back, command.stick_forward);
    const DVec3 sideways = DVec3{-ahead.z, 0, ahead.x} * axis_of(keys, Key::right, Key::left, command.stick_right);
    const DVec3 lift = upward(axis_of(keys, Key::rise, Key::crouch, 0));
    if (mover.state().flying)
        return {look_direction(command.yaw, command.pitch) * forward + sideways + lift, keys.has(Key::sprint)};

    MoveIntent intent{surroundings.climb_axis.value_or(ahead) * forward + sideways, keys.has(Key::sprint),
                      keys.has(Key::crouch), keys.has(Key::jump), surroundings.climb_axis.has_value()};
    if (!surroundings.water_surface || intent.climb) return intent;
    intent.water_depth = *surroundings.water_surface - mover.feet().y;
    if (!mover.would_swim(intent.water_depth)) return intent;
    if (std::abs(command.pitch) >= least_dive)
        intent.direction = look_direction(command.yaw, command.pitch) * forward + sideways;
    intent.direction += lift;
    return intent;
}

void tick_on_surfaces(Mover& mover, MoveIntent intent, const Physics& physics) {
    const bool was_grounded = mover.grounded();
    if (const Collider* ground = ground_collider(mover, physics)) {
        intent.grip = 1 - ground->definition().slipperiness;
        intent.slide += belt_velocity(ground);
    }
    mover.tick(intent);
    if (was_grounded) return;

    // A body that has landed on a belt keeps its velocity, part of which is now the belt's.
    const DVec3 belt = belt_velocity(ground_collider(mover, physics));
    if (belt == DVec3(0)) return;
    MoverState state = mover.state();
    state.stride -= belt;
    mover.set_state(state);
}
} // namespace amble::detail
