#pragma once
#include "amble/app/levels/level_switch.hpp"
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

    /// `devices` without what was meant for the overlay. A click that misses its panels captures the mouse.
    [[nodiscard]] Devices take_input(Devices devices, Bindings& bindings);

    /// Draws onto the window. `view` is the camera of the picture underneath.
    void draw(UiState& ui, const LevelSwitch& levels, const View& view);

private:
    Window& window_;
    std::string_view rebinding_; ///< The name of the binding that waits for a control.
};
} // namespace amble
