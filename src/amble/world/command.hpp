#pragma once
#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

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

/// The state of a game's own actions and axes in one tick. NamedInputs reads and writes it by name.
class NamedInputState {
public:
    static constexpr std::size_t most_actions = 32;
    static constexpr std::size_t most_axes = 8;

    /// Leaves what is still down a tick later: the held actions and the axes.
    constexpr void clear_presses() { pressed_ = 0; }
    /// Takes the actions of `other`, and keeps its own axes.
    constexpr void set_actions(const NamedInputState& other) {
        held_ = other.held_;
        pressed_ = other.pressed_;
    }

    bool operator==(const NamedInputState&) const = default;

private:
    friend struct NamedInputs;

    std::uint32_t held_ = 0;
    std::uint32_t pressed_ = 0;
    std::array<float, most_axes> axes_{};
};

/// A game's own key.
struct NamedAction {
    std::string name;     ///< In walk files and preferences: lower-case letters, digits, `-` and `_`, from a letter.
    std::string controls; ///< Its default bindings, such as "q pad-rb".
    std::string meaning;  ///< For the help and the Controls panel. If it is empty, they show the name.
    bool held = false;    ///< Whether it stays down while its control does. Otherwise a press lasts for one tick.
};

/// A game's own value from -1 to 1. Keys give the ends, and a gamepad's sticks and triggers all that lies between.
struct NamedAxis {
    std::string name;     ///< As for an action.
    std::string negative; ///< The default bindings of each direction, such as "z pad-lt" and "x pad-rt".
    std::string positive;
    std::string meaning;
};

/// A game's own actions and axes. The functions that take a name throw an Error if it is not among them.
struct NamedInputs {
    std::vector<NamedAction> actions;
    std::vector<NamedAxis> axes;

    /// Throws an Error if there are too many, or if a name is malformed, repeated, or that of a Key.
    void validate() const;

    [[nodiscard]] bool action(const NamedInputState& state, std::string_view name) const;
    [[nodiscard]] float axis(const NamedInputState& state, std::string_view name) const;
    void set_action(NamedInputState& state, std::string_view name, bool down = true) const;
    /// Clamps `value` to the range from -1 to 1. Throws an Error if it is not a number.
    void set_axis(NamedInputState& state, std::string_view name, float value) const;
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
    NamedInputState named;              ///< See World::action() and World::axis().

    bool operator==(const Command&) const = default;
};
} // namespace amble
