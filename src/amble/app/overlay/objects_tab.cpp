#include <cstdlib>
#include <ranges>
#include <typeinfo>

#include <cxxabi.h>

#include "amble/app/overlay/parts.hpp"
#include "amble/geometry/angles.hpp"
#include "amble/replay/format/statement_text.hpp"
#include "amble/world/archive.hpp"
#include "amble/world/components/light.hpp"
#include "amble/world/components/mesh.hpp"

namespace amble::overlay {
namespace {
/// Shows the state of any component, a game's own among them.
class FieldLister final : public Archive {
public:
    void numbers(std::string_view name, std::span<double> values) override {
        std::string line;
        for (const double value : values) line += fmt::format(" {:.6g}", value);
        text("{:<12}{}", name, line);
    }
    [[nodiscard]] bool restoring() const override { return false; }

private:
    void exchange_string(std::string_view name, std::string& value) override { text("{:<12} {}", name, quote(value)); }
};

std::string type_name(const Component& component) {
    const char* mangled = typeid(component).name();
    const std::unique_ptr<char, void (*)(void*)> readable(abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr),
                                                          std::free);
    const std::string name = readable ? readable.get() : mangled;
    return name.substr(name.rfind(':') + 1);
}

void list_primitives(const MeshData& mesh) {
    for (const Primitive& primitive : mesh.primitives) {
        text("{} triangles, {}", primitive.indices.size() / 3,
             primitive.material ? "material " + quote(primitive.material->name) : "no material");
    }
}

void inspect(Component& component) {
    ImGui::TextColored(warning_color, "%s", type_name(component).c_str());
    ImGui::Indent(lines(1));
    if (const auto* mesh = dynamic_cast<const Mesh*>(&component); mesh != nullptr && mesh->data()) {
        list_primitives(*mesh->data());
    }
    if (const auto* light = dynamic_cast<const Light*>(&component)) {
        text("intensity {:g}, color {}", light->data.intensity, detail::point_text(light->data.color));
    }
    FieldLister lister;
    component.exchange(lister);
    ImGui::Unindent(lines(1));
}

void inspect(const GameObject& object, const std::string& path) {
    const DVec3 ahead = object.world_rotation() * DVec3{0, 0, -1};
    text("{}{}", path, object.active() ? "" : " (inactive)");
    text("position {}", detail::point_text(object.world_position()));
    text("facing   {:.1f} {:.1f}", yaw_of(ahead), arc_tangent(ahead.y, glm::length(horizontal(ahead))));
    text("scale    {}", detail::point_text(object.transform().scale));
    for (const auto& component : object.components()) inspect(*component);
}

struct TreeRow {
    GameObject* object;
    int depth;
};

ImGuiID open_flag(const GameObject& object) {
    return ImGui::GetID(&object);
}

/// Uses a stack instead of recursion, since a level may have a hundred thousand objects, nested a thousand deep.
std::vector<TreeRow> open_rows(const World& world, const ImGuiTextFilter& filter) {
    std::vector<TreeRow> rows;
    std::vector<TreeRow> pending{{&world.root(), -1}};
    while (!pending.empty()) {
        const auto [object, depth] = pending.back();
        pending.pop_back();
        if (depth >= 0 && filter.PassFilter(object->name().c_str()))
            rows.push_back({object, filter.IsActive() ? 0 : depth});
        if (depth >= 0 && !filter.IsActive() && !ImGui::GetStateStorage()->GetBool(open_flag(*object))) continue;
        for (const auto& child : std::views::reverse(object->children())) pending.push_back({child.get(), depth + 1});
    }
    return rows;
}

void draw_tree(Handle& selected, const World& world, const ImGuiTextFilter& filter) {
    const std::vector<TreeRow> rows = open_rows(world, filter);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows.size()));
    while (clipper.Step()) {
        for (const auto& [object, depth] :
             std::span(rows.begin() + clipper.DisplayStart, rows.begin() + clipper.DisplayEnd)) {
            ImGui::SetCursorPosX(ImGui::GetCursorPosX() + lines(static_cast<float>(depth)));
            const ImGuiTreeNodeFlags flags = ImGuiTreeNodeFlags_OpenOnArrow | ImGuiTreeNodeFlags_NoTreePushOnOpen |
                                             ImGuiTreeNodeFlags_SpanAvailWidth |
                                             (object->children().empty() ? ImGuiTreeNodeFlags_Leaf : 0) |
                                             (object == selected.get() ? ImGuiTreeNodeFlags_Selected : 0);
            ImGui::TreeNodeEx(object, flags, "%s", object->name().empty() ? "(no name)" : object->name().c_str());
            if (ImGui::IsItemClicked()) selected = *object;
        }
    }
}
} // namespace

void draw_objects_tab(UiState& ui, const World& world) {
    ImGuiTextFilter filter(ui.object_search.c_str());
    if (filter.Draw("find")) ui.object_search = filter.InputBuf;
    ImGui::SameLine();
    if (ImGui::Button("Select aimed")) ui.selected = ui.aim ? ui.aim->object : Handle();

    ImGui::BeginChild("tree", {0, ImGui::GetContentRegionAvail().y / 2}, true, ImGuiWindowFlags_HorizontalScrollbar);
    draw_tree(ui.selected, world, filter);
    ImGui::EndChild();
    ImGui::BeginChild("inspector", {0, 0}, false, ImGuiWindowFlags_HorizontalScrollbar);
    if (ui.selected) inspect(*ui.selected, ui.selected_path.of(*ui.selected));
    ImGui::EndChild();
}
} // namespace amble::overlay
