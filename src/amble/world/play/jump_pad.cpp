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

void JumpPad::late_tick() {
    for (const Handle& visitor : visitors()) {
        Character* character = visitor ? visitor->get<Character>() : nullptr;
        if (character == nullptr || character->mover().state().flying) continue;
        // One that is already on its way up is left alone, until it has fallen back.
        if (character->mover().velocity().y > 0) continue;
        const DVec3 velocity = launch_velocity(character->mover());
        constexpr double fastest_launch = Mover::fastest / 2; // Well within what a Mover accepts.
        character->launch(velocity / std::max(1.0, length(velocity) / fastest_launch));
        play_sound_of(object());
    }
}
} // namespace amble
