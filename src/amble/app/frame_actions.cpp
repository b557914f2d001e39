// What the frame loop does for each of the window's own keys.
#include <fmt/format.h>

#include "amble/app/frame_loop.hpp"
#include "amble/app/levels/level_saving.hpp"
#include "amble/render/png.hpp"
#include "amble/support/error.hpp"
#include "amble/world/level/plan/files.hpp"

namespace amble {
void FrameLoop::act(std::string_view name) {
    ui_.wanted_action = std::get<Action>(ui_.preferences.bindings.named(name).target);
}

void FrameLoop::handle_action(Action action, Session& session) {
    const auto flip = [](bool& value) { value = !value; };
    switch (action) {
    case Action::help: return flip(ui_.shows_help);
    case Action::panels: return show_panels(!ui_.shows_panels);
    case Action::free_mouse: return window_.capture_mouse(false);
    case Action::third_person: return flip(ui_.third_person);
    case Action::colliders: return flip(ui_.views.colliders);
    case Action::slopes: return flip(ui_.views.slopes);
    case Action::contacts: return flip(ui_.views.contacts);
    case Action::path: return flip(ui_.shows_path);
    case Action::reach: return flip(ui_.shows_reach);
    case Action::route: return flip(ui_.shows_route);
    case Action::grid: return flip(ui_.shows_grid);
    case Action::tape: return ui_.tape.press(ui_.aim ? std::optional(ui_.aim->point) : std::nullopt);
    case Action::pause: return ui_.toggle_pause(session);
    case Action::step: return ui_.clock.single_step();
    case Action::slower: return ui_.clock.set_speed(ui_.clock.speed() / 2);
    case Action::faster: return ui_.clock.set_speed(ui_.clock.speed() * 2);
    case Action::step_back: return ui_.seek_by(session, -1);
    case Action::take_over: return take_over(session);
    case Action::next_finding: ui_.wanted_finding = ui_.finding + 1; return;
    case Action::record: return toggle_recording(session);
    case Action::reload: return levels_.reload();
    case Action::drop_player: return drop_player(session);
    case Action::save_level: return ui_.notices.say("saved " + save_level(session).string());
    case Action::screenshot: return save_screenshot();
    case Action::fullscreen: return window_.toggle_fullscreen();
    case Action::quit: return; // Handled in run_frame(), so that it also works during a load.
    }
}

void FrameLoop::show_panels(bool shown) {
    ui_.shows_panels = shown;
    window_.capture_mouse(!shown);
}

void FrameLoop::drop_player(const Session& session) {
    if (!ui_.aim) throw Error("aim at a floor to start there");
    // The lower sphere touches the aimed point, so the body starts on this side of a wall too.
    const double radius = session.sandbox().player().settings().mover.radius;
    const DVec3 feet = ui_.aim->point + (ui_.aim->normal - upward(1)) * radius;
    levels_.restart_at(feet);
    ui_.notices.say(fmt::format("starting at {:.2f} {:.2f} {:.2f}", feet.x, feet.y, feet.z));
}

void FrameLoop::save_screenshot() {
    const std::filesystem::path path = new_file(".png");
    write_png(path, renderer_.read_picture());
    ui_.notices.say("saved " + path.string());
    if (on_written_) on_written_(path);
}

void FrameLoop::begin_asked_recording(Session& session) {
    if (to_record_.empty() || session.playback() != nullptr) return;
    session.start_recording(std::exchange(to_record_, {}), overwrite_);
}

void FrameLoop::toggle_recording(Session& session) {
    if (session.recorder() != nullptr) return session.stop_recording(ui_.notices);
    take_over(session);
    if (session.recorder() == nullptr) session.start_recording(new_file(".walk"));
    ui_.notices.say("recording to " + session.recorder()->path().string());
}

void FrameLoop::take_over(Session& session) {
    if (session.playback() == nullptr) return;
    session.take_over();
    ui_.clock = {};
    ui_.commands.forget_presses();
    show_panels(false);
    begin_asked_recording(session);
}

std::filesystem::path FrameLoop::new_file(std::string_view extension) const {
    const auto& level = levels_.session()->sandbox().level();
    const std::string stem = level ? planning::level_name(level->path()).string() : "amble";
    for (int number = 1;; ++number) {
        std::filesystem::path path = fmt::format("{}-{:03}{}", stem, number, extension);
        std::error_code unreachable;
        if (!std::filesystem::exists(std::filesystem::symlink_status(path, unreachable))) return path;
    }
}
} // namespace amble
