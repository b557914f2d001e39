#pragma once
#include <fmt/format.h>
#include <imgui.h>

#include "amble/app/levels/level_switch.hpp"
#include "amble/app/ui_state.hpp"

namespace amble::overlay {
inline const ImVec4 warning_color{1.0f, 0.78f, 0.3f, 1};
inline const ImVec4 error_color{1.0f, 0.45f, 0.4f, 1};
inline const ImVec4 dim_color{0.72f, 0.76f, 0.82f, 1};

/// Sizes are in lines of text, so that they follow the display's density.
inline float lines(float count) {
    return count * ImGui::GetFontSize();
}

/// Names from a level go through here, never through ImGui's own formats or labels, where % and ## mean something.
template <class... Values>
void text(fmt::format_string<Values...> format, Values&&... values) {
    ImGui::TextUnformatted(fmt::format(format, std::forward<Values>(values)...).c_str());
}

/// The name of an action's first control, for hints.
[[nodiscard]] inline std::string key_for(const UiState& ui, Action action) {
    const std::vector<Control>& controls = ui.preferences.bindings.of(action).controls;
    return controls.empty() ? "unbound" : std::string(name_of(controls.front()));
}

/// Returns whether the value has changed. A value typed after a Ctrl-click is also clamped to the range.
inline bool slider(const char* label, double& value, Preferences::SliderRange range, const char* format,
                   ImGuiSliderFlags flags = 0) {
    return ImGui::SliderScalar(label, ImGuiDataType_Double, &value, &range.least, &range.most, format,
                               flags | ImGuiSliderFlags_AlwaysClamp) &&
           std::isfinite(value);
}

/// Begins a bare box that fits its contents. `anchor` is its place on the screen: (0, 0) is the top left, and (1, 1)
/// the bottom right.
void begin_box(const char* id, ImVec2 anchor, ImGuiWindowFlags flags = ImGuiWindowFlags_NoInputs);

/// The screen position of `point`; empty if it is off the screen.
[[nodiscard]] std::optional<Vec2> on_screen(const View& view, const DVec3& point);
/// Draws `label` beside `place`, shifted if need be to stay on the screen.
void draw_label(const Vec2& place, const std::string& label);

void draw_crosshair();
void draw_caption(const std::string& caption);
/// `ui.findings` must not be empty.
void draw_findings(UiState& ui, const View& view);
void draw_status(const UiState& ui, const Session& session);
void draw_tape(const UiState& ui, const View& view);
void draw_messages(const Notices& notices, const LevelSwitch& levels);
/// Each with a button that applies it.
void draw_level_hints(UiState& ui, std::span<const LevelHint> hints);
/// Only for a Session with a playback.
void draw_timeline(UiState& ui, const Session& session);
void draw_time_controls(UiState& ui, const Session& session);
void draw_help(const Bindings& bindings, bool accepts_drops);

// The contents of the panels' tabs.
void draw_player_tab(UiState& ui, const Session& session);
void draw_view_tab(UiState& ui);
void draw_controls_tab(Preferences& preferences, std::string& rebinding);
void draw_objects_tab(UiState& ui, const World& world);
} // namespace amble::overlay
