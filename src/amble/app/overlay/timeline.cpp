#include "amble/app/overlay/parts.hpp"
#include "amble/replay/check.hpp"

namespace amble::overlay {
namespace {
/// How far the feet are from the recording after that tick, counting from 1.
double deviation(const Playback& playback, Tick tick) {
    if (tick < 1 || tick > std::min<Tick>(std::ssize(playback.expected_path()), playback.length())) return 0;
    return glm::distance(playback.expected_path()[tick - 1], playback.actual_path()[tick - 1]);
}

/// Marks, under the last widget, the stretches that stray from the recording.
void mark_deviations(const Playback& playback) {
    const double tolerance = CheckOptions{}.tolerance;
    const ImVec2 from = ImGui::GetItemRectMin();
    const ImVec2 to = ImGui::GetItemRectMax();
    const auto columns = static_cast<Tick>(to.x - from.x);
    for (Tick column = 0; column < columns; ++column) {
        if (deviation(playback, 1 + column * playback.length() / columns) <= tolerance) continue;
        const float x = from.x + static_cast<float>(column);
        ImGui::GetWindowDrawList()->AddRectFilled({x, to.y}, {x + 1, to.y + lines(0.25f)},
                                                  ImGui::GetColorU32(error_color));
    }
}
} // namespace

void draw_time_controls(UiState& ui, const Session& session) {
    if (ImGui::Button(ui.clock.paused() ? "Go on###pause" : "Pause###pause")) ui.toggle_pause(session);
    ImGui::SameLine();
    if (ImGui::Button("One tick")) ui.clock.single_step();
    ImGui::SameLine();
    ImGui::SetNextItemWidth(lines(9));
    double speed = ui.clock.speed();
    if (slider("time", speed, {TickClock::slowest, TickClock::fastest}, "x%.2f", ImGuiSliderFlags_Logarithmic)) {
        ui.clock.set_speed(speed);
    }
}

void draw_timeline(UiState& ui, const Session& session) {
    const Playback& playback = *session.playback();
    begin_box("timeline", {1, 1}, ImGuiWindowFlags_None);
    text("{}:{}  {:.2f} s", valid_utf8(playback.walk().path.filename().string()), playback.line(),
         static_cast<double>(playback.tick()) * tick_seconds);
    if (!playback.expected_path().empty()) {
        ImGui::SameLine();
        text(" {:.3f} m from the recording", deviation(playback, playback.tick()));
    }
    auto tick = static_cast<double>(playback.tick());
    ImGui::SetNextItemWidth(std::min(lines(34), ImGui::GetIO().DisplaySize.x - lines(3)));
    if (slider("##tick", tick, {0, static_cast<double>(playback.length())}, "tick %.0f")) {
        ui.seek_by(session, std::lround(tick) - playback.tick());
    }
    mark_deviations(playback);
    draw_time_controls(ui, session);
    ImGui::SameLine(0, lines(1));
    ImGui::TextColored(dim_color, "%s: take over", key_for(ui, Action::take_over).c_str());
    ImGui::End();
}
} // namespace amble::overlay
