#pragma once
#include <span>
#include <string>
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
    reach,
    route,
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
    drop_player,
    save_level,
    screenshot,
    fullscreen,
    quit,
};

/// One of a game's own actions, or one direction of one of its axes.
struct NamedTarget {
    std::string name;
    int direction = 0; ///< -1 or 1 for an axis.

    bool operator==(const NamedTarget&) const = default;
};

struct Binding {
    using BindingTarget = std::variant<Key, Action, NamedTarget>;

    BindingTarget target;
    std::string name; ///< As the preferences spell it.
    std::string meaning;
    std::vector<Control> controls;
    std::vector<Control> default_controls;

    [[nodiscard]] bool is_down(const Devices& devices) const;
    [[nodiscard]] bool was_pressed(const Devices& devices) const;
    /// The greatest Devices::amount() among its controls.
    [[nodiscard]] double amount(const Devices& devices) const;
    /// The comma-separated names of its gamepad controls, or else of its keyboard and mouse controls.
    [[nodiscard]] std::string control_names(bool gamepad) const;

    /// Replaces its gamepad controls with `control`, or its keyboard and mouse controls if `control` is one of those.
    void rebind(Control control);

    bool operator==(const Binding&) const = default;
};

/// A Binding for every Key and every Action, and for a game's own inputs. One control may serve several.
class Bindings {
public:
    /// The defaults.
    Bindings();
    /// The defaults for a game; see AppOptions::sandbox_keys. Throws an Error for an unknown key or control, or a name
    /// that is taken.
    Bindings(const NamedInputs& inputs, bool sandbox_keys, std::span<const std::string> kept_keys = {});

    /// Takes the action out of all(), with no controls.
    void switch_off(Action action);
    /// Takes the control from every binding, and from their defaults.
    void forget(Control control);
    void restore_defaults();

    /// Without those that are switched off.
    [[nodiscard]] std::span<const Binding> all() const { return bindings_; }
    /// One that is switched off has no controls.
    [[nodiscard]] const Binding& of(const Binding::BindingTarget& target) const;
    /// Throws an Error that suggests the nearest name.
    [[nodiscard]] Binding& named(std::string_view name);

    bool operator==(const Bindings&) const = default;

private:
    std::vector<Binding> bindings_;
    std::vector<Binding> switched_off_;
};
} // namespace amble
