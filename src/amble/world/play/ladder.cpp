#include "amble/world/play/ladder.hpp"

#include <algorithm>
#include <utility>

#include "amble/geometry/angles.hpp"
#include "amble/world/components/character.hpp"
#include "amble/world/components/collider.hpp"

namespace amble {
namespace {
constexpr double trigger_depth = 0.3; // Metres out from the wall.
constexpr double looking_down = -35;  // Degrees of pitch below which `forward` descends.
constexpr double squarely = 0.5;      // The cosine of the widest angle at which walking into it takes hold.
constexpr double lean = 0.3;          // Towards the wall for each metre up, which keeps a climber against it.
constexpr double push_off = 3.5;      // Metres a second, both away and up.
constexpr double leaving = 1;         // Metres a second away from the wall.

bool touches_floor(const Mover& mover) {
    constexpr double level_enough = 0.7; // About the cosine of 45 degrees.
    return std::ranges::any_of(mover.contacts(),
                               [](const MoverContact& contact) { return contact.normal.y > level_enough; });
}
} // namespace

void Ladder::on_enable() {
    if (std::exchange(fitted_, true)) return;
    const DVec3 size{definition_.width, definition_.height, trigger_depth};
    object().add<Collider>({.shape = Box{size / 2.0}, .offset = {{0, size.y / 2, size.z / 2}}, .trigger = true});
}

DVec3 Ladder::inward() const {
    return unit_or_zero(horizontal(object().world_rotation() * DVec3{0, 0, -1}));
}

double Ladder::yaw() const {
    return yaw_of(inward());
}

std::optional<DVec3> Ladder::climb_axis(const Mover& mover, const Command& command) const {
    const double left = top().y - mover.feet().y;
    const bool jumped_off = mover.velocity().y > 0 && dot(mover.velocity(), inward()) < -leaving;
    if (mover.state().flying || left <= 0 || jumped_off) return std::nullopt;

    const double facing = dot(look_direction(command.yaw), inward());
    const double up = facing > 0 && command.pitch > looking_down ? 1 : -1;
    const double climb = up * (command.keys.has(Key::forward) - command.keys.has(Key::back) +
                               static_cast<double>(command.stick_forward));
    const bool at_lip = left < mover.settings().radius;
    if (mover.grounded() && (at_lip || climb <= 0 || facing < squarely)) return std::nullopt;
    if (climb < 0 && !at_lip && touches_floor(mover)) return std::nullopt;
    // At the lip it leans right in, which rolls the body over the edge.
    const double leaning = at_lip ? 1 : lean;
    return normalize(upward(1) + inward() * (climb <= 0 ? 0 : leaning)) * up;
}

void Ladder::late_tick() {
    const Collider* trigger = visitors().empty() ? nullptr : object().get<Collider>();
    if (trigger == nullptr) return;
    for (const Handle& visitor : visitors()) {
        Character* character = visitor ? visitor->get<Character>() : nullptr;
        if (character == nullptr) continue;
        if (character->climbing() && character->command().keys.has(Key::jump)) {
            const DVec3 ahead = look_direction(character->command().yaw);
            character->launch(((dot(ahead, inward()) < -squarely ? ahead : -inward()) + upward(1)) * push_off,
                              object());
        }
        character->set_climbing(climb_axis(character->mover(), character->command()), *trigger);
    }
}

void Ladder::on_departure(Character& character) {
    character.set_climbing(std::nullopt);
}
} // namespace amble
