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
    {Setting::mass, {0, 300}, "%.0f kg"},
    {Setting::acceleration, {1, 200}, "%.0f m/s2"},
    {Setting::braking, {0, 200}, "%.0f m/s2"},
    {Setting::air_control, {0, 60}, "%.1f m/s2"},
    {Setting::sprint_speed, {0.5, 40}, "%.1f m/s"},
    {Setting::crouch_speed, {0.2, 10}, "%.1f m/s"},
    {Setting::crouch_height, {0.2, 4}, "%.2f m"},
    {Setting::early_jump, {0, 0.5}, "%.3f s"},
    {Setting::late_jump, {0, 0.5}, "%.3f s"},
    {Setting::eye_height, {0, 4}, "%.2f m"},
    {Setting::fov, Preferences::fov_range, "%.0f deg"},
});

void draw_setting(UiState& ui, const Settings& settings, const SettingSlider& described) {
    SettingValue now = get_setting(settings, described.setting);
    const std::string name(setting_names()[static_cast<std::size_t>(now.setting)]);
    const bool is_automatic = setting_text(now) == "auto";
    if (slider(name.c_str(), now.value, described.range,
               is_automatic && !ImGui::IsAnyItemActive() ? "auto" : described.format)) {
        ui.commands.change(now);
        if (now.setting == Setting::fov) ui.preferences.fov = now.value;
    }
    if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", std::string(setting_meaning(now.setting)).c_str());
    if (can_be_automatic(now.setting) && ImGui::IsItemClicked(ImGuiMouseButton_Right))
        ui.commands.change(parse_setting(name, "auto"));
}

void draw_switch(UiState& ui, const Settings& settings, Setting setting) {
    bool on = get_setting(settings, setting).value != 0;
    if (ImGui::Checkbox(std::string(setting_names()[static_cast<std::size_t>(setting)]).c_str(), &on))
        ui.commands.change({setting, on ? 1.0 : 0.0});
    if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", std::string(setting_meaning(setting)).c_str());
}
} // namespace

void draw_player_tab(UiState& ui, const Session& session) {
    const Settings settings = with_settings(session.sandbox().player().settings(), ui.commands.changes());
    ImGui::BeginDisabled(session.playback() != nullptr);
    auto body = static_cast<int>(settings.mover.body);
    if (ImGui::Combo("body", &body, "capsule\0sphere\0"))
        ui.commands.change({Setting::body, static_cast<double>(body)});
    for (const SettingSlider& described : setting_sliders) draw_setting(ui, settings, described);
    for (const Setting setting : {Setting::air_brake, Setting::relative_motion, Setting::turn_view})
        draw_switch(ui, settings, setting);
    ImGui::EndDisabled();
    ImGui::Separator();
    draw_time_controls(ui, session);
    ImGui::Separator();
    for (const Action action : {Action::drop_player, Action::save_level}) {
        const std::string label =
            fmt::format("{} ({})", ui.preferences.bindings.of(action).meaning, key_for(ui, action));
        if (ImGui::Button(label.c_str())) ui.wanted_action = action;
    }
}

void draw_view_tab(UiState& ui) {
    const auto toggle = [&](Action action, bool& value) {
        if (!ui.shows_sandbox_tabs && ui.preferences.bindings.of(action).default_controls.empty()) return;
        const std::string label =
            fmt::format("{} ({})", ui.preferences.bindings.of(action).meaning, key_for(ui, action));
        ImGui::Checkbox(label.c_str(), &value);
    };
    toggle(Action::colliders, ui.views.colliders);
    toggle(Action::slopes, ui.views.slopes);
    toggle(Action::contacts, ui.views.contacts);
    toggle(Action::path, ui.shows_path);
    toggle(Action::reach, ui.shows_reach);
    toggle(Action::route, ui.shows_route);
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

void draw_controls_tab(Preferences& preferences, std::string& rebinding) {
    slider("mouse sensitivity", preferences.mouse_sensitivity, Preferences::sensitivity_range, "%.2f",
           ImGuiSliderFlags_Logarithmic);
    slider("stick sensitivity", preferences.stick_sensitivity, Preferences::sensitivity_range, "%.2f",
           ImGuiSliderFlags_Logarithmic);
    ImGui::Checkbox("invert up and down", &preferences.invert);
    ImGui::Separator();
    if (ImGui::Button("Restore the default keys")) preferences.bindings.restore_defaults();
    text("Click a row, then press a key or button.");
    for (const Binding& binding : preferences.bindings.all()) {
        const bool waits = rebinding == binding.name;
        // The meaning is drawn as text, since ImGui would cut a label at "##".
        const float indent = ImGui::GetCursorPosX();
        if (ImGui::Selectable(("##" + binding.name).c_str(), waits)) rebinding = binding.name;
        ImGui::SameLine();
        ImGui::SetCursorPosX(indent);
        text("{}", binding.meaning);
        ImGui::SameLine(lines(15));
        const std::string controls = binding.control_names(false) + " " + binding.control_names(true);
        ImGui::TextColored(warning_color, "%s", waits ? "escape cancels" : controls.c_str());
    }
}
} // namespace amble::overlay
