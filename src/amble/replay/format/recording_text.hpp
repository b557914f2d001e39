#pragma once
#include "amble/replay/format/line_reader.hpp"
#include "amble/replay/format/recording.hpp"

// The statements that a recording adds to a walk file, read and written side by side.
namespace amble::detail {
constexpr auto recorded_words = std::to_array<std::string_view>(
    {"fingerprints", "start", "path", "event", "checkpoint", "state", "end", "start-tick", "start-gravity",
     "start-touch", "start-settle", "level-settings", "steer", "took"});

/// Reads the rest of a statement that began with `word`, one of the above.
void read_recorded(std::string_view word, LineReader& line, Recording& recording);

/// Each of these gives whole lines.
[[nodiscard]] std::string format_text(int format);
[[nodiscard]] std::string fingerprints_text(const Fingerprints& fingerprints);
[[nodiscard]] std::string level_settings_text(std::span<const SettingValue> settings);
[[nodiscard]] std::string start_text(const WorldState& start, const PlayProgress& progress, Tick settling = 0);
[[nodiscard]] std::string path_text(Tick first, std::span<const DVec3> path);
[[nodiscard]] std::string event_text(const WalkEvent& event);
[[nodiscard]] std::string checkpoint_text(const Checkpoint& checkpoint);
[[nodiscard]] std::string end_text(Tick ticks);
} // namespace amble::detail
