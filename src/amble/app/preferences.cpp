#include "amble/app/preferences.hpp"

#include <fmt/format.h>

#include "amble/render/preset.hpp"
#include "amble/support/json_lines.hpp"
#include "amble/support/platform/files.hpp"
#include "amble/support/platform/folders.hpp"
#include "amble/support/text.hpp"

namespace amble {
namespace {
constexpr std::uintmax_t largest_preferences = 1 << 20;
constexpr auto preference_names = std::to_array<std::string_view>(
    {"mouse-sensitivity", "stick-sensitivity", "invert", "fov", "quality", "resolution", "bindings"});

double number_in(const Json& value, Preferences::SliderRange range) {
    const double number = value.number();
    if (number < range.least || number > range.most) {
        value.fail(fmt::format("must be from {} to {}", range.least, range.most));
    }
    return number;
}

void read_binding(const Json& value, Bindings& bindings) {
    std::vector<Control>& controls = bindings.named(value.key()).controls;
    controls.clear();
    for (const Json& name : value.kind() == Json::Kind::string ? std::span(&value, 1) : value.items()) {
        controls.push_back(control_named(name.text()));
    }
}

void read_preference(const Json& value, Preferences& preferences) {
    const std::string name = lower_case(value.key());
    if (name == "mouse-sensitivity") {
        preferences.mouse_sensitivity = number_in(value, Preferences::sensitivity_range);
    } else if (name == "stick-sensitivity") {
        preferences.stick_sensitivity = number_in(value, Preferences::sensitivity_range);
    } else if (name == "invert") {
        preferences.invert = value.flag();
    } else if (name == "fov") {
        if (value.present()) preferences.fov = number_in(value, Preferences::fov_range);
    } else if (name == "quality") {
        if (value.present()) preferences.quality = quality_named(value.text());
    } else if (name == "resolution") {
        preferences.resolution = number_in(value, Preferences::resolution_range);
    } else if (name == "bindings") {
        for (const Json& binding : value.members())
            at_line_of(binding, [&] { read_binding(binding, preferences.bindings); });
    } else {
        throw Error("unknown preference " + quote(value.key()) + suggestion(name, preference_names));
    }
}

Json changed_bindings(const Bindings& bindings) {
    Json changed = Json::object();
    for (const Binding& binding : bindings.all()) {
        if (binding.controls == binding.default_controls) continue;
        Json names = Json::array();
        for (const Control control : binding.controls) names.add(name_of(control));
        changed.add(binding.name, names);
    }
    return changed;
}
} // namespace

std::filesystem::path preferences_path() {
    const std::filesystem::path folder = user_config_folder();
    return folder.empty() ? folder : folder / "amble/preferences.json";
}

std::filesystem::path game_folder(std::string_view title) {
    std::string name = lower_case(valid_utf8(title.empty() ? "untitled" : title));
    for (char& c : name) {
        const bool is_kept = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || static_cast<unsigned char>(c) > 0x7F;
        if (!is_kept) c = '-';
    }
    const std::filesystem::path folder = user_config_folder();
    return folder.empty() ? folder : folder / "amble/games" / name;
}

Preferences read_preferences(const std::filesystem::path& path, const Bindings& defaults) {
    Preferences preferences{.bindings = defaults};
    std::error_code unreachable;
    if (!std::filesystem::exists(path, unreachable)) return preferences;
    const std::string text = decode_text(read_file(path, largest_preferences));
    try {
        const Json document = trim(text).empty() ? Json() : Json::parse(text);
        for (const Json& value : document.members()) at_line_of(value, [&] { read_preference(value, preferences); });
    } catch (const JsonError& error) {
        throw Error(path, error.line, error.what());
    }
    return preferences;
}

void write_preferences(const std::filesystem::path& path, const Preferences& preferences) {
    const Json document = Json::object({
        {"mouse-sensitivity", preferences.mouse_sensitivity},
        {"stick-sensitivity", preferences.stick_sensitivity},
        {"invert", preferences.invert},
        {"fov", preferences.fov ? Json(*preferences.fov) : Json()},
        {"quality",
         preferences.quality ? Json(quality_names.at(static_cast<std::size_t>(*preferences.quality))) : Json()},
        {"resolution", preferences.resolution},
        {"bindings", changed_bindings(preferences.bindings)},
    });
    std::error_code reported_below;
    std::filesystem::create_directories(path.parent_path(), reported_below);
    write_file(path, document.dump(true) + "\n");
}

PreferencesFile::PreferencesFile(Notices& notices, std::filesystem::path path, const Bindings& defaults)
    : notices_(notices), path_(std::move(path)), saved_{.bindings = defaults} {
    try {
        saved_ = read_preferences(path_, defaults);
    } catch (const Error& error) {
        notices_.warn(fmt::format("{}; using the defaults, and saving no changes", error.what()));
        path_.clear();
    }
}

void PreferencesFile::save(const Preferences& preferences) {
    if (path_.empty() || preferences == saved_) return;
    saved_ = preferences;
    try {
        write_preferences(path_, preferences);
    } catch (const Error& error) {
        notices_.warn(error.what());
    }
}
} // namespace amble
