#include "amble/app/overlay/parts.hpp"

namespace amble::overlay {
void begin_box(const char* id, ImVec2 anchor, ImGuiWindowFlags flags) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float margin = lines(0.6f);
    ImGui::SetNextWindowPos(
        {std::lerp(margin, screen.x - margin, anchor.x), std::lerp(margin, screen.y - margin, anchor.y)},
        ImGuiCond_Always, anchor);
    ImGui::SetNextWindowBgAlpha(0.7f);
    ImGui::Begin(id, nullptr,
                 flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoFocusOnAppearing);
}

std::optional<Vec2> on_screen(const View& view, const DVec3& point) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const std::optional<DVec2> place = project(view, {static_cast<int>(screen.x), static_cast<int>(screen.y)}, point);
    if (!place || place->x < 0 || place->y < 0 || place->x > screen.x || place->y > screen.y) return std::nullopt;
    return place;
}

void draw_label(const Vec2& place, const std::string& label) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const ImVec2 size = ImGui::CalcTextSize(label.c_str());
    const float padding = lines(0.3f);
    const Vec2 corner = glm::min(place + lines(1), Vec2{screen.x - size.x, screen.y - size.y} - padding);
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled({corner.x - padding, corner.y - padding},
                       {corner.x + size.x + padding, corner.y + size.y + padding}, IM_COL32(0, 0, 0, 180), padding);
    list.AddText({corner.x, corner.y}, ImGui::GetColorU32(warning_color), label.c_str());
}
} // namespace amble::overlay
