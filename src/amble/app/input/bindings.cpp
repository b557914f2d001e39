#include "amble/app/input/bindings.hpp"

#include <algorithm>

#include "amble/support/error.hpp"
#include "amble/support/text.hpp"

namespace amble {
namespace {
struct DefaultBinding {
    std::variant<Key, Action> target;
    std::string_view controls;
    std::string_view meaning;
    std::string_view name; ///< Empty for a Key, which uses its name from walk files.
};

constexpr auto default_bindings = std::to_array<DefaultBinding>({
    {Key::forward, "w up", "Forward"},
    {Key::back, "s down", "Back"},
    {Key::left, "a left", "Left"},
    {Key::right, "d right", "Right"},
    {Key::jump, "space pad-a", "Jump"},
    {Key::sprint, "left-shift pad-ls", "Sprint"},
    {Key::crouch, "left-ctrl c pad-b", "Crouch, or fly down"},
    {Key::fly, "f pad-y", "Fly"},
    {Key::rise, "space pad-a", "Fly up"},
    {Key::respawn, "r pad-back", "Respawn"},
    {Key::swap_body, "b pad-down", "Sphere or capsule"},
    {Key::grab, "e pad-x", "Pick up, or drop"},
    {Key::use, "e pad-x", "Use"},
    {Key::throw_held, "q pad-rb", "Throw"},
    {Key::shoot, "mouse-left pad-rt", "Shoot a ray"},
    {Key::fire, "mouse-right pad-lt", "Fire a projectile"},
    {Key::spawn_box, "1 pad-left", "Make a box"},
    {Key::spawn_ball, "2 pad-up", "Make a ball"},
    {Key::spawn_wedge, "3 pad-right", "Make a wedge"},
    {Action::help, "f1 h", "This help", "help"},
    {Action::panels, "tab", "Settings and objects", "panels"},
    {Action::free_mouse, "escape", "Free the mouse", "free-mouse"},
    {Action::third_person, "v pad-rs", "Third person", "third-person"},
    {Action::colliders, "f2", "Show colliders", "colliders"},
    {Action::slopes, "f3", "Show what is walkable", "slopes"},
    {Action::contacts, "f4", "Show contacts", "contacts"},
    {Action::path, "f6", "Show the path", "path"},
    {Action::grid, "g", "Metre grid", "grid"},
    {Action::tape, "t pad-lb", "Tape measure", "tape"},
    {Action::pause, "p pad-start", "Pause", "pause"},
    {Action::step, "period", "One tick on", "step"},
    {Action::step_back, "comma", "One tick back, in playback", "step-back"},
    {Action::slower, "left-bracket", "Slower", "slower"},
    {Action::faster, "right-bracket", "Faster", "faster"},
    {Action::take_over, "enter", "Take over a playback", "take-over"},
    {Action::next_finding, "n", "The audit's next finding", "next-finding"},
    {Action::record, "f9", "Record, or stop", "record"},
    {Action::reload, "f5", "Reload the level", "reload"},
    {Action::screenshot, "f12", "Screenshot", "screenshot"},
    {Action::fullscreen, "f11", "Full screen", "fullscreen"},
    {Action::quit, "f10", "Quit", "quit"},
});

bool any_set(const std::vector<Control>& controls, const std::bitset<control_count>& bits) {
    return std::ranges::any_of(controls, [&](Control control) { return bits[static_cast<std::size_t>(control)]; });
}
} // namespace

bool Binding::is_down(const Devices& devices) const {
    return any_set(controls, devices.down);
}

bool Binding::was_pressed(const Devices& devices) const {
    return any_set(controls, devices.pressed);
}

std::string Binding::control_names(bool gamepad) const {
    std::string names;
    for (const Control control : controls) {
        if (is_on_gamepad(control) == gamepad) names.append(names.empty() ? "" : ", ").append(name_of(control));
    }
    return names;
}

void Binding::rebind(Control control) {
    std::erase_if(controls, [&](Control old) { return is_on_gamepad(old) == is_on_gamepad(control); });
    controls.push_back(control);
}

Bindings::Bindings() {
    for (auto [target, controls, meaning, name] : default_bindings) {
        const Key* key = std::get_if<Key>(&target);
        Binding binding{target, key != nullptr ? key_names()[static_cast<std::size_t>(*key)] : name, meaning};
        while (!controls.empty()) binding.controls.push_back(control_named(take_word(controls)));
        bindings_.push_back(std::move(binding));
    }
}

const Binding& Bindings::of(std::variant<Key, Action> target) const {
    return bindings_.at(std::ranges::find(bindings_, target, &Binding::target) - bindings_.begin());
}

Binding& Bindings::named(std::string_view name) {
    const auto found = std::ranges::find(bindings_, lower_case(name), &Binding::name);
    if (found != bindings_.end()) return *found;
    std::vector<std::string_view> known(bindings_.size());
    std::ranges::transform(bindings_, known.begin(), &Binding::name);
    throw Error("nothing to bind is named " + quote(name) + suggestion(name, known));
}
} // namespace amble
