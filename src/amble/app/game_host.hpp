#pragma once
#include "amble/app/app_frame.hpp"
#include "amble/app/levels/level_switch.hpp"
#include "amble/app/ui_state.hpp"

namespace amble {
/// Calls a game's `on_frame`, and carries out what it asks for. It needs no window.
class GameHost final : public AppFrame {
public:
    GameHost(const AppOptions& options, UiState& ui, LevelSwitch& levels);

    /// Call it once a frame, after the ticks. It fills `ui.hud`.
    void run_frame(const Devices& devices, double seconds);

    /// Whether the game, or a load that it asked for, holds back the ticks.
    [[nodiscard]] bool paused() const { return paused_ || levels_.changing(); }
    [[nodiscard]] bool quitting() const { return quitting_; }

    [[nodiscard]] const Sandbox& sandbox() const override { return levels_.session()->sandbox(); }
    [[nodiscard]] Hud& hud() override { return ui_.hud; }
    [[nodiscard]] double seconds() const override { return seconds_; }
    [[nodiscard]] bool pressed(std::string_view name) const override;
    [[nodiscard]] std::string control_for(std::string_view name) const override;
    void press(std::string_view action) override { ui_.commands.press(action); }
    void pause() override { paused_ = true; }
    void show_controls() override { ui_.shows_panels = ui_.wants_controls_tab = true; }
    void change_level(LevelChange change) override;
    void load(const std::filesystem::path& saved_game) override;
    bool save(const std::filesystem::path& path) override;
    void quit() override { quitting_ = true; }
    [[nodiscard]] bool watching() const override { return levels_.session()->playback() != nullptr; }
    [[nodiscard]] std::filesystem::path user_folder() const override { return game_folder(title_); }

private:
    /// Notes a request for a level or a saved game, and returns whether to act on it.
    bool accept(const std::string& request);

    decltype(AppOptions::on_frame) on_frame_;
    std::string title_;
    UiState& ui_;
    LevelSwitch& levels_;
    Devices devices_;
    double seconds_ = 0;
    bool paused_ = false;
    bool quitting_ = false;
    std::string request_; ///< Of this frame; empty if there is none.
    std::string last_request_;
};
} // namespace amble
