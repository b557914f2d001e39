#include <algorithm>

#include "amble/app/overlay/parts.hpp"
#include "amble/geometry/angles.hpp"
#include "amble/replay/format/statement_text.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "amble/world/play/animation.hpp"
#include "amble/world/play/hands.hpp"
#include "amble/world/play/rail.hpp"
#include "amble/world/play/zone.hpp"

namespace amble::overlay {
namespace {
double slope_of(const DVec3& normal) {
    return arc_tangent(glm::length(horizontal(normal)), normal.y);
}

std::string ground_text(const UiState& ui, const Character& player) {
    const Mover& mover = player.mover();
    if (mover.state().flying) return "flying";
    if (!mover.grounded()) return "in the air";
    GameObject* ground = player.ground_object();
    return fmt::format("{}, {:.0f} deg", ground != nullptr ? quote(ui.ground_path.of(*ground)) : "gone",
                       slope_of(mover.ground()->surface_normal));
}

void row(const char* label, const std::string& value) {
    ImGui::TextColored(dim_color, "%-7s", label);
    ImGui::SameLine();
    text("{}", value);
}

void wrapped(const std::string& message, const ImVec4& color) {
    ImGui::PushTextWrapPos(std::min(lines(36), ImGui::GetIO().DisplaySize.x - lines(2)));
    ImGui::TextColored(color, "%s", message.c_str());
    ImGui::PopTextWrapPos();
}

bool would_pick_up(const Character& player) {
    const Hands::Definition hands;
    const Ray aim{player.head(), look_direction(player.command().yaw, player.command().pitch),
                  player.settings().mover.radius + hands.reach};
    const std::optional<Hit> hit = player.world().cast_ray(aim, {.ignored = &player.object()});
    const Rigidbody* body = hit ? hit->collider->body_object().get<Rigidbody>() : nullptr;
    return body != nullptr && body->mass() <= hands.strength;
}

bool would_call_a_rail(const Rail& rail, const Character& player) {
    if (!rail.definition().use || rail.definition().trigger.empty()) return false;
    const auto holds_player = [&](const GameObject* trigger) {
        const Zone* zone = trigger != nullptr ? trigger->get<Zone>() : nullptr;
        return zone != nullptr && std::ranges::count(zone->visitors(), &player.object(), &Handle::get) > 0;
    };
    // The rail's trigger is the nearest object of that name.
    for (const GameObject* scope = &rail.object(); scope != nullptr; scope = scope->parent()) {
        const std::string& name = rail.definition().trigger;
        if (const GameObject* trigger = scope->name() == name ? scope : scope->find(name)) return holds_player(trigger);
    }
    return false;
}

bool would_use(const Character& player) {
    bool uses = false;
    player.world().each<Component>([&](const Component& component) {
        if (const auto* animation = dynamic_cast<const Animation*>(&component))
            uses = uses || !animation->clips_used_by(player).empty();
        if (const auto* rail = dynamic_cast<const Rail*>(&component)) uses = uses || would_call_a_rail(*rail, player);
    });
    return uses;
}

// Says under the crosshair what the keys for using and picking up would do now, if anything.
void draw_key_hints(const Bindings& bindings, const Character& player) {
    std::string hints;
    const auto add = [&](Key key, std::string_view effect) {
        for (const Binding& binding : bindings.all())
            if (binding.target == decltype(binding.target)(key) && !binding.controls.empty())
                hints += fmt::format("{}{}: {}", hints.empty() ? "" : "   ", name_of(binding.controls.front()), effect);
    };
    if (would_use(player)) add(Key::use, "use");
    if (const auto* hands = player.object().get<Hands>(); hands != nullptr && hands->held() != nullptr)
        add(Key::grab, "drop");
    else if (hands != nullptr && would_pick_up(player))
        add(Key::grab, "pick up");
    if (hints.empty()) return;
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::GetBackgroundDrawList()->AddCircle({screen.x / 2, screen.y / 2}, lines(0.7f), IM_COL32_WHITE, 0,
                                              lines(0.12f));
    draw_label({screen.x / 2 + lines(0.5f), screen.y / 2 + lines(0.5f)}, hints);
}

void draw_help_column(std::span<const Binding> bindings, bool of_play) {
    if (!ImGui::BeginTable(of_play ? "play" : "window", 3,
                           ImGuiTableFlags_SizingFixedFit | ImGuiTableFlags_NoHostExtendX))
        return;
    for (const Binding& binding : bindings) {
        if (std::holds_alternative<Action>(binding.target) == of_play) continue;
        ImGui::TableNextColumn();
        text("{}", binding.meaning);
        ImGui::TableNextColumn();
        ImGui::TextColored(warning_color, "%s", binding.control_names(false).c_str());
        ImGui::TableNextColumn();
        ImGui::TextColored(dim_color, "%s", binding.control_names(true).c_str());
    }
    ImGui::EndTable();
}
} // namespace

void draw_crosshair() {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const ImVec2 middle{screen.x / 2, screen.y / 2};
    ImGui::GetBackgroundDrawList()->AddCircleFilled(middle, lines(0.25f), IM_COL32(0, 0, 0, 140));
    ImGui::GetBackgroundDrawList()->AddCircleFilled(middle, lines(0.15f), IM_COL32_WHITE);
}

void draw_caption(const std::string& caption) {
    begin_box("caption", {0.5f, 0});
    ImGui::SetWindowFontScale(2);
    text("{}", caption);
    ImGui::End();
}

void draw_status(const UiState& ui, const Session& session) {
    const Character& player = session.sandbox().player();
    const DVec3& velocity = player.mover().velocity();
    if (session.playback() == nullptr) draw_key_hints(ui.preferences.bindings, player);
    begin_box("status", {0, 0});
    row("frame", fmt::format("{:.1f} ms, tick {:.3f} ms", ui.frame_seconds * 1000, ui.tick_cost_seconds * 1000));
    row("feet", detail::point_text(player.mover().feet()));
    row("look", fmt::format("{:.1f} {:.1f}", player.command().yaw, player.command().pitch));
    row("speed", fmt::format("{:.2f} m/s, {:+.2f} up", glm::length(horizontal(velocity)), velocity.y));
    row("ground", ground_text(ui, player));
    row("aim", ui.aim && ui.aim->object
                   ? fmt::format("{}, {:.1f} m, {:.0f} deg", quote(ui.aim_path.of(*ui.aim->object)),
                                 glm::distance(ui.aim->point, player.eye()), slope_of(ui.aim->normal))
                   : "nothing");
    if (const Recorder* recorder = session.recorder()) {
        ImGui::TextColored(error_color, "recording, %.0f s (%s)", static_cast<double>(recorder->ticks()) * tick_seconds,
                           key_for(ui, Action::record).c_str());
    }
    if (ui.clock.paused()) ImGui::TextColored(warning_color, "paused (%s)", key_for(ui, Action::pause).c_str());
    if (ui.clock.speed() != 1) ImGui::TextColored(warning_color, "time x%g", ui.clock.speed());
    ImGui::TextColored(dim_color, "%s: help   %s: panels", key_for(ui, Action::help).c_str(),
                       key_for(ui, Action::panels).c_str());
    ImGui::End();
}

void draw_tape(const UiState& ui, const View& view) {
    const std::optional<DVec3> end = ui.tape_end();
    if (!end) return;
    const DVec3 span = *end - *ui.tape.from;
    const std::string label =
        fmt::format("{:.3f} m\nacross {:.3f}, up {:.3f}, {:.1f} deg", glm::length(span), glm::length(horizontal(span)),
                    span.y, arc_tangent(span.y, glm::length(horizontal(span))));
    draw_label(on_screen(view, *end).value_or(on_screen(view, *ui.tape.from).value_or(Vec2{0, lines(10)})), label);
}

void draw_messages(const Notices& notices, const LevelSwitch& levels) {
    if (const std::optional<LoadProgress> progress = levels.progress()) {
        begin_box("progress", {0.5f, levels.session() != nullptr ? 0 : 0.5f});
        text("{}", valid_utf8(progress->stage));
        ImGui::ProgressBar(static_cast<float>(progress->done), {lines(22), 0});
        ImGui::End();
    }
    if (notices.shown().empty() && levels.error().empty()) return;
    begin_box("messages", {0, 1});
    for (const Notices::Notice& notice : notices.shown()) {
        wrapped(notice.text, notice.is_warning ? warning_color : ImVec4{1, 1, 1, 1});
    }
    if (!levels.error().empty()) wrapped(levels.error() + "\nThe level that was open is still running.", error_color);
    ImGui::End();
}

void draw_level_hints(UiState& ui, std::span<const LevelHint> hints) {
    begin_box("hints", {0.5f, 0.7f}, ImGuiWindowFlags_None);
    for (const LevelHint& hint : hints) {
        wrapped(hint.text, warning_color);
        const std::string label = fmt::format(
            "Use {} {}", setting_names()[static_cast<std::size_t>(hint.remedy.setting)], setting_text(hint.remedy));
        if (ImGui::Button(label.c_str())) ui.wanted_remedy = hint.remedy;
        ImGui::Separator();
    }
    if (ImGui::Button("Dismiss")) ui.dismisses_hints = true;
    ImGui::SameLine();
    ImGui::TextColored(dim_color, "%s frees the mouse", key_for(ui, Action::free_mouse).c_str());
    ImGui::End();
}

void draw_help(const Bindings& bindings, bool accepts_drops) {
    begin_box("help", {1, 0.3f});
    draw_help_column(bindings.all(), true);
    ImGui::SameLine(0, lines(2));
    draw_help_column(bindings.all(), false);
    ImGui::Separator();
    text("The mouse or the right stick looks, and the left stick moves.{}",
         accepts_drops ? " Drop a file here to open it." : "");
    ImGui::End();
}
} // namespace amble::overlay
