#include "amble/replay/journal.hpp"

#include <algorithm>

#include "amble/replay/events.hpp"
#include "amble/replay/fingerprints.hpp"
#include "amble/replay/recording_text.hpp"
#include "amble/support/error.hpp"

namespace amble::detail {
std::vector<WalkEvent> recorded_events(const Sandbox& sandbox, const StateKeeper& keeper, Tick tick) {
    const GameObject& player = sandbox.player().object();
    std::vector<WalkEvent> events;
    each_event(sandbox.world(), [&](const GameObject& first, const GameObject& second, bool enter, bool trigger) {
        if (!trigger && &first != &player && &second != &player) return;
        WalkEvent& event = events.emplace_back(tick, enter, trigger, keeper.key_of(first), keeper.key_of(second));
        // An order that no edit to the level can change.
        if (&second == &player || (&first != &player && event.second < event.first)) event.first.swap(event.second);
    });
    return events;
}

Journal::Journal(const Sandbox& fresh)
    : sandbox_(fresh), keeper_(fresh.world()), fingerprints_(fingerprints_of(fresh)) {}

void Journal::begin() {
    written_ = keeper_.capture(sandbox_.world());
    for (auto& [key, object] : written_) object = rounded(object);
    // The first checkpoint has all of the player but its settings, or rejoining there would undo a flag.
    const std::string player = keeper_.key_of(sandbox_.player().object());
    written_[player] = keeper_.capture(sandbox_.world())[player];
    std::erase_if(written_[player].fields,
                  [](const auto& field) { return std::ranges::count(setting_names(), field.first) == 0; });
}

void Journal::after_tick() {
    ++tick_;
    path_.push_back(sandbox_.player().mover().feet());
    for (const WalkEvent& event : recorded_events(sandbox_, keeper_, tick_)) events_ += event_text(event);
    if (tick_ % Recording::checkpoint_interval == 0) write_checkpoint();
}

// Events come before the path that covers them, so that a recording cut anywhere lacks none that it is checked for.
void Journal::flush_path() {
    text_ += std::exchange(events_, {}) + path_text(tick_ + 1 - std::ssize(path_), path_);
    path_.clear();
}

void Journal::write_checkpoint() {
    flush_path();
    WorldState now = keeper_.capture(sandbox_.world());
    const std::uint64_t hash = hash_of(now);
    const std::string player = keeper_.key_of(sandbox_.player().object());
    for (auto& [key, object] : now)
        if (key != player) object = rounded(object);
    text_ += checkpoint_text({tick_, hash, changes(written_, now)});
    written_ = std::move(now);
}

void Journal::finish() {
    if (tick_ % Recording::checkpoint_interval != 0) write_checkpoint();
    text_ += end_text(tick_);
}

void refuse_to_overwrite(const std::filesystem::path& path) {
    std::error_code error;
    if (std::filesystem::is_regular_file(path, error) && std::filesystem::file_size(path, error) > 0)
        throw Error(path, "is already there; choose another name, or give --force to replace it");
}
} // namespace amble::detail
