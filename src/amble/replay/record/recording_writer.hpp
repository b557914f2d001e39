#pragma once
#include <utility>

#include "amble/replay/format/recording.hpp"
#include "amble/replay/record/influence.hpp"

namespace amble::detail {
/// The last tick's events that a recording can keep: the player's, and every trigger's. With `influence`, a trigger's
/// is left out unless the player's actions have reached one of its two objects.
[[nodiscard]] std::vector<WalkEvent> recorded_events(const Sandbox& sandbox, const StateSerializer& serializer,
                                                     Tick tick, Influence* influence = nullptr);

/// Watches a Sandbox being played, and writes down what happens as the lines of a recording.
class RecordingWriter {
public:
    /// Before a start mid-play is restored; call begin() after that.
    explicit RecordingWriter(const Sandbox& fresh);

    /// Unless `everything` is set or a game's own components run, only what the player's actions reach is recorded.
    void begin(bool everything = false);
    void after_tick();
    /// The path so far, even if no checkpoint is due.
    void flush_path();
    /// The last checkpoint and the `end`.
    void finish();

    /// The lines that have come since it was last called.
    [[nodiscard]] std::string take_text() { return std::exchange(text_, {}); }

    [[nodiscard]] const Fingerprints& fingerprints() const { return fingerprints_; }
    [[nodiscard]] const StateSerializer& serializer() const { return serializer_; }

private:
    void write_checkpoint();
    [[nodiscard]] std::vector<std::string> leave_out_unreached(WorldState& now);

    const Sandbox& sandbox_;
    StateSerializer serializer_;
    Fingerprints fingerprints_;
    std::optional<Influence> influence_;
    bool names_everything_ = false;
    std::set<std::string> mentioned_;
    WorldState written_;
    Tick tick_ = 0;
    std::vector<DVec3> path_;
    std::string events_;
    std::string text_;
};

/// The `format`, `level` and `scene` lines of a new file at `path`.
[[nodiscard]] std::string opening_text(const Sandbox& sandbox, const std::filesystem::path& path);

/// Those of `settings` that are not the defaults of format 2 and are not among `pinned`, so came from its level.
[[nodiscard]] std::vector<SettingValue> level_settings_of(const Settings& settings,
                                                          std::span<const SettingValue> pinned);
} // namespace amble::detail
