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
    /// Kilograms. A character presses on what it stands on, and heavier bodies shove it. With 0, it does neither.
    double mass = 0;
    /// Whether jumps, landings, jump pads and carried things are relative to the ground that moves the character.
    bool relative_motion = false;
    /// Whether turning ground turns the view, and the respawn key restores the spawn's facing.
    bool turn_view = false;
    bool animations = false;   ///< Whether the clips in a model play.
    bool gltf_physics = false; ///< Whether a glTF file's physics extensions are honoured.
    bool path_finding = false; ///< Whether NPCs find their way round obstacles and each other.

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
    up,
    mass,
    air_brake,
    relative_motion,
    turn_view,
    animations,
    gltf_physics,
    acceleration,
    braking,
    air_control,
    sprint_speed,
    crouch_speed,
    crouch_height,
    early_jump,
    late_jump,
    path_finding,
};

/// New behaviour that would change a stored walk is a setting with two defaults, and this chooses between them.
/// A plain `Settings{}` has those of format 1.
enum class Defaults { format_1, format_2 };

[[nodiscard]] Settings default_settings(Defaults defaults);

/// One setting's value. A choice is the number of its enumerator, and a switch is 0 or 1. `auto` is -1, except that
/// for `eye_height` it is 0.
struct SettingValue {
    Setting setting;
    double value;

    bool operator==(const SettingValue&) const = default;
};

/// As users spell them, in the order of Setting.
[[nodiscard]] std::span<const std::string_view> setting_names();
/// One line that says what it means, for help.
[[nodiscard]] std::string_view setting_meaning(Setting setting);

/// The words for 0, 1 and so on, if the setting is a choice or a switch; otherwise empty.
[[nodiscard]] std::span<const std::string_view> setting_choices(Setting setting);
/// Whether it takes the word `auto` as well as numbers.
[[nodiscard]] bool can_be_automatic(Setting setting);
/// Whether it shapes the level as that is loaded, and so cannot change in play.
[[nodiscard]] bool is_fixed_at_load(Setting setting);
/// Whether it was added after format 1 and has that format's default. Recordings leave such a value out of their
/// hashes, which therefore stay as they were before the setting existed.
[[nodiscard]] bool is_implied_by_format_1(const SettingValue& value);

/// Reads a name and a value as typed, in any letter case. Throws an Error that names the setting and the cause.
[[nodiscard]] SettingValue parse_setting(std::string_view name, std::string_view value);
/// The text of a value, which parse_setting() reads back exactly.
[[nodiscard]] std::string setting_text(const SettingValue& value);

[[nodiscard]] SettingValue get_setting(const Settings& settings, Setting setting);
/// Every one, in the order of Setting.
[[nodiscard]] std::vector<SettingValue> all_settings(const Settings& settings);
/// Later values beat earlier ones. Throws an Error that names the setting if one is out of range.
[[nodiscard]] Settings with_settings(Settings settings, std::span<const SettingValue> values);
} // namespace amble
