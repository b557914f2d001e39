#include "amble/app/overlay/parts.hpp"

namespace amble::overlay {
void draw_findings(UiState& ui, const View& view) {
    constexpr float most_rows = 8;
    begin_box("findings", {0, 0.5f}, ImGuiWindowFlags_None);
    ImGui::TextColored(dim_color, "%s: the next finding", key_for(ui, Action::next_finding).c_str());
    const float rows = std::min(static_cast<float>(ui.findings.size()), most_rows);
    ImGui::BeginChild("list", {lines(18), rows * ImGui::GetTextLineHeightWithSpacing()});
    for (std::size_t i = 0; i < ui.findings.size(); ++i) {
        const Finding& finding = ui.findings[i];
        ImGui::PushID(static_cast<int>(i));
        if (ImGui::Selectable("##row", i == ui.finding)) ui.wanted_finding = i;
        ImGui::PopID();
        ImGui::SameLine();
        text("{}{}", finding.name(), finding.known ? " (known)" : "");
        if (const std::optional<Vec2> place = on_screen(view, finding.position)) draw_label(*place, finding.name());
    }
    ImGui::EndChild();
    ImGui::PushTextWrapPos(lines(18));
    text("{}", ui.findings.at(ui.finding).message);
    ImGui::PopTextWrapPos();
    ImGui::End();
}
} // namespace amble::overlay
