#include "amble/replay/run/changes_since.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "amble/replay/record/fingerprints.hpp"

namespace amble::detail {
namespace {
// Calls `visit(name, then, now)` for each setting that differs and is not for the view only.
template <class Visit>
void each_difference(const Settings& then, const Settings& now, Visit&& visit) {
    for (const SettingValue& before : all_settings(then))
        if (const SettingValue after = get_setting(now, before.setting);
            after != before && before.setting != Setting::fov && before.setting != Setting::eye_height)
            visit(setting_names()[static_cast<std::size_t>(before.setting)], setting_text(before), setting_text(after));
}
} // namespace

ChangesSince::ChangesSince(const Walk& walk, const Sandbox& fresh)
    : then_(walk.recording.fingerprints), now_(fingerprints_of(fresh)) {
    const Settings& now = fresh.player().settings();
    const auto& from_level = walk.recording.level_settings;
    const Settings unpinned = from_level ? with_settings(default_settings(Defaults::format_2), *from_level) : now;
    each_difference(with_settings(unpinned, walk.settings), now, [&](auto name, const auto& before, const auto& after) {
        settings_ += fmt::format("{}{} changed from {} to {}", settings_.empty() ? "" : ", ", name, before, after);
    });
}

std::string ChangesSince::summary(bool lost_objects) const {
    if (!then_) return "the recording has no fingerprints, so what has changed is not known";
    const bool same_level = same_solids() && !lost_objects;
    const bool same_settings = then_->settings == now_.settings;
    const bool same_simulation =
        then_->simulation == now_.simulation && (!then_->bodies || then_->bodies == now_.bodies);
    if (same_simulation && same_level && same_settings)
        return "the level's solids and the settings are as recorded, so the change is in a trigger, in a component, "
               "in this file or in amble's simulation";
    const auto verdict = [](bool same) { return same ? "same" : "changed"; };
    return fmt::format("since the recording: level {}, settings {}, amble's simulation {}{}{}{}", verdict(same_level),
                       verdict(same_settings), verdict(same_simulation),
                       same_simulation && !then_->bodies ? " for the player (format 1 does not say for bodies)" : "",
                       settings_.empty() ? "" : "; ", settings_);
}

std::optional<std::string> frozen_settings_warning(const Walk& walk, const Level* level) {
    if (walk.format != 1 || walk.recording.path.empty() || level == nullptr || !level->defaults()) return std::nullopt;
    const Settings given = with_settings(starting_settings(level, {}), level->notes().own_units);
    std::vector<std::string> differences;
    each_difference(with_settings(given, walk.settings), given, [&](auto name, const auto& kept, const auto& now) {
        differences.push_back(fmt::format("{} {} where the level has {}", name, kept, now));
    });
    if (differences.empty()) return std::nullopt;
    return fmt::format("{}: the recording keeps its own settings, as format 1 does: {}; to follow the level, remove "
                       "those 'set' lines and run --update",
                       walk.path.string(), fmt::join(differences, ", "));
}
} // namespace amble::detail
