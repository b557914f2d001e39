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

    /// Starting a recording replaces it.
    [[nodiscard]] Sandbox& sandbox() const { return playback_ ? playback_->sandbox() : *sandbox_; }

    /// A walk that is being watched takes no notice of `command`.
    void tick(const Command& command);

    /// Null in play.
    [[nodiscard]] Playback* playback() const { return playback_.get(); }
    /// Ends a playback, and leaves the World as it is, to be played on.
    void take_over();

    /// Null when nothing is being recorded.
    [[nodiscard]] const Recorder* recorder() const { return recorder_.get(); }
    /// Takes over a playback first. Throws an Error if the file is there and is not to be overwritten.
    void start_recording(const std::filesystem::path& path, bool overwrite = false);
    /// Closes the recording, if there is one, and says so.
    void stop_recording(Notices& notices);

    /// Where the feet have lately been, the oldest first.
    [[nodiscard]] std::span<const DVec3> trail() const { return trail_; }

    /// The options that it was made with, and the settings that have been changed in play.
    [[nodiscard]] SandboxOptions options_now() const;

    /// Puts the player where `earlier`'s is, moved clear if need be. The place to respawn stays this level's.
    /// A playback goes to the same tick.
    void continue_from(const Session& earlier);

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
