#include "amble/app/app.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "amble/app/overlay/overlay.hpp"
#include "amble/app/viewer.hpp"
#include "amble/audio/soundscape.hpp"
#include "amble/render/png.hpp"
#include "amble/render/world_frame.hpp"
#include "amble/support/error.hpp"
#include "amble/support/stop_signals.hpp"

namespace amble {
namespace {
using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

/// Steadies a figure enough to be read.
void average_in(double& average, double sample) {
    constexpr double weight = 0.15;
    average = average == 0 ? sample : std::lerp(average, sample, weight);
}

AppOptions with_preferred_fov(AppOptions options, const Preferences& preferences) {
    std::vector<SettingValue>& settings = options.sandbox.settings;
    if (preferences.fov) settings.insert(settings.begin(), {Setting::fov, *preferences.fov});
    return options;
}

class App {
public:
    App(const AppOptions& options, std::vector<Finding> findings);

    void run();

private:
    void follow_levels(double seconds);
    void obey(Action action, Session& session);
    void play(Session& session, const Devices& devices, double seconds);
    void draw(double seconds);
    void show_panels(bool shown);
    void save_screenshot();
    void begin_asked_recording(Session& session);
    void toggle_recording(Session& session);
    void take_over(Session& session);
    [[nodiscard]] std::filesystem::path new_file(std::string_view extension) const;

    StopSignals signals_;
    Desk desk_;
    PreferencesFile preferences_{desk_.notices};
    Speakers speakers_; ///< Before any thread starts, since it mutes standard error while it looks for a device.
    Soundscape soundscape_{speakers_};
    Window window_;
    Renderer renderer_;
    Overlay overlay_{window_};
    LevelSwitch levels_;
    Viewer viewer_;
    std::filesystem::path to_record_; ///< Until that recording has begun.
    bool overwrite_;
    std::filesystem::path audit_;
    std::string title_;
    decltype(AppOptions::caption) caption_;
    bool quitting_ = false;
};

App::App(const AppOptions& options, std::vector<Finding> findings)
    : window_(options.size), renderer_({.quality = options.quality ? options.quality : preferences_.saved().quality}),
      levels_(with_preferred_fov(options, preferences_.saved()), desk_.notices,
              std::bind_front(&Renderer::prepare, &renderer_)),
      to_record_(options.record), overwrite_(options.overwrite), audit_(options.audit), title_(options.title),
      caption_(options.caption) {
    desk_.findings = std::move(findings);
    desk_.preferences = preferences_.saved();
    desk_.quality = renderer_.quality();
}

void App::run() {
    Clock::time_point frame_start = Clock::now();
    while (!quitting_ && !window_.should_close() && !StopSignals::received()) {
        const double seconds = seconds_since(frame_start);
        frame_start = Clock::now();
        average_in(desk_.frame_seconds, seconds);
        desk_.notices.age(seconds);

        const Devices devices = overlay_.take_input(window_.poll(), desk_.preferences.bindings);
        if (desk_.preferences.bindings.of(Action::quit).was_pressed(devices)) quitting_ = true;
        if (Session* session = levels_.session()) play(*session, devices, seconds);
        follow_levels(seconds);
        draw(seconds);
        window_.show();
        if (!desk_.shows_panels) preferences_.save(desk_.preferences);
    }
    preferences_.save(desk_.preferences);
    if (Session* session = levels_.session()) session->stop_recording(desk_.notices);
}

void App::follow_levels(double seconds) {
    if (const auto dropped = window_.take_dropped_file()) {
        desk_.findings.clear();
        levels_.open(*dropped);
    }
    const std::optional<std::size_t> wanted = std::exchange(desk_.wanted_finding, std::nullopt);
    if (wanted && !desk_.findings.empty()) {
        desk_.finding = *wanted % desk_.findings.size();
        const std::string& walk = desk_.findings[desk_.finding].walk;
        if (!walk.empty()) levels_.watch_here(audit_ / walk);
    }
    if (levels_.update(seconds) != LevelSwitch::Outcome::opened) return;

    const Sandbox& sandbox = levels_.session()->sandbox();
    desk_.pilot.look(sandbox.player().command().yaw, sandbox.player().command().pitch);
    desk_.shows_grid = is_blockout(sandbox.world());
    desk_.tape = {};
    desk_.clock = {};
    desk_.shows_panels = false;
    window_.capture_mouse(levels_.session()->playback() == nullptr); // A playback has a timeline to drag.
    window_.set_title(
        valid_utf8((sandbox.level() ? sandbox.level()->path().filename().string() + " - " : "") + title_));
    begin_asked_recording(*levels_.session());
}

void App::begin_asked_recording(Session& session) {
    if (to_record_.empty() || session.playback() != nullptr) return;
    session.start_recording(std::exchange(to_record_, {}), overwrite_);
}

void App::toggle_recording(Session& session) {
    if (session.recorder() != nullptr) return session.stop_recording(desk_.notices);
    take_over(session);
    if (session.recorder() == nullptr) session.start_recording(new_file(".walk"));
    desk_.notices.say("recording to " + session.recorder()->path().string());
}

void App::take_over(Session& session) {
    if (session.playback() == nullptr) return;
    session.take_over();
    desk_.clock = {};
    desk_.pilot.forget_presses();
    show_panels(false);
    begin_asked_recording(session);
}

void App::play(Session& session, const Devices& devices, double seconds) {
    for (const Binding& binding : desk_.preferences.bindings.all()) {
        const Action* action = std::get_if<Action>(&binding.target);
        if (action == nullptr || !binding.was_pressed(devices)) continue;
        try {
            obey(*action, session);
        } catch (const Error& error) {
            desk_.notices.warn(error.what());
        }
    }

    desk_.pilot.read(devices, desk_.preferences, seconds);
    const int due = desk_.clock.advance(seconds);
    const Clock::time_point start = Clock::now();
    int done = 0;
    // A simulation that cannot keep up slows down, and leaves the window able to answer.
    for (; done < due && seconds_since(start) < TickClock::longest_frame / 4; ++done) {
        const Command command = desk_.pilot.next();
        session.tick(command);
        soundscape_.hear_tick(session.sandbox().world());
        const Command& obeyed = session.sandbox().player().command();
        if (obeyed.yaw != command.yaw || obeyed.pitch != command.pitch) desk_.pilot.look(obeyed.yaw, obeyed.pitch);
    }
    const Playback* playback = session.playback();
    if (playback != nullptr && playback->tick() == playback->length()) desk_.clock.set_paused(true);
    if (done > 0) average_in(desk_.tick_cost_seconds, seconds_since(start) / done);
}

void App::obey(Action action, Session& session) {
    const auto flip = [](bool& value) { value = !value; };
    switch (action) {
    case Action::help: return flip(desk_.shows_help);
    case Action::panels: return show_panels(!desk_.shows_panels);
    case Action::free_mouse: return window_.capture_mouse(false);
    case Action::third_person: return flip(desk_.third_person);
    case Action::colliders: return flip(desk_.views.colliders);
    case Action::slopes: return flip(desk_.views.slopes);
    case Action::contacts: return flip(desk_.views.contacts);
    case Action::path: return flip(desk_.shows_path);
    case Action::grid: return flip(desk_.shows_grid);
    case Action::tape: return desk_.tape.press(desk_.aim ? std::optional(desk_.aim->point) : std::nullopt);
    case Action::pause: return desk_.toggle_pause(session);
    case Action::step: return desk_.clock.single_step();
    case Action::slower: return desk_.clock.set_speed(desk_.clock.speed() / 2);
    case Action::faster: return desk_.clock.set_speed(desk_.clock.speed() * 2);
    case Action::step_back: return desk_.wind(session, -1);
    case Action::take_over: return take_over(session);
    case Action::next_finding: desk_.wanted_finding = desk_.finding + 1; return;
    case Action::record: return toggle_recording(session);
    case Action::reload: return levels_.reload();
    case Action::screenshot: return save_screenshot();
    case Action::fullscreen: return window_.toggle_fullscreen();
    case Action::quit: return; // It works during a load too, so run() sees to it.
    }
}

void App::show_panels(bool shown) {
    desk_.shows_panels = shown;
    window_.capture_mouse(!shown);
}

void App::save_screenshot() {
    const std::filesystem::path path = new_file(".png");
    write_png(path, renderer_.read_picture());
    desk_.notices.say("saved " + path.string());
}

void App::draw(double seconds) {
    const PictureSize window = window_.size();
    if (window.width == 0 || window.height == 0) return;
    if (desk_.quality != renderer_.quality()) renderer_.set_quality(desk_.quality);
    const auto scaled = [&](int pixels) { return static_cast<int>(std::ceil(pixels * desk_.preferences.resolution)); };

    const Session* session = levels_.session();
    const Frame frame = session != nullptr ? viewer_.frame_for(*session, desk_, window, seconds) : Frame{};
    if (session != nullptr) desk_.aim = aim_of(session->sandbox().player(), frame.view);
    if (session != nullptr) soundscape_.hear_frame(session->sandbox().world(), frame.view.eye, frame.view.rotation);
    if (session != nullptr && caption_) desk_.caption = valid_utf8(caption_(session->sandbox()));
    for (const std::string& warning : soundscape_.take_warnings()) desk_.notices.warn(warning);
    // While the first level loads there is only sky to show, and a software renderer would slow the load to draw it.
    constexpr PictureSize backdrop{64, 36};
    desk_.stats =
        renderer_.draw(frame, session != nullptr ? PictureSize{scaled(window.width), scaled(window.height)} : backdrop);
    renderer_.present(window);
    overlay_.draw(desk_, levels_, frame.view);

    for (const std::string& error : renderer_.take_errors()) desk_.notices.warn("OpenGL: " + error);
}

std::filesystem::path App::new_file(std::string_view extension) const {
    const auto& level = levels_.session()->sandbox().level();
    const std::string stem = level ? level->path().stem().stem().string() : "amble";
    for (int number = 1;; ++number) {
        std::filesystem::path path = fmt::format("{}-{:03}{}", stem, number, extension);
        std::error_code unreachable;
        if (!std::filesystem::exists(std::filesystem::symlink_status(path, unreachable))) return path;
    }
}
} // namespace

void run_app(const AppOptions& options) {
    if (options.audit.empty()) return App(options, {}).run();

    std::vector<Finding> findings = read_findings(options.audit);
    std::ranges::stable_partition(findings, [](const Finding& finding) { return !finding.walk.empty(); });
    AppOptions at_first = options;
    if (!findings.empty() && !findings.front().walk.empty()) at_first.play = options.audit / findings.front().walk;
    if (at_first.play.empty() && options.level.empty())
        throw Error(options.audit, "this audit has no walk to show; name the level to open it anyway");
    App(at_first, std::move(findings)).run();
}
} // namespace amble
