#include "amble/app/app.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "amble/app/game_host.hpp"
#include "amble/app/levels/level_saving.hpp"
#include "amble/app/overlay/overlay.hpp"
#include "amble/app/viewer.hpp"
#include "amble/audio/soundscape.hpp"
#include "amble/render/png.hpp"
#include "amble/render/world_frame.hpp"
#include "amble/support/error.hpp"
#include "amble/support/platform/stop_signals.hpp"

namespace amble {
namespace {
using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

/// An exponential moving average, which keeps a displayed figure steady enough to read.
void average_in(double& average, double sample) {
    constexpr double weight = 0.15;
    average = average == 0 ? sample : std::lerp(average, sample, weight);
}

AppOptions with_preferred_fov(AppOptions options, const Preferences& preferences) {
    std::vector<SettingValue>& settings = options.sandbox.settings;
    if (preferences.fov) settings.insert(settings.begin(), {Setting::fov, *preferences.fov});
    return options;
}

// A game with keys of its own has preferences of its own, since amble's could not name those keys.
std::filesystem::path preferences_path_for(const AppOptions& options) {
    const NamedInputs& inputs = options.sandbox.inputs;
    if (options.sandbox_keys && inputs.actions.empty() && inputs.axes.empty()) return preferences_path();
    const std::filesystem::path folder = game_folder(options.title);
    return folder.empty() ? folder : folder / "preferences.json";
}

void add_hud_lines(Frame& frame, const Hud& hud) {
    constexpr float gamma = 2.2f; // The HUD's colours are sRGB, and the Frame's are linear.
    for (const Hud::LineItem& line : hud.lines()) {
        const Vec3 color = glm::pow(glm::clamp(Vec3(line.color), 0.0f, 1.0f), Vec3(gamma));
        frame.lines.push_back({line.from, line.to, {color, line.color.a}, line.width, line.through_walls});
    }
}

class App {
public:
    App(const AppOptions& options, std::vector<Finding> findings);

    void run();

private:
    void follow_levels(double seconds);
    void handle_action(Action action, Session& session);
    void play(Session& session, const Devices& devices, double seconds);
    void run_game(const Devices& devices, double seconds);
    void draw(double seconds);
    void show_panels(bool shown);
    void drop_player(const Session& session);
    void save_screenshot();
    void begin_asked_recording(Session& session);
    void toggle_recording(Session& session);
    void take_over(Session& session);
    [[nodiscard]] std::filesystem::path new_file(std::string_view extension) const;

    StopSignals signals_;
    UiState ui_;
    PreferencesFile preferences_;
    Speakers speakers_; ///< Made before any thread starts: it mutes standard error while it looks for a device.
    Soundscape soundscape_{speakers_};
    LevelSwitch levels_; ///< Made before the window, so that the level is read while that opens.
    Window window_;
    Renderer renderer_;
    Overlay overlay_{window_};
    GameHost game_;
    Viewer viewer_;
    std::filesystem::path to_record_; ///< AppOptions::record; cleared when that recording begins.
    bool overwrite_;
    std::filesystem::path audit_;
    std::string title_;
    decltype(AppOptions::caption) caption_;
    bool accepts_drops_;
    bool quitting_ = false;
};

App::App(const AppOptions& options, std::vector<Finding> findings)
    : preferences_(ui_.notices, preferences_path_for(options),
                   Bindings(options.sandbox.inputs, options.sandbox_keys, options.kept_keys)),
      levels_(with_preferred_fov(options, preferences_.saved()), ui_.notices,
              std::bind_front(&Renderer::prepare, &renderer_)),
      window_(options.size), renderer_({.quality = options.quality ? options.quality : preferences_.saved().quality}),
      game_(options, ui_, levels_), to_record_(options.record), overwrite_(options.overwrite), audit_(options.audit),
      title_(options.title), caption_(options.caption), accepts_drops_(options.sandbox_keys) {
    overlay_.load_hud_font(options.font);
    ui_.commands = CommandBuilder(options.sandbox.inputs);
    ui_.shows_debug_box = options.debug_box;
    ui_.shows_sandbox_tabs = options.sandbox_keys;
    ui_.findings = std::move(findings);
    ui_.preferences = preferences_.saved();
    ui_.quality = renderer_.quality();
}

void App::run() {
    Clock::time_point frame_start = Clock::now();
    while (!quitting_ && !game_.quitting() && !window_.should_close() && !StopSignals::received()) {
        const double seconds = seconds_since(frame_start);
        frame_start = Clock::now();
        average_in(ui_.frame_seconds, seconds);
        ui_.notices.age(seconds);

        const Devices devices = overlay_.take_input(window_.poll(), ui_);
        if (ui_.preferences.bindings.of(Action::quit).was_pressed(devices)) quitting_ = true;
        if (Session* session = levels_.session()) play(*session, devices, seconds);
        follow_levels(seconds);
        run_game(devices, seconds);
        draw(seconds);
        window_.show();
        if (!ui_.shows_panels) preferences_.save(ui_.preferences);
    }
    preferences_.save(ui_.preferences);
    if (Session* session = levels_.session()) session->stop_recording(ui_.notices);
}

void App::run_game(const Devices& devices, double seconds) {
    const bool had_menu = ui_.hud.shown_menu().has_value();
    const bool had_panels = ui_.shows_panels;
    game_.run_frame(devices, seconds);
    if (ui_.hud.shown_menu() || (ui_.shows_panels && !had_panels))
        window_.capture_mouse(false);
    else if (had_menu && !ui_.shows_panels)
        window_.capture_mouse(!game_.watching());
}

void App::follow_levels(double seconds) {
    if (const auto dropped = window_.take_dropped_file(); dropped && accepts_drops_) {
        ui_.findings.clear();
        levels_.open(*dropped);
    }
    const std::optional<std::size_t> wanted = std::exchange(ui_.wanted_finding, std::nullopt);
    if (wanted && !ui_.findings.empty()) {
        ui_.finding = *wanted % ui_.findings.size();
        const std::string& walk = ui_.findings[ui_.finding].walk;
        if (!walk.empty()) levels_.watch_here(audit_ / walk);
    }
    if (const std::optional<SettingValue> remedy = std::exchange(ui_.wanted_remedy, std::nullopt))
        levels_.reopen_with(*remedy);
    if (std::exchange(ui_.dismisses_hints, false)) levels_.dismiss_hints();
    if (levels_.update(seconds) != LevelSwitch::Update::opened) return;

    const Sandbox& sandbox = levels_.session()->sandbox();
    ui_.commands.look(sandbox.player().command().yaw, sandbox.player().command().pitch);
    ui_.shows_grid = is_blockout(sandbox.world());
    ui_.tape = {};
    ui_.clock = {};
    ui_.shows_panels = false;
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
    if (session.recorder() != nullptr) return session.stop_recording(ui_.notices);
    take_over(session);
    if (session.recorder() == nullptr) session.start_recording(new_file(".walk"));
    ui_.notices.say("recording to " + session.recorder()->path().string());
}

void App::take_over(Session& session) {
    if (session.playback() == nullptr) return;
    session.take_over();
    ui_.clock = {};
    ui_.commands.forget_presses();
    show_panels(false);
    begin_asked_recording(session);
}

void App::play(Session& session, const Devices& devices, double seconds) {
    const std::optional<Action> clicked = std::exchange(ui_.wanted_action, std::nullopt);
    for (const Binding& binding : ui_.preferences.bindings.all()) {
        const Action* action = std::get_if<Action>(&binding.target);
        if (action == nullptr || !(binding.was_pressed(devices) || *action == clicked)) continue;
        try {
            handle_action(*action, session);
        } catch (const Error& error) {
            ui_.notices.warn(error.what());
        }
    }

    ui_.commands.read(game_.paused() || ui_.hud.shown_menu() ? Devices{} : devices, ui_.preferences, seconds);
    const int due = game_.paused() ? 0 : ui_.clock.advance(seconds);
    const Clock::time_point start = Clock::now();
    int done = 0;
    // A simulation that cannot keep up slows down, so that the window stays responsive.
    for (; done < due && seconds_since(start) < TickClock::longest_frame / 4; ++done) {
        const Command command = ui_.commands.next();
        session.tick(command);
        soundscape_.hear_tick(session.sandbox().world());
        const Command& obeyed = session.sandbox().player().command();
        if (obeyed.yaw != command.yaw || obeyed.pitch != command.pitch) ui_.commands.look(obeyed.yaw, obeyed.pitch);
        if (command.keys.has(Key::respawn) && session.playback() == nullptr)
            ui_.commands.look(session.sandbox().player().home_yaw(), 0);
    }
    const Playback* playback = session.playback();
    if (playback != nullptr && playback->tick() == playback->length()) ui_.clock.set_paused(true);
    if (done > 0) average_in(ui_.tick_cost_seconds, seconds_since(start) / done);
}

void App::handle_action(Action action, Session& session) {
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
    case Action::quit: return; // Handled in run(), so that it also works during a load.
    }
}

void App::show_panels(bool shown) {
    ui_.shows_panels = shown;
    window_.capture_mouse(!shown);
}

void App::drop_player(const Session& session) {
    if (!ui_.aim) throw Error("aim at a floor to start there");
    // The lower sphere touches the aimed point, so the body starts on this side of a wall too.
    const double radius = session.sandbox().player().settings().mover.radius;
    const DVec3 feet = ui_.aim->point + (ui_.aim->normal - upward(1)) * radius;
    levels_.restart_at(feet);
    ui_.notices.say(fmt::format("starting at {:.2f} {:.2f} {:.2f}", feet.x, feet.y, feet.z));
}

void App::save_screenshot() {
    const std::filesystem::path path = new_file(".png");
    write_png(path, renderer_.read_picture());
    ui_.notices.say("saved " + path.string());
}

void App::draw(double seconds) {
    const PictureSize window = window_.size();
    if (window.width == 0 || window.height == 0) return;
    if (ui_.quality != renderer_.quality()) renderer_.set_quality(ui_.quality);
    const auto scaled = [&](int pixels) { return static_cast<int>(std::ceil(pixels * ui_.preferences.resolution)); };

    const Session* session = levels_.session();
    Frame frame = session != nullptr ? viewer_.frame_for(*session, ui_, window, seconds) : Frame{};
    add_hud_lines(frame, ui_.hud);
    if (session != nullptr) ui_.aim = aim_of(session->sandbox().player(), frame.view);
    if (session != nullptr) soundscape_.hear_frame(session->sandbox().world(), frame.view.eye, frame.view.rotation);
    if (session != nullptr && caption_) ui_.caption = valid_utf8(caption_(session->sandbox()));
    for (const std::string& warning : soundscape_.take_warnings()) ui_.notices.warn(warning);
    // While the first level loads there is only sky to show, and a software renderer would slow the load to draw it.
    constexpr PictureSize backdrop{64, 36};
    ui_.stats =
        renderer_.draw(frame, session != nullptr ? PictureSize{scaled(window.width), scaled(window.height)} : backdrop);
    renderer_.present(window);
    overlay_.draw(ui_, levels_, frame.view);

    for (const std::string& error : renderer_.take_errors()) ui_.notices.warn("OpenGL: " + error);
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
