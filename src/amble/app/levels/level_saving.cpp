#include "amble/app/levels/level_saving.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "amble/support/json.hpp"
#include "amble/support/platform/files.hpp"
#include "amble/world/level/plan/files.hpp"

namespace amble {
namespace {
// The members of `changes`, and then those of `original` that they do not replace.
Json overlaid(const Json& original, Json changes) {
    for (const Json& member : original.members())
        if (!changes[member.key()].present()) changes.add(member.key(), member);
    return changes;
}

Json setting_json(const SettingValue& value) {
    const std::string text = setting_text(value);
    const std::optional<double> number = parse_number(text);
    return number ? Json(*number) : Json(text);
}

Json player_keys(const Session& session, Defaults defaults) {
    const Sandbox& sandbox = session.sandbox();
    Json keys = Json::object();
    // A start that the model marks stays the model's to move.
    if (const Start& start = sandbox.start();
        start.reason == Start::Reason::given || start.reason == Start::Reason::found) {
        // Up to the next millimetre, so that it is not in the floor.
        const DVec3 feet = glm::ceil(start.feet * 1000.0) / 1000.0 + 0.0;
        keys.add("spawn", Json::array({feet.x, feet.y, feet.z}));
        keys.add("yaw", std::round(sandbox.player().home_yaw() * 10.0) / 10 + 0.0);
    }
    const Settings as_saved = with_settings(default_settings(defaults), sandbox.level()->given_settings());
    for (const SettingValue& now : all_settings(sandbox.player().settings())) {
        const bool is_elsewhere = now.setting == Setting::scale || now.setting == Setting::up ||
                                  now.setting == Setting::fov; // That is the user's preference.
        if (!is_elsewhere && now != get_setting(as_saved, now.setting))
            keys.add(setting_names()[static_cast<std::size_t>(now.setting)], setting_json(now));
    }
    return keys;
}

std::filesystem::path unused_level_path(const std::filesystem::path& level) {
    const std::filesystem::path stem = planning::level_name(level);
    for (int number = 0;; ++number) {
        std::filesystem::path path = level.parent_path() / stem;
        path += number == 0 ? ".level.json" : fmt::format("-{:03}.level.json", number);
        std::error_code unreachable;
        if (!std::filesystem::exists(std::filesystem::symlink_status(path, unreachable))) return path;
    }
}
} // namespace

std::filesystem::path save_level(const Session& session) {
    if (!session.sandbox().level()) throw Error("there is no level to save, as this scene is built in code");
    const Level& level = *session.sandbox().level();
    const std::string name = level.path().filename().string();
    Json original = Json::object({{"objects", Json::array({Json::object({{"model", name}})})}});
    if (planning::is_level_file(level.path()))
        original = Json::parse(planning::level_text(level.path()));
    else if (valid_utf8(name) != name)
        throw Error(level.path(), "a level file cannot name it, as its name is not UTF-8");

    const Defaults defaults = level.defaults().value_or(Defaults::format_2);
    Json changes = Json::object({{"version", defaults == Defaults::format_2 ? 2 : 1}});
    changes.add("scale", level.settings().scale);
    changes.add("up", setting_json(get_setting(level.settings(), Setting::up)));
    changes.add("player", overlaid(original["player"], player_keys(session, defaults)));
    const std::filesystem::path path = unused_level_path(level.path());
    write_file(path, overlaid(original, std::move(changes)).dump(true) + '\n');
    return path;
}
} // namespace amble
