#pragma once
#include "amble/app/levels/level_switch.hpp"
#include "amble/app/overlay/hud_painter.hpp"
#include "amble/app/ui_state.hpp"
#include "amble/app/window.hpp"

namespace amble {
/// The text and the panels over the picture, made with Dear ImGui.
class Overlay {
public:
    explicit Overlay(Window& window);
    Overlay(const Overlay&) = delete;
    Overlay& operator=(const Overlay&) = delete;
    ~Overlay();

    /// Call it once, before the first frame. See AppOptions::font.
    void load_hud_font(const std::filesystem::path& path) { hud_.font().load(path); }

    /// `devices` without what was meant for the overlay. A click that misses its panels captures the mouse,
    /// unless the game's menu is open.
    [[nodiscard]] Devices take_input(Devices devices, UiState& ui);

    /// Draws onto the window. `view` is the camera of the picture underneath.
    void draw(UiState& ui, const LevelSwitch& levels, const View& view);

private:
    Window& window_;
    HudPainter hud_;
    Devices menu_input_;
    std::string rebinding_; ///< The name of the binding that waits for a control.
};
} // namespace amble
