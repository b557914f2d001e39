#include "amble/world/play/jump_pad.hpp"

#include <algorithm>

#include "amble/world/components/character.hpp"
#include "amble/world/play/audio_source.hpp"

namespace amble {
DVec3 JumpPad::launch_velocity(const Mover& mover) const {
    const double gravity = mover.settings().gravity;
    const auto speed_to_rise = [&](double metres) { return std::sqrt(2 * gravity * metres); };
    if (!definition_.target) return horizontal(mover.velocity()) + upward(speed_to_rise(definition_.height));

    const DVec3 way = object().world_position() + object().world_rotation() * *definition_.target - mover.feet();
    const double apex = std::max(way.y, 0.0) + definition_.height;
    // The flight lasts as long as gravity takes to undo the speed going up and to build up the speed coming down.
    const double both_speeds = speed_to_rise(apex) + speed_to_rise(apex - way.y);
    return horizontal(way) * (both_speeds > 0 ? gravity / both_speeds : 0) + upward(speed_to_rise(apex));
}

std::optional<DVec3> JumpPad::launch_for(const Mover& mover) const {
    if (mover.state().flying || mover.velocity().y > 0) return std::nullopt;
    const DVec3 velocity = launch_velocity(mover);
    constexpr double fastest_launch = Mover::fastest / 2;
    return velocity / std::max(1.0, length(velocity) / fastest_launch);
}

void JumpPad::late_tick() {
    for (const Handle& visitor : visitors()) {
        Character* character = visitor ? visitor->get<Character>() : nullptr;
        const std::optional<DVec3> velocity = character != nullptr ? launch_for(character->mover()) : std::nullopt;
        if (!velocity) continue;
        character->launch(*velocity, object());
        play_sound_of(object());
    }
}
} // namespace amble
