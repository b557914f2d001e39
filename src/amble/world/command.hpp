#pragma once
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

#include "amble/world/settings.hpp"

namespace amble {
/// What a player can hold or press.
enum class Key {
    // Held.
    forward,
    back,
    left,
    right,
    sprint,
    crouch,
    rise, ///< Upwards, when flying; `crouch` is downwards.
    // Pressed: down for one tick.
    jump,
    fly,
    swap_body,
    respawn,
    grab, ///< Picks a body up, or lets it go.
    throw_held,
    shoot,
    fire, ///< A projectile.
    spawn_box,
    spawn_ball,
    spawn_wedge,
    use,
};

/// As walk files spell them, in the order of Key.
[[nodiscard]] std::span<const std::string_view> key_names();

/// The keys that are down.
class Keys {
public:
    constexpr Keys() = default;
    constexpr Keys(std::initializer_list<Key> keys) {
        for (const Key key : keys) set(key);
    }

    [[nodiscard]] constexpr bool has(Key key) const { return (bits_ & bit(key)) != 0; }
    constexpr void set(Key key, bool down = true) { bits_ = down ? bits_ | bit(key) : bits_ & ~bit(key); }
    /// What is still down a tick later: these keys without the presses.
    [[nodiscard]] constexpr Keys held() const {
        Keys keys;
        keys.bits_ = bits_ & (bit(Key::jump) - 1);
        return keys;
    }

    bool operator==(const Keys&) const = default;

private:
    static constexpr std::uint32_t bit(Key key) { return 1U << static_cast<int>(key); }

    std::uint32_t bits_ = 0;
};

/// Everything that is asked of a character in one tick. Play changes the World through nothing else,
/// which is why all of it can be recorded. Floats keep recordings short; round angles to 0.001 for shorter still.
struct Command {
    Keys keys;
    float yaw = 0;           ///< Degrees; where to face, not how far to turn.
    float pitch = 0;         ///< Up is positive. A yaw of 0 faces -Z, and 90 faces -X.
    float stick_forward = 0; ///< An analogue stick, -1 to 1, added to the keys.
    float stick_right = 0;
    std::optional<SettingValue> change; ///< Takes effect before the move. `scale` and `up` cannot change in play.

    bool operator==(const Command&) const = default;
};
} // namespace amble
