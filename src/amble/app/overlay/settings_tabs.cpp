#include "amble/app/overlay/parts.hpp"

namespace amble::overlay {
namespace {
struct SettingSlider {
    Setting setting;
    Preferences::SliderRange range; ///< The useful range. Command-line flags accept a wider one.
    const char* format;
};

constexpr auto setting_sliders = std::to_array<SettingSlider>({
    {Setting::radius, {0.05, 1.5}, "%.2f m"},
    {Setting::height, {0.2, 4}, "%.2f m"},
    {Setting::step_height, {0, 1.5}, "%.2f m"},
    {Setting::max_slope, {0, 89}, "%.0f deg"},
    {Setting::speed, {0.5, 30}, "%.1f m/s"},
    {Setting::jump_height, {0, 6}, "%.2f m"},
    {Setting::gravity, {0, 40}, "%.2f m/s2"},
    {Setting::eye_height, {0, 4}, "%.2f m"},
    {Setting::fov, Preferences::fov_range, "%.0f deg"},
});

void draw_setting(UiState& ui, const Settings& settings, const SettingSlider& described) {
    SettingValue now = get_setting(settings, described.setting);
    const std::string name(setting_names()[static_cast<std::size_t>(now.setting)]);
    const bool is_automatic = now.setting == Setting::eye_height && now.value == 0;
    if (slider(name.c_str(), now.value, described.range,
               is_automatic && !ImGui::IsAnyItemActive() ? "auto" : described.format)) {
        ui.commands.change(now);
        if (now.setting == Setting::fov) ui.preferences.fov = now.value;
    }
    if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", std::string(setting_meaning(now.setting)).c_str());
}
} // namespace

void draw_player_tab(UiState& ui, const Session& session) {
    const Settings settings = with_settings(session.sandbox().player().settings(), ui.commands.changes());
    ImGui::BeginDisabled(session.playback() != nullptr);
    auto body = static_cast<int>(settings.mover.body);
    if (ImGui::Combo("body", &body, "capsule\0sphere\0"))
        ui.commands.change({Setting::body, static_cast<double>(body)});
    for (const SettingSlider& described : setting_sliders) draw_setting(ui, settings, described);
    ImGui::EndDisabled();
    ImGui::Separator();
    draw_time_controls(ui, session);
}

void draw_view_tab(UiState& ui) {
    const auto toggle = [&](Action action, bool& value) {
        const std::string label =
            fmt::format("{} ({})", ui.preferences.bindings.of(action).meaning, key_for(ui, action));
        ImGui::Checkbox(label.c_str(), &value);
    };
    toggle(Action::colliders, ui.views.colliders);
    toggle(Action::slopes, ui.views.slopes);
    toggle(Action::contacts, ui.views.contacts);
    toggle(Action::path, ui.shows_path);
    toggle(Action::grid, ui.shows_grid);
    toggle(Action::third_person, ui.third_person);

    ImGui::Separator();
    auto quality = static_cast<int>(ui.quality);
    if (ImGui::Combo("quality", &quality, "low\0medium\0high\0")) {
        ui.preferences.quality = ui.quality = static_cast<Quality>(quality);
    }
    slider("resolution", ui.preferences.resolution, Preferences::resolution_range, "%.2f");
    text("{} draw calls, {} triangles", ui.stats.draw_calls, ui.stats.triangles);
    ImGui::TextWrapped("%s", graphics_device().c_str());
}

void draw_controls_tab(Preferences& preferences, std::string_view& rebinding) {
    slider("mouse sensitivity", preferences.mouse_sensitivity, Preferences::sensitivity_range, "%.2f",
           ImGuiSliderFlags_Logarithmic);
    slider("stick sensitivity", preferences.stick_sensitivity, Preferences::sensitivity_range, "%.2f",
           ImGuiSliderFlags_Logarithmic);
    ImGui::Checkbox("invert up and down", &preferences.invert);
    ImGui::Separator();
    if (ImGui::Button("Restore the default keys")) preferences.bindings = {};
    text("Click a row, then press a key or button.");
    for (const Binding& binding : preferences.bindings.all()) {
        const bool waits = rebinding == binding.name;
        if (ImGui::Selectable(std::string(binding.meaning).c_str(), waits)) rebinding = binding.name;
        ImGui::SameLine(lines(15));
        const std::string controls = binding.control_names(false) + " " + binding.control_names(true);
        ImGui::TextColored(warning_color, "%s", waits ? "escape cancels" : controls.c_str());
    }
}
} // namespace amble::overlay
