#include "amble/world/settings.hpp"

#include <algorithm>
#include <array>
#include <variant>

#include <fmt/format.h>

#include "amble/support/error.hpp"
#include "amble/support/text.hpp"
#include "amble/world/errors.hpp"

namespace amble {
namespace {
/// The one table of what format 2 changes. The old defaults are those of the structs.
constexpr auto format_2_defaults = std::to_array<SettingValue>({
    {Setting::mass, 80},
    {Setting::air_brake, 0},
    {Setting::relative_motion, 1},
    {Setting::turn_view, 1},
    {Setting::animations, 1},
    {Setting::gltf_physics, 1},
    {Setting::path_finding, 1},
});

using SettingField = std::variant<double*, std::optional<double>*, bool*, BodyShape*, UpAxis*>;

struct SettingRow {
    std::string_view name;
    SettingField (*field)(Settings&);
    std::string_view meaning;
};

template <auto Member>
SettingField field_of(Settings& settings) {
    if constexpr (requires { settings.*Member; })
        return &(settings.*Member);
    else
        return &(settings.mover.*Member);
}

// In the order of Setting.
constexpr auto setting_rows = std::to_array<SettingRow>({
    {"body", field_of<&MoverSettings::body>, "capsule or sphere (the level's; for a bare mesh, capsule)"},
    {"radius", field_of<&MoverSettings::radius>, "Of the body, in metres (0.3)"},
    {"height", field_of<&MoverSettings::height>, "Of the capsule, standing (1.8)"},
    {"step-height", field_of<&MoverSettings::step_height>, "The highest ledge walked onto without a jump (0.35)"},
    {"max-slope", field_of<&MoverSettings::max_slope>, "The steepest ground that can be stood on, in degrees (50)"},
    {"speed", field_of<&MoverSettings::speed>, "Walking, in m/s (4)"},
    {"jump-height", field_of<&MoverSettings::jump_height>, "How far a jump lifts the feet (1)"},
    {"gravity", field_of<&MoverSettings::gravity>, "In m/s^2 (9.81)"},
    {"eye-height", field_of<&Settings::eye_height>,
     "Above the feet, for the view only (auto: just under the top of the body)"},
    {"fov", field_of<&Settings::fov>, "The vertical field of view, in degrees (70)"},
    {"scale", field_of<&Settings::scale>, "Multiplies the mesh at import; 0.01 for centimetres (1)"},
    {"up", field_of<&Settings::up>, "The mesh file's up axis, y or z (y)"},
    {"mass", field_of<&Settings::mass>, "Kilograms; with 0, it weighs nothing and is never shoved (80; format 1: 0)"},
    {"air-brake", field_of<&MoverSettings::air_brake>, "Whether steering slows a fast flight (off; format 1: on)"},
    {"relative-motion", field_of<&Settings::relative_motion>,
     "Whether jumps and carried things are relative to moving ground (on; format 1: off)"},
    {"turn-view", field_of<&Settings::turn_view>,
     "Whether turning ground and respawning turn the view (on; format 1: off)"},
    {"animations", field_of<&Settings::animations>, "Whether the clips in a model play (on; format 1: off)"},
    {"gltf-physics", field_of<&Settings::gltf_physics>,
     "Whether a glTF file's bodies, shapes and joints are honoured (on; format 1: off)"},
    {"acceleration", field_of<&MoverSettings::acceleration>, "On the ground, in m/s^2 (auto: 23.3 times the speed)"},
    {"braking", field_of<&MoverSettings::braking>, "On the ground, in m/s^2 (auto: 23.3 times the speed)"},
    {"air-control", field_of<&MoverSettings::air_control>,
     "The acceleration in the air, in m/s^2 (auto: 3 times the speed)"},
    {"sprint-speed", field_of<&MoverSettings::sprint_speed>, "In m/s (auto: 1.75 times the speed)"},
    {"crouch-speed", field_of<&MoverSettings::crouch_speed>, "In m/s (auto: half the speed)"},
    {"crouch-height", field_of<&MoverSettings::crouch_height>, "Of the capsule (auto: two thirds of the height)"},
    {"early-jump", field_of<&MoverSettings::early_jump>,
     "The jump buffer: seconds before landing in which a jump still counts (0.083)"},
    {"late-jump", field_of<&MoverSettings::late_jump>,
     "Coyote time: seconds after walking off a ledge in which a jump still counts (0.083)"},
    {"path-finding", field_of<&Settings::path_finding>,
     "Whether NPCs find their way round obstacles (on; format 1: off)"},
});

const SettingRow& row_of(Setting setting) {
    return setting_rows.at(static_cast<std::size_t>(setting));
}

template <class Value>
bool holds(Setting setting) {
    Settings any;
    return std::holds_alternative<Value*>(row_of(setting).field(any));
}

double automatic_value(Setting setting) {
    return setting == Setting::eye_height ? 0 : -1;
}

void require_within(Setting setting, double value, double least, double most) {
    if (!(value >= least && value <= most))
        throw Error(fmt::format("{} must be from {:g} to {:g}, not {:g}", row_of(setting).name, least, most, value));
}

void assign(Settings& settings, const SettingValue& given) {
    const auto store = [&]<class Value>(Value* field) {
        if constexpr (std::is_same_v<Value, double>)
            *field = given.value;
        else if constexpr (std::is_same_v<Value, std::optional<double>>)
            *field = given.value == automatic_value(given.setting) ? std::nullopt : std::optional(given.value);
        else
            *field = static_cast<Value>(given.value == 0 ? 0 : 1);
    };
    std::visit(store, row_of(given.setting).field(settings));
}
} // namespace

Settings default_settings(Defaults defaults) {
    return defaults == Defaults::format_2 ? with_settings({}, format_2_defaults) : Settings{};
}

std::span<const std::string_view> setting_names() {
    static constexpr auto names = [] {
        std::array<std::string_view, setting_rows.size()> all;
        std::ranges::transform(setting_rows, all.begin(), &SettingRow::name);
        return all;
    }();
    return names;
}

std::string_view setting_meaning(Setting setting) {
    return row_of(setting).meaning;
}

std::span<const std::string_view> setting_choices(Setting setting) {
    static constexpr std::array<std::string_view, 2> bodies{"capsule", "sphere"};
    static constexpr std::array<std::string_view, 2> axes{"y", "z"};
    static constexpr std::array<std::string_view, 2> switches{"off", "on"};
    if (holds<BodyShape>(setting)) return bodies;
    if (holds<UpAxis>(setting)) return axes;
    if (holds<bool>(setting)) return switches;
    return {};
}

bool can_be_automatic(Setting setting) {
    return holds<std::optional<double>>(setting);
}

bool is_fixed_at_load(Setting setting) {
    return setting == Setting::scale || setting == Setting::up || setting == Setting::animations ||
           setting == Setting::gltf_physics || setting == Setting::path_finding;
}

bool is_implied_by_format_1(const SettingValue& value) {
    return value.setting > Setting::up && value == get_setting({}, value.setting);
}

SettingValue parse_setting(std::string_view name, std::string_view value) {
    const std::span<const std::string_view> names = setting_names();
    const auto known = std::ranges::find(names, lower_case(name));
    if (known == names.end()) throw Error("unknown setting " + quote(name) + suggestion(name, names));
    SettingValue parsed{static_cast<Setting>(known - names.begin()), 0};

    std::string word = lower_case(value);
    if (holds<bool>(parsed.setting) && (word == "true" || word == "false")) word = word == "true" ? "on" : "off";
    if (const std::span<const std::string_view> words = setting_choices(parsed.setting); !words.empty()) {
        const auto found = std::ranges::find(words, word);
        if (found == words.end())
            throw Error(fmt::format("{} must be {} or {}, not {}", *known, words[0], words[1], quote(value)));
        return {parsed.setting, static_cast<double>(found - words.begin())};
    }
    if (can_be_automatic(parsed.setting) && word == "auto") return {parsed.setting, automatic_value(parsed.setting)};
    try {
        parsed.value = require_number(value);
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", *known, error.what()));
    }
    if (can_be_automatic(parsed.setting) && parsed.value == automatic_value(parsed.setting) && parsed.value < 0)
        throw Error(fmt::format("{} cannot be negative", *known));
    static_cast<void>(with_settings({}, {&parsed, 1}));
    return parsed;
}

std::string setting_text(const SettingValue& value) {
    const std::span<const std::string_view> words = setting_choices(value.setting);
    if (!words.empty()) return std::string(words[value.value == 0 ? 0 : 1]);
    if (can_be_automatic(value.setting) && value.value == automatic_value(value.setting)) return "auto";
    return fmt::format("{}", value.value);
}

SettingValue get_setting(const Settings& settings, Setting setting) {
    const auto number = [&]<class Value>(const Value* field) {
        if constexpr (std::is_same_v<Value, std::optional<double>>)
            return field->value_or(automatic_value(setting));
        else
            return static_cast<double>(*field);
    };
    Settings copy = settings; // The table's accessors are for writing too.
    return {setting, std::visit(number, row_of(setting).field(copy))};
}

std::vector<SettingValue> all_settings(const Settings& settings) {
    std::vector<SettingValue> values;
    values.reserve(setting_rows.size());
    for (std::size_t i = 0; i < setting_rows.size(); ++i)
        values.push_back(get_setting(settings, static_cast<Setting>(i)));
    return values;
}

Settings with_settings(Settings settings, std::span<const SettingValue> values) {
    for (const SettingValue& value : values) assign(settings, value);
    require_within(Setting::eye_height, settings.eye_height.value_or(0), 0, 1000);
    require_within(Setting::fov, settings.fov, 1, 179);
    require_within(Setting::scale, settings.scale, 1e-6, 1e6);
    require_within(Setting::mass, settings.mass, 0, 1e6);
    detail::with_errors([&] { validate(settings.mover); });
    return settings;
}
} // namespace amble
