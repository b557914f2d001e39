#include "amble/app/overlay/overlay.hpp"

#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>

#include "amble/app/overlay/parts.hpp"
#include "amble/render/gpu/driver.hpp"

namespace amble {
namespace {
void set_style(float scale) {
    constexpr float font_pixels = 13; // The built-in font is a bitmap, sharp only at multiples of this.
    scale = std::max(std::round(scale), 1.0f);
    ImFontConfig font;
    font.SizePixels = font_pixels * scale;
    ImGui::GetIO().Fonts->AddFontDefault(&font);

    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = 5;
    style.FrameRounding = 3;
    style.GrabRounding = 3;
    style.WindowBorderSize = 0;
    style.Colors[ImGuiCol_WindowBg] = {0.06f, 0.07f, 0.09f, 0.9f};
    style.ScaleAllSizes(scale);
}

void draw_panels(UiState& ui, const Session& session, std::string& rebinding) {
    using namespace overlay;
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x - lines(0.6f), lines(0.6f)}, ImGuiCond_Appearing, {1, 0});
    ImGui::SetNextWindowSize({std::min(lines(31), screen.x - lines(1.2f)), std::min(lines(36), screen.y - lines(1.2f))},
                             ImGuiCond_Appearing);
    if (ImGui::Begin("amble", &ui.shows_panels) && ImGui::BeginTabBar("tabs")) {
        const auto tab = [](const char* title, auto&& contents, bool select = false) {
            if (!ImGui::BeginTabItem(title, nullptr, select ? ImGuiTabItemFlags_SetSelected : 0)) return;
            ImGui::BeginChild("contents");
            ImGui::PushItemWidth(lines(14));
            contents();
            ImGui::PopItemWidth();
            ImGui::EndChild();
            ImGui::EndTabItem();
        };
        if (ui.shows_sandbox_tabs) tab("Player", [&] { draw_player_tab(ui, session); });
        tab("View", [&] { draw_view_tab(ui); });
        if (ui.shows_sandbox_tabs) tab("Objects", [&] { draw_objects_tab(ui, session.sandbox().world()); });
        tab(
            "Controls", [&] { draw_controls_tab(ui.preferences, rebinding); },
            std::exchange(ui.wants_controls_tab, false));
        ImGui::EndTabBar();
    }
    ImGui::End();
}

std::optional<Control> first_pressed(const Devices& devices) {
    for (std::size_t i = 0; i < control_count; ++i) {
        if (devices.pressed[i]) return Control{i};
    }
    return std::nullopt;
}
} // namespace

Overlay::Overlay(Window& window) : window_(window) {
    ImGui::CreateContext();
    ImGui_ImplGlfw_InitForOpenGL(window.handle(), true);
    const std::string_view head = gpu::shader_version();
    ImGui_ImplOpenGL3_Init(std::string(head.substr(0, head.find('\n'))).c_str());
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
#if IMGUI_VERSION_NUM < 18700
    io.KeyMap[ImGuiKey_Tab] = -1; // Tab closes the panels. Later versions use it only while a field is being edited.
#endif
    set_style(window.text_scale());
}

Overlay::~Overlay() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

Devices Overlay::take_input(Devices devices, UiState& ui) {
    menu_input_ = {};
    if (!rebinding_.empty()) {
        if (const std::optional<Control> control = first_pressed(devices)) {
            Binding& binding = ui.preferences.bindings.named(std::exchange(rebinding_, {}));
            if (name_of(*control) != "escape") binding.rebind(*control);
        }
        return {};
    }
    if (window_.has_mouse()) return devices;
    if (ImGui::GetIO().WantTextInput) return {};

    menu_input_ = devices;
    if (ImGui::GetIO().WantCaptureMouse)
        devices.mouse_motion = DVec2{0}; // A finger on a slider does not turn the view.
    const bool clicked = devices.pressed[static_cast<std::size_t>(control_named("mouse-left"))];
    if (clicked && !ImGui::GetIO().WantCaptureMouse && !ui.hud.shown_menu()) window_.capture_mouse(true);
    for (std::size_t i = 0; i < control_count; ++i) {
        if (is_on_mouse(Control{i})) devices.down[i] = devices.pressed[i] = false;
    }
    return devices;
}

void Overlay::draw(UiState& ui, const LevelSwitch& levels, const View& view) {
    const bool ignores_mouse = window_.has_mouse() || !rebinding_.empty();
    ImGui::GetIO().ConfigFlags = ignores_mouse ? ImGuiConfigFlags_NoMouse : ImGuiConfigFlags_None;
    if (!Window::can_shape_cursor()) ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NoMouseCursorChange;
    ImGui_ImplOpenGL3_NewFrame();
    hud_.font().add_characters_of(ui.hud);
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
    if (Session* session = levels.session()) {
        if (ui.hud.crosshair && !ui.hud.shown_menu()) overlay::draw_crosshair();
        ui.menu_choice = hud_.draw(ui.hud, view, menu_input_);
        if (!ui.caption.empty()) overlay::draw_caption(ui.caption);
        overlay::draw_tape(ui, view);
        if (ui.shows_debug_box) overlay::draw_status(ui, *session);
        if (session->playback() != nullptr) overlay::draw_timeline(ui, *session);
        if (!ui.findings.empty()) overlay::draw_findings(ui, view);
        if (!levels.hints().empty() && ui.shows_sandbox_tabs && session->playback() == nullptr)
            overlay::draw_level_hints(ui, levels.hints());
        if (ui.shows_help) overlay::draw_help(ui.preferences.bindings, ui.accepts_drops);
        if (ui.shows_panels) draw_panels(ui, *session, rebinding_);
    }
    overlay::draw_messages(ui.notices, levels);
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}
} // namespace amble
