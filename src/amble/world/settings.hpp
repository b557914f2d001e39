#pragma once
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "amble/model/model.hpp"
#include "amble/physics/mover/mover_settings.hpp"

namespace amble {
/// What flags, a walk file's `set` lines and a level file can each set.
struct Settings {
    MoverSettings mover;
    std::optional<double> eye_height; ///< Above the feet. Unset, it is just under the top of the body.
    double fov = 70;                  ///< Vertical, in degrees.
    double scale = 1;                 ///< Multiplies the mesh at import.
    UpAxis up = UpAxis::y;            ///< Of the mesh file.

    bool operator==(const Settings&) const = default;
};

enum class Setting {
    body,
    radius,
    height,
    step_height,
    max_slope,
    speed,
    jump_height,
    gravity,
    eye_height,
    fov,
    scale,
    up
};

/// One setting's value. `body` and `up` are the numbers of their enumerators, and an `eye_height` of 0 is unset.
struct SettingValue {
    Setting setting;
    double value;

    bool operator==(const SettingValue&) const = default;
};

/// As users spell them, in the order of Setting.
[[nodiscard]] std::span<const std::string_view> setting_names();
/// One line that says what it means, for help.
[[nodiscard]] std::string_view setting_meaning(Setting setting);

/// Reads a name and a value as typed, in any letter case. Throws an Error that names the setting and the cause.
[[nodiscard]] SettingValue parse_setting(std::string_view name, std::string_view value);
/// The text of a value, which parse_setting() reads back exactly.
[[nodiscard]] std::string setting_text(const SettingValue& value);

[[nodiscard]] SettingValue get_setting(const Settings& settings, Setting setting);
/// Later values beat earlier ones. Throws an Error that names the setting if one is out of range.
[[nodiscard]] Settings with_settings(Settings settings, std::span<const SettingValue> values);
} // namespace amble
