#pragma once
#include <array>
#include <bitset>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "amble/geometry/vector.hpp"

namespace amble {
/// Anything that can be pressed: a key, a mouse button, a turn of the wheel, or a gamepad's button, trigger or stick
/// direction.
/// Keys are named by where they lie on a US keyboard, so W A S D is the same shape on every layout.
enum class Control : std::size_t {};
inline constexpr std::size_t control_count = 384;

/// Such as "w", "left-shift", "f1", "mouse-left" or "pad-a", in any case. Throws an Error that suggests the nearest.
[[nodiscard]] Control control_named(std::string_view name);
/// Likewise, but nothing for an unknown name.
[[nodiscard]] std::optional<Control> find_control(std::string_view name);
[[nodiscard]] std::string_view name_of(Control control);
[[nodiscard]] bool is_on_gamepad(Control control);
[[nodiscard]] bool is_on_mouse(Control control);

/// The keyboard, the mouse and the gamepad in one frame. The window fills it in, and so can a test.
struct Devices {
    std::bitset<control_count> down;
    std::bitset<control_count> pressed; ///< Since the last frame, even if let go again.
    DVec2 mouse_motion{0};              ///< In counts, rightwards and downwards.
    DVec2 left_stick{0};                ///< Rightwards and upwards, to length 1, with the dead zone taken out.
    DVec2 right_stick{0};
    std::array<double, 10> analogue{}; ///< The amount() of the two triggers, and of each stick's four directions.

    void set(Control control, bool is_down);
    /// From 0 to 1. Only triggers and sticks have values between those.
    [[nodiscard]] double amount(Control control) const;

    /// These take GLFW's numbers, and ignore those that have no name.
    void set_key(int key, bool is_down);
    void set_mouse_button(int button, bool is_down);
    void turn_wheel(double notches);
    /// Takes the two arrays of a GLFWgamepadstate; with empty ones, there is no gamepad.
    void set_gamepad(std::span<const unsigned char> buttons, std::span<const float> axes);

    /// Clears the last frame's presses and mouse motion.
    void start_frame();
};
} // namespace amble
