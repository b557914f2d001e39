#include "amble/replay/record/recording_writer.hpp"

#include <algorithm>

#include "amble/replay/format/recording_text.hpp"
#include "amble/replay/format/statement_text.hpp"
#include "amble/replay/format/walk.hpp"
#include "amble/replay/record/events.hpp"
#include "amble/replay/record/fingerprints.hpp"

namespace amble::detail {
std::vector<WalkEvent> recorded_events(const Sandbox& sandbox, const StateSerializer& serializer, Tick tick,
                                       Influence* influence) {
    const GameObject& player = sandbox.player().object();
    std::vector<WalkEvent> events;
    each_event(sandbox.world(), [&](const GameObject& first, const GameObject& second, bool enter, bool trigger) {
        if (!trigger && &first != &player && &second != &player) return;
        if (influence != nullptr && !influence->reached(first) && !influence->reached(second)) return;
        WalkEvent& event =
            events.emplace_back(tick, enter, trigger, serializer.key_of(first), serializer.key_of(second));
        // An order that no edit to the level can change.
        if (&second == &player || (&first != &player && event.second < event.first)) event.first.swap(event.second);
    });
    return events;
}

RecordingWriter::RecordingWriter(const Sandbox& fresh)
    : sandbox_(fresh), serializer_(fresh.world()), fingerprints_(fingerprints_of(fresh)) {}

void RecordingWriter::begin(bool everything) {
    names_everything_ = everything;
    if (!everything && !has_game_components(sandbox_)) influence_.emplace(sandbox_);
    written_ = serializer_.capture(sandbox_.world());
    for (auto& [key, object] : written_) object = rounded(object);
    // The first checkpoint omits the player's settings, or restoring it would override a command-line flag.
    const std::string player = serializer_.key_of(sandbox_.player().object());
    written_[player] = serializer_.capture(sandbox_.world())[player];
    std::erase_if(written_[player].fields,
                  [](const auto& field) { return std::ranges::count(setting_names(), field.first) == 0; });
}

void RecordingWriter::after_tick() {
    ++tick_;
    path_.push_back(sandbox_.player().mover().feet());
    if (influence_) influence_->after_tick();
    for (const WalkEvent& event : recorded_events(sandbox_, serializer_, tick_, influence_ ? &*influence_ : nullptr))
        events_ += event_text(event);
    if (tick_ % Recording::checkpoint_interval == 0) write_checkpoint();
}

// Events come before the path that covers them, so that a recording cut anywhere lacks none that it is checked for.
void RecordingWriter::flush_path() {
    text_ += std::exchange(events_, {}) + path_text(tick_ + 1 - std::ssize(path_), path_);
    path_.clear();
}

// Resets objects that play has not affected to their last written state. Returns the keys of the other moving objects.
std::vector<std::string> RecordingWriter::leave_out_unreached(WorldState& now) {
    std::vector<std::string> kept;
    if (!influence_ && !names_everything_) return kept;
    sandbox_.world().each_object([&](const GameObject& object) {
        if (object.id() >= sandbox_.initial_objects().made) return;
        const auto entry = now.find(serializer_.key_of(object));
        if (entry == now.end()) return;
        if (!names_everything_ && !influence_->can_move(object)) return;
        if (names_everything_ || influence_->reached(object))
            kept.push_back(entry->first);
        else if (const auto before = written_.find(entry->first); before != written_.end())
            entry->second = before->second;
        else
            now.erase(entry);
    });
    return kept;
}

void RecordingWriter::write_checkpoint() {
    flush_path();
    WorldState now = serializer_.capture(sandbox_.world());
    const std::uint64_t hash = hash_of(now);
    const std::string player = serializer_.key_of(sandbox_.player().object());
    for (auto& [key, object] : now)
        if (key != player) object = rounded(object);
    const std::vector<std::string> kept = leave_out_unreached(now);
    WorldState changed = changes(written_, now);
    // An object is checked from its first mention, so one that has not changed still needs a line.
    for (const std::string& key : kept)
        if (mentioned_.insert(key).second) changed[key];
    text_ += checkpoint_text({tick_, hash, std::move(changed)});
    written_ = std::move(now);
}

void RecordingWriter::finish() {
    if (tick_ % Recording::checkpoint_interval != 0) write_checkpoint();
    text_ += end_text(tick_);
}

std::string opening_text(const Sandbox& sandbox, const std::filesystem::path& path) {
    std::string text = format_text(Walk::newest_format);
    if (sandbox.level()) text += level_statement(sandbox.level()->path(), path) + '\n';
    if (!sandbox.options().scene.empty()) text += scene_statement(sandbox.options().scene) + '\n';
    return text;
}

std::vector<SettingValue> level_settings_of(const Settings& settings, std::span<const SettingValue> pinned) {
    const Settings defaults = default_settings(Defaults::format_2);
    std::vector<SettingValue> values = all_settings(settings);
    std::erase_if(values, [&](const SettingValue& value) {
        return value == get_setting(defaults, value.setting) ||
               std::ranges::count(pinned, value.setting, &SettingValue::setting) > 0;
    });
    return values;
}
} // namespace amble::detail
