#include "amble/app/input/devices.hpp"

#include <algorithm>
#include <array>

#include <GLFW/glfw3.h>

#include "amble/support/error.hpp"
#include "amble/support/text.hpp"

namespace amble {
namespace {
// A key's Control is its GLFW number. The other devices follow the last key.
constexpr int first_mouse_button = GLFW_KEY_LAST + 1;
constexpr int wheel_up = first_mouse_button + 5;
constexpr int wheel_down = wheel_up + 1;
constexpr int first_pad_button = wheel_down + 1;
constexpr int left_trigger = first_pad_button + GLFW_GAMEPAD_BUTTON_LAST + 1;
static_assert(left_trigger + std::tuple_size_v<decltype(Devices::analogue)> <= control_count);

using ControlNames = std::array<std::string_view, control_count>;

constexpr ControlNames make_names() {
    /// Names for consecutive numbers.
    struct Run {
        int first;
        std::string_view names;
    };
    constexpr std::array<Run, 14> runs{{
        {GLFW_KEY_SPACE, "space"},
        {GLFW_KEY_APOSTROPHE, "apostrophe"},
        {GLFW_KEY_COMMA, "comma minus period slash 0 1 2 3 4 5 6 7 8 9"},
        {GLFW_KEY_SEMICOLON, "semicolon"},
        {GLFW_KEY_EQUAL, "equals"},
        {GLFW_KEY_A, "a b c d e f g h i j k l m n o p q r s t u v w x y z left-bracket backslash right-bracket"},
        {GLFW_KEY_GRAVE_ACCENT, "backquote"},
        {GLFW_KEY_ESCAPE, "escape enter tab backspace insert delete right left down up page-up page-down home end"},
        {GLFW_KEY_CAPS_LOCK, "caps-lock scroll-lock num-lock print-screen pause"},
        {GLFW_KEY_F1, "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12"},
        {GLFW_KEY_KP_0, "num-0 num-1 num-2 num-3 num-4 num-5 num-6 num-7 num-8 num-9 num-period num-slash num-star "
                        "num-minus num-plus num-enter"},
        {GLFW_KEY_LEFT_SHIFT, "left-shift left-ctrl left-alt left-super right-shift right-ctrl right-alt right-super"},
        {first_mouse_button, "mouse-left mouse-right mouse-middle mouse-4 mouse-5 wheel-up wheel-down"},
        {first_pad_button, "pad-a pad-b pad-x pad-y pad-lb pad-rb pad-back pad-start pad-guide pad-ls pad-rs pad-up "
                           "pad-right pad-down pad-left pad-lt pad-rt pad-ls-left pad-ls-right pad-ls-down "
                           "pad-ls-up pad-rs-left pad-rs-right pad-rs-down pad-rs-up"},
    }};
    ControlNames names{};
    for (auto [number, rest] : runs) {
        while (!rest.empty()) {
            const std::string_view name = rest.substr(0, rest.find(' '));
            names.at(number++) = name;
            rest.remove_prefix(std::min(name.size() + 1, rest.size()));
        }
    }
    return names;
}
constexpr ControlNames control_names = make_names();

DVec2 stick(float x, float y) {
    constexpr double dead_zone = 0.18; // Worn sticks come to rest up to about here.
    const DVec2 tilt{x, -y};
    const double size = glm::length(tilt);
    if (!(size > dead_zone)) return DVec2{0};
    return tilt / size * std::min((size - dead_zone) / (1 - dead_zone), 1.0);
}
} // namespace

std::optional<Control> find_control(std::string_view name) {
    const auto found = std::ranges::find(control_names, lower_case(name));
    if (name.empty() || found == control_names.end()) return std::nullopt;
    return Control(found - control_names.begin());
}

Control control_named(std::string_view name) {
    if (const std::optional<Control> control = find_control(name)) return *control;
    std::vector<std::string_view> known(control_names.begin(), control_names.end());
    std::erase(known, "");
    throw Error("unknown key or button " + quote(name) + suggestion(name, known));
}

std::string_view name_of(Control control) {
    return control_names.at(static_cast<std::size_t>(control));
}

bool is_on_gamepad(Control control) {
    return control >= Control{first_pad_button};
}

bool is_on_mouse(Control control) {
    return control >= Control{first_mouse_button} && !is_on_gamepad(control);
}

void Devices::set(Control control, bool is_down) {
    const auto bit = static_cast<std::size_t>(control);
    if (is_down && !down[bit]) pressed.set(bit);
    down.set(bit, is_down);
}

double Devices::amount(Control control) const {
    const auto bit = static_cast<std::size_t>(control);
    if (bit >= left_trigger) return analogue.at(bit - left_trigger);
    return down[bit] ? 1 : 0;
}

void Devices::set_key(int key, bool is_down) {
    if (key >= 0 && key <= GLFW_KEY_LAST && !control_names.at(key).empty()) set(Control(key), is_down);
}

void Devices::set_mouse_button(int button, bool is_down) {
    if (button >= 0 && first_mouse_button + button < wheel_up) set(Control(first_mouse_button + button), is_down);
}

void Devices::turn_wheel(double notches) {
    if (notches != 0) pressed.set(notches > 0 ? wheel_up : wheel_down);
}

void Devices::set_gamepad(std::span<const unsigned char> buttons, std::span<const float> axes) {
    const auto axis = [&](std::size_t index) { return index < axes.size() ? axes[index] : 0.0f; };
    for (std::size_t button = 0; button <= GLFW_GAMEPAD_BUTTON_LAST; ++button) {
        set(Control(first_pad_button + button), button < buttons.size() && buttons[button] == GLFW_PRESS);
    }
    left_stick = stick(axis(GLFW_GAMEPAD_AXIS_LEFT_X), axis(GLFW_GAMEPAD_AXIS_LEFT_Y));
    right_stick = stick(axis(GLFW_GAMEPAD_AXIS_RIGHT_X), axis(GLFW_GAMEPAD_AXIS_RIGHT_Y));
    // GLFW's triggers run from -1 to 1.
    const auto pull = [&](std::size_t index) { return index < axes.size() ? (axes[index] + 1.0) / 2 : 0.0; };
    analogue = {pull(GLFW_GAMEPAD_AXIS_LEFT_TRIGGER),
                pull(GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER),
                -left_stick.x,
                left_stick.x,
                -left_stick.y,
                left_stick.y,
                -right_stick.x,
                right_stick.x,
                -right_stick.y,
                right_stick.y};
    for (std::size_t i = 0; i < analogue.size(); ++i) {
        analogue[i] = analogue[i] > 0 ? analogue[i] : 0;
        set(Control{left_trigger + i}, analogue[i] > 0.5);
    }
}

void Devices::start_frame() {
    pressed.reset();
    mouse_motion = DVec2{0};
}
} // namespace amble
