#pragma once
#include "amble/replay/run/walk_runner.hpp"

namespace amble {
/// A walk that can be watched: stepped through, wound back and forth, and taken over.
class Playback {
public:
    /// Runs the whole walk once, to learn its length and its path, and then stands before the first tick.
    Playback(Walk walk, std::shared_ptr<const Level> level, const SandboxOptions& options = {});
    Playback(const Playback&) = delete;
    Playback& operator=(const Playback&) = delete;

    /// The same Sandbox throughout.
    [[nodiscard]] Sandbox& sandbox() const { return *sandbox_; }
    [[nodiscard]] const Walk& walk() const { return walk_; }

    /// Ticks run so far, from 0 to length().
    [[nodiscard]] Tick tick() const { return runner_.tick(); }
    [[nodiscard]] Tick length() const { return std::ssize(actual_path_); }
    /// Of the statement that ran the last tick.
    [[nodiscard]] std::size_t line() const { return runner_.line(); }

    /// One tick on. Returns false at the end.
    bool step() { return runner_.step(); }
    /// Goes to just after that tick, exactly as stepping would have.
    void seek(Tick tick);

    /// The feet after each tick: as recorded (empty for a typed walk), and as they go now.
    [[nodiscard]] std::span<const DVec3> expected_path() const { return walk_.recording.path; }
    [[nodiscard]] std::span<const DVec3> actual_path() const { return actual_path_; }

    /// Hands the Sandbox over as it is now, to be played on. The Playback must not be used afterwards.
    [[nodiscard]] std::unique_ptr<Sandbox> take_over() { return std::move(sandbox_); }

private:
    struct Bookmark {
        std::shared_ptr<const Snapshot> world;
        WalkRunner runner;
    };

    Walk walk_;
    std::unique_ptr<Sandbox> sandbox_;
    WalkRunner runner_;
    std::vector<DVec3> actual_path_;
    std::vector<Bookmark> bookmarks_;
    Tick spacing_ = ticks_per_second;
};
} // namespace amble
