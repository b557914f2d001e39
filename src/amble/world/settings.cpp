#include "amble/world/settings.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "amble/support/error.hpp"
#include "amble/support/text.hpp"
#include "amble/world/errors.hpp"

namespace amble {
namespace {
constexpr auto names_of_settings =
    std::to_array<std::string_view>({"body", "radius", "height", "step-height", "max-slope", "speed", "jump-height",
                                     "gravity", "eye-height", "fov", "scale", "up"});
static_assert(names_of_settings.size() == static_cast<std::size_t>(Setting::up) + 1);

std::string_view name_of(Setting setting) {
    return names_of_settings[static_cast<std::size_t>(setting)];
}

// The words for 0, 1 and so on. For `body` and `up` they are the only values.
std::span<const std::string_view> words_of(Setting setting) {
    static constexpr std::array<std::string_view, 2> bodies{"capsule", "sphere"};
    static constexpr std::array<std::string_view, 2> axes{"y", "z"};
    static constexpr std::array<std::string_view, 1> automatic{"auto"};
    if (setting == Setting::body) return bodies;
    if (setting == Setting::up) return axes;
    if (setting == Setting::eye_height) return automatic;
    return {};
}

// Null for the three that are not plain numbers.
template <class SomeSettings>
auto number_in(SomeSettings& settings, Setting setting) -> decltype(&settings.fov) {
    switch (setting) {
    case Setting::radius: return &settings.mover.radius;
    case Setting::height: return &settings.mover.height;
    case Setting::step_height: return &settings.mover.step_height;
    case Setting::max_slope: return &settings.mover.max_slope;
    case Setting::speed: return &settings.mover.speed;
    case Setting::jump_height: return &settings.mover.jump_height;
    case Setting::gravity: return &settings.mover.gravity;
    case Setting::fov: return &settings.fov;
    case Setting::scale: return &settings.scale;
    default: return nullptr;
    }
}

void require_within(Setting setting, double value, double least, double most) {
    if (!(value >= least && value <= most))
        throw Error(fmt::format("{} must be from {:g} to {:g}, not {:g}", name_of(setting), least, most, value));
}
} // namespace

std::span<const std::string_view> setting_names() {
    return names_of_settings;
}

std::string_view setting_meaning(Setting setting) {
    static constexpr std::array<std::string_view, names_of_settings.size()> meanings{
        "capsule or sphere (the level's; for a bare mesh, capsule)",
        "Of the body, in metres (0.3)",
        "Of the capsule; crouched, two thirds of it (1.8)",
        "The highest ledge walked onto without a jump (0.35)",
        "The steepest ground that can be stood on, in degrees (50)",
        "Walking, in m/s; sprinting is 1.75 times that, crouching half (4)",
        "How far a jump lifts the feet (1)",
        "In m/s^2 (9.81)",
        "Above the feet, for the view only (auto: just under the top of the body)",
        "The vertical field of view, in degrees (70)",
        "Multiplies the mesh at import; 0.01 for centimetres (1)",
        "The mesh file's up axis, y or z (y)"};
    return meanings[static_cast<std::size_t>(setting)];
}

SettingValue parse_setting(std::string_view name, std::string_view value) {
    const auto known = std::ranges::find(names_of_settings, lower_case(name));
    if (known == names_of_settings.end())
        throw Error("unknown setting " + quote(name) + suggestion(name, names_of_settings));
    SettingValue parsed{static_cast<Setting>(known - names_of_settings.begin()), 0};

    const std::span<const std::string_view> words = words_of(parsed.setting);
    if (const auto word = std::ranges::find(words, lower_case(value)); word != words.end())
        return {parsed.setting, static_cast<double>(word - words.begin())};
    if (parsed.setting == Setting::body || parsed.setting == Setting::up)
        throw Error(fmt::format("{} must be {} or {}, not {}", *known, words[0], words[1], quote(value)));
    try {
        parsed.value = require_number(value);
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", *known, error.what()));
    }
    static_cast<void>(with_settings({}, {&parsed, 1}));
    return parsed;
}

std::string setting_text(const SettingValue& value) {
    const std::span<const std::string_view> words = words_of(value.setting);
    for (std::size_t i = 0; i < words.size(); ++i)
        if (value.value == static_cast<double>(i)) return std::string(words[i]);
    return fmt::format("{}", value.value);
}

SettingValue get_setting(const Settings& settings, Setting setting) {
    if (const double* number = number_in(settings, setting)) return {setting, *number};
    if (setting == Setting::eye_height) return {setting, settings.eye_height.value_or(0)};
    const bool second = setting == Setting::body ? settings.mover.body == BodyShape::sphere : settings.up == UpAxis::z;
    return {setting, second ? 1.0 : 0.0};
}

Settings with_settings(Settings settings, std::span<const SettingValue> values) {
    for (const auto& [setting, value] : values) {
        if (double* number = number_in(settings, setting)) *number = value;
        if (setting == Setting::body) settings.mover.body = value == 0 ? BodyShape::capsule : BodyShape::sphere;
        if (setting == Setting::up) settings.up = value == 0 ? UpAxis::y : UpAxis::z;
        if (setting == Setting::eye_height) settings.eye_height = value == 0 ? std::nullopt : std::optional(value);
    }
    require_within(Setting::eye_height, settings.eye_height.value_or(0), 0, 1000);
    require_within(Setting::fov, settings.fov, 1, 179);
    require_within(Setting::scale, settings.scale, 1e-6, 1e6);
    detail::with_errors([&] { validate(settings.mover); });
    return settings;
}
} // namespace amble
