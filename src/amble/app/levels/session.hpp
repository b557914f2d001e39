#pragma once
#include <filesystem>
#include <span>

#include "amble/app/notices.hpp"
#include "amble/replay/recorder.hpp"
#include "amble/replay/run/playback.hpp"

namespace amble {
/// One level being played in the window, or one walk being watched in it. It needs no window itself.
class Session {
public:
    explicit Session(std::unique_ptr<Sandbox> sandbox);

    explicit Session(std::unique_ptr<Playback> playback);

    /// Starting a recording replaces the Sandbox, so do not keep the reference.
    [[nodiscard]] Sandbox& sandbox() const { return playback_ ? playback_->sandbox() : *sandbox_; }

    /// Advances one tick. A playback ignores `command`.
    void tick(const Command& command);

    /// Null unless a walk is being watched.
    [[nodiscard]] Playback* playback() const { return playback_.get(); }
    /// Ends a playback, and lets the user play on from the World's present state.
    void take_over();

    /// Null when nothing is being recorded.
    [[nodiscard]] const Recorder* recorder() const { return recorder_.get(); }
    /// Takes over a playback first. Throws an Error if the file is there and is not to be overwritten.
    void start_recording(const std::filesystem::path& path, bool overwrite = false);
    /// Closes the recording, if there is one, and posts a notice.
    void stop_recording(Notices& notices);

    /// The recent positions of the feet, oldest first.
    [[nodiscard]] std::span<const DVec3> trail() const { return trail_; }

    /// The options that it was made with, and the settings that have been changed in play.
    [[nodiscard]] SandboxOptions options_now() const;

    /// Puts the player where `earlier`'s is, moved clear if need be. The respawn point stays this level's.
    /// A playback goes to the same tick.
    void continue_from(const Session& earlier);

    /// Of its level, if that was read for it. It visits every triangle, so it is made on the loading thread.
    LevelSummary summary;

private:
    void extend_trail();

    std::unique_ptr<Sandbox> sandbox_;
    std::unique_ptr<Playback> playback_;
    std::unique_ptr<Recorder> recorder_;
    SandboxOptions first_options_ = sandbox().options();
    Settings first_settings_ = sandbox().player().settings();
    std::vector<DVec3> trail_;
};
} // namespace amble
