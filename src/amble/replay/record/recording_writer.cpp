#include "amble/replay/record/recording_writer.hpp"

#include <algorithm>

#include "amble/replay/format/recording_text.hpp"
#include "amble/replay/format/statement_text.hpp"
#include "amble/replay/format/walk.hpp"
#include "amble/replay/record/events.hpp"
#include "amble/replay/record/fingerprints.hpp"
#include "amble/support/error.hpp"

namespace amble::detail {
std::vector<WalkEvent> recorded_events(const Sandbox& sandbox, const StateSerializer& serializer, Tick tick) {
    const GameObject& player = sandbox.player().object();
    std::vector<WalkEvent> events;
    each_event(sandbox.world(), [&](const GameObject& first, const GameObject& second, bool enter, bool trigger) {
        if (!trigger && &first != &player && &second != &player) return;
        WalkEvent& event =
            events.emplace_back(tick, enter, trigger, serializer.key_of(first), serializer.key_of(second));
        // An order that no edit to the level can change.
        if (&second == &player || (&first != &player && event.second < event.first)) event.first.swap(event.second);
    });
    return events;
}

RecordingWriter::RecordingWriter(const Sandbox& fresh)
    : sandbox_(fresh), serializer_(fresh.world()), fingerprints_(fingerprints_of(fresh)) {}

void RecordingWriter::begin() {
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
    for (const WalkEvent& event : recorded_events(sandbox_, serializer_, tick_)) events_ += event_text(event);
    if (tick_ % Recording::checkpoint_interval == 0) write_checkpoint();
}

// Events come before the path that covers them, so that a recording cut anywhere lacks none that it is checked for.
void RecordingWriter::flush_path() {
    text_ += std::exchange(events_, {}) + path_text(tick_ + 1 - std::ssize(path_), path_);
    path_.clear();
}

void RecordingWriter::write_checkpoint() {
    flush_path();
    WorldState now = serializer_.capture(sandbox_.world());
    const std::uint64_t hash = hash_of(now);
    const std::string player = serializer_.key_of(sandbox_.player().object());
    for (auto& [key, object] : now)
        if (key != player) object = rounded(object);
    text_ += checkpoint_text({tick_, hash, changes(written_, now)});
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

void refuse_to_overwrite(const std::filesystem::path& path) {
    std::error_code error;
    if (std::filesystem::is_regular_file(path, error) && std::filesystem::file_size(path, error) > 0)
        throw Error(path, "is already there; choose another name, or give --force to replace it");
}
} // namespace amble::detail
