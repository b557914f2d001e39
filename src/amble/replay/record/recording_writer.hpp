#pragma once
#include <utility>

#include "amble/replay/format/recording.hpp"
#include "amble/world/sandbox.hpp"

namespace amble::detail {
/// The last tick's events that a recording keeps: the player's, and every trigger's.
[[nodiscard]] std::vector<WalkEvent> recorded_events(const Sandbox& sandbox, const StateSerializer& serializer,
                                                     Tick tick);

/// Watches a Sandbox being played, and writes down what happens as the lines of a recording.
class RecordingWriter {
public:
    /// Before a start mid-play is restored; call begin() after that.
    explicit RecordingWriter(const Sandbox& fresh);

    void begin();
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

    const Sandbox& sandbox_;
    StateSerializer serializer_;
    Fingerprints fingerprints_;
    WorldState written_;
    Tick tick_ = 0;
    std::vector<DVec3> path_;
    std::string events_;
    std::string text_;
};

/// The `format`, `level` and `scene` lines of a new file at `path`.
[[nodiscard]] std::string opening_text(const Sandbox& sandbox, const std::filesystem::path& path);

/// Throws an Error if `path` is a file with something in it.
void refuse_to_overwrite(const std::filesystem::path& path);
} // namespace amble::detail
