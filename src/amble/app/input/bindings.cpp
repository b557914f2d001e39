#include "amble/app/input/bindings.hpp"

#include <algorithm>
#include <utility>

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
    {Action::reach, "f7", "Tint what can be reached", "reach"},
    {Action::route, "f8", "Show the route to the aim", "route"},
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
    {Action::drop_player, "x", "Start at the aimed point", "start-here"},
    {Action::save_level, "l", "Save as a level file", "save-level"},
    {Action::screenshot, "f12", "Screenshot", "screenshot"},
    {Action::fullscreen, "f11", "Full screen", "fullscreen"},
    {Action::quit, "f10", "Quit", "quit"},
});

// The keys that stay when the sandbox's are off.
constexpr auto essential_keys =
    std::to_array<std::string_view>({"forward", "back", "left", "right", "jump", "sprint", "crouch", "use", "help",
                                     "panels", "free-mouse", "screenshot", "fullscreen", "quit"});

Binding make_binding(Binding::BindingTarget target, std::string_view name, std::string_view meaning,
                     std::string_view controls) {
    Binding binding{std::move(target), std::string(name), valid_utf8(meaning)};
    try {
        while (!trim(controls).empty()) binding.controls.push_back(control_named(take_word(controls)));
    } catch (const Error& error) {
        throw Error("the controls of " + quote(name) + ": " + error.what());
    }
    binding.default_controls = binding.controls;
    return binding;
}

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

double Binding::amount(const Devices& devices) const {
    double most = 0;
    for (const Control control : controls) most = std::max(most, devices.amount(control));
    return most;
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
    controls.insert(is_on_gamepad(control) ? controls.end() : controls.begin(), control); // Hints name the first.
}

Bindings::Bindings() {
    for (const auto& [target, controls, meaning, name] : default_bindings) {
        if (const Key* key = std::get_if<Key>(&target))
            bindings_.push_back(make_binding(*key, key_names()[static_cast<std::size_t>(*key)], meaning, controls));
        else
            bindings_.push_back(make_binding(std::get<Action>(target), name, meaning, controls));
    }
}

Bindings::Bindings(const NamedInputs& inputs, bool sandbox_keys, std::span<const std::string> kept_keys) : Bindings() {
    inputs.validate();
    std::vector<std::string> kept(essential_keys.begin(), essential_keys.end());
    for (const std::string& name : kept_keys) kept.push_back(named(name).name);
    for (Binding& binding : std::exchange(bindings_, {})) {
        const bool stays = sandbox_keys || std::ranges::count(kept, binding.name) > 0;
        if (!stays) binding.controls = binding.default_controls = {};
        if (!sandbox_keys && binding.name == "crouch") binding.meaning = "Crouch";
        if (!sandbox_keys && binding.name == "panels") binding.meaning = "Settings";
        (stays ? bindings_ : switched_off_).push_back(std::move(binding));
    }

    std::vector<Binding> own;
    const auto add = [&](NamedTarget target, const std::string& name, const std::string& meaning,
                         const std::string& controls) {
        if (std::ranges::count(bindings_, name, &Binding::name) + std::ranges::count(own, name, &Binding::name) > 0)
            throw Error(quote(name) + " is already the name of one of the window's keys");
        own.push_back(make_binding(std::move(target), name, meaning, controls));
    };
    for (const NamedAction& action : inputs.actions)
        add({action.name}, action.name, action.meaning.empty() ? action.name : action.meaning, action.controls);
    for (const NamedAxis& axis : inputs.axes) {
        const std::string& meaning = axis.meaning.empty() ? axis.name : axis.meaning;
        add({axis.name, -1}, axis.name + "-", meaning + " -", axis.negative);
        add({axis.name, 1}, axis.name + "+", meaning + " +", axis.positive);
    }
    bindings_.insert(bindings_.begin(), own.begin(), own.end());
}

void Bindings::switch_off(Action action) {
    const auto found = std::ranges::find(bindings_, Binding::BindingTarget(action), &Binding::target);
    if (found == bindings_.end()) return;
    found->controls = found->default_controls = {};
    switched_off_.push_back(std::move(*found));
    bindings_.erase(found);
}

void Bindings::forget(Control control) {
    for (Binding& binding : bindings_) {
        std::erase(binding.controls, control);
        std::erase(binding.default_controls, control);
    }
}

void Bindings::restore_defaults() {
    for (Binding& binding : bindings_) binding.controls = binding.default_controls;
}

const Binding& Bindings::of(const Binding::BindingTarget& target) const {
    if (const auto found = std::ranges::find(bindings_, target, &Binding::target); found != bindings_.end())
        return *found;
    return switched_off_.at(std::ranges::find(switched_off_, target, &Binding::target) - switched_off_.begin());
}

Binding& Bindings::named(std::string_view name) {
    for (std::vector<Binding>* list : {&bindings_, &switched_off_})
        if (const auto found = std::ranges::find(*list, lower_case(name), &Binding::name); found != list->end())
            return *found;
    std::vector<std::string_view> known(bindings_.size());
    std::ranges::transform(bindings_, known.begin(), &Binding::name);
    throw Error("nothing to bind is named " + quote(name) + suggestion(name, known));
}
} // namespace amble
