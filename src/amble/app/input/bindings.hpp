#pragma once
#include <variant>
#include <vector>

#include "amble/app/input/devices.hpp"
#include "amble/world/command.hpp"

namespace amble {
/// A command to the window. Unlike a Key, none of these reaches the simulation.
enum class Action {
    help,
    panels,
    free_mouse,
    third_person,
    colliders,
    slopes,
    contacts,
    path,
    grid,
    tape,
    pause,
    step,
    step_back,
    slower,
    faster,
    take_over,
    next_finding,
    record,
    reload,
    screenshot,
    fullscreen,
    quit,
};

struct Binding {
    std::variant<Key, Action> target;
    std::string_view name; ///< As the preferences spell it.
    std::string_view meaning;
    std::vector<Control> controls;

    [[nodiscard]] bool is_down(const Devices& devices) const;
    [[nodiscard]] bool was_pressed(const Devices& devices) const;
    /// The comma-separated names of its gamepad controls, or else of its keyboard and mouse controls.
    [[nodiscard]] std::string control_names(bool gamepad) const;

    /// Replaces its gamepad controls with `control`, or its keyboard and mouse controls if `control` is one of those.
    void rebind(Control control);

    bool operator==(const Binding&) const = default;
};

/// A Binding for every Key and every Action. One control may serve several.
class Bindings {
public:
    /// The defaults.
    Bindings();

    [[nodiscard]] std::span<const Binding> all() const { return bindings_; }
    [[nodiscard]] const Binding& of(std::variant<Key, Action> target) const;
    /// Throws an Error that suggests the nearest name.
    [[nodiscard]] Binding& named(std::string_view name);

    bool operator==(const Bindings&) const = default;

private:
    std::vector<Binding> bindings_;
};
} // namespace amble
