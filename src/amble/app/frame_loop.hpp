#pragma once
#include <chrono>

#include "amble/app/game_host.hpp"
#include "amble/app/overlay/overlay.hpp"
#include "amble/app/viewer.hpp"
#include "amble/audio/soundscape.hpp"

namespace amble {
/// What a web page gives the frame loop. Its visitor cannot edit the level, so gets no keys or advice for that.
struct PageOptions {
    std::shared_ptr<const light::ProbeField> stored_light;
    double pixel_share = 1;               ///< Multiplies Preferences::resolution.
    Quality best_quality = Quality::high; ///< The highest preset that is picked automatically.
    /// Called with each recording and screenshot, once it is complete.
    std::function<void(const std::filesystem::path&)> on_written;
};

/// The window and all that runs in it, a frame at a time. run_app() calls it in a loop, and a browser calls it itself.
class FrameLoop {
public:
    /// Opens the window, and starts to load the level. Throws as run_app() does.
    explicit FrameLoop(const AppOptions& options, const std::optional<PageOptions>& page = std::nullopt);

    /// Reads the input, runs the ticks that are due, and draws. Returns false once the user or the game has quit.
    bool run_frame();
    /// Saves the preferences and closes any recording.
    void finish();

    /// Does in the next frame what the window's key of that name does, such as "record".
    void act(std::string_view name);
    [[nodiscard]] const LevelSwitch& levels() const { return levels_; }
    [[nodiscard]] const UiState& ui() const { return ui_; }

private:
    using Clock = std::chrono::steady_clock;

    FrameLoop(const AppOptions& options, const std::optional<PageOptions>& page, std::vector<Finding> findings);

    void follow_levels(double seconds);
    void handle_action(Action action, Session& session);
    void play(Session& session, const Devices& devices, double seconds);
    void run_game(const Devices& devices, double seconds);
    void draw(double seconds);
    void show_panels(bool shown);
    void drop_player(const Session& session);
    void save_screenshot();
    void begin_asked_recording(Session& session);
    void toggle_recording(Session& session);
    void report_finished_recording();
    void take_over(Session& session);
    [[nodiscard]] std::filesystem::path new_file(std::string_view extension) const;

    UiState ui_;
    PreferencesFile preferences_;
    Speakers speakers_; ///< Made before any thread starts: it mutes standard error while it looks for a device.
    Soundscape soundscape_{speakers_};
    LevelSwitch levels_; ///< Made before the window, so that the level is read while that opens.
    Window window_;
    Renderer renderer_;
    Overlay overlay_{window_};
    GameHost game_;
    Viewer viewer_;
    std::filesystem::path to_record_; ///< AppOptions::record; cleared when that recording begins.
    std::filesystem::path recording_; ///< What the last frame was recording to; or empty.
    bool overwrite_;
    std::filesystem::path audit_;
    std::string title_;
    decltype(AppOptions::caption) caption_;
    decltype(PageOptions::on_written) on_written_;
    double pixel_share_;
    bool quitting_ = false;
    Clock::time_point frame_start_ = Clock::now();
};
} // namespace amble
