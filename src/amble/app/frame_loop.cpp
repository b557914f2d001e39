#include "amble/app/frame_loop.hpp"

#include <algorithm>

#include "amble/app/levels/shown_findings.hpp"
#include "amble/render/world_frame.hpp"
#include "amble/support/error.hpp"

namespace amble {
namespace {
double seconds_since(std::chrono::steady_clock::time_point start) {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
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

Bindings bindings_for(const AppOptions& options, bool in_page) {
    Bindings bindings(options.sandbox.inputs, options.sandbox_keys, options.kept_keys);
    if (!in_page) return bindings;
    for (const Action action : {Action::reload, Action::save_level, Action::quit}) bindings.switch_off(action);
    // Crouching forward with Ctrl and W would close the tab.
    bindings.forget(control_named("left-ctrl"));
    return bindings;
}
} // namespace

FrameLoop::FrameLoop(const AppOptions& options, const std::optional<PageOptions>& page)
    : FrameLoop(options, page, findings_to_show(options)) {}

FrameLoop::FrameLoop(const AppOptions& options, const std::optional<PageOptions>& page, std::vector<Finding> findings)
    : preferences_(ui_.notices, preferences_path_for(options), bindings_for(options, page.has_value())),
      levels_(with_preferred_fov(at_first_finding(options, findings), preferences_.saved()), ui_.notices,
              std::bind_front(&Renderer::prepare, &renderer_),
              page ? LevelSwitch::Advice::none : LevelSwitch::Advice::all),
      window_(options.size), renderer_({.quality = options.quality ? options.quality : preferences_.saved().quality,
                                        .stored_light = page ? page->stored_light : nullptr}),
      game_(options, ui_, levels_), to_record_(options.record), overwrite_(options.overwrite), audit_(options.audit),
      title_(options.title), caption_(options.caption), on_written_(page ? page->on_written : nullptr),
      pixel_share_(page ? page->pixel_share : 1) {
    overlay_.load_hud_font(options.font);
    ui_.commands = CommandBuilder(options.sandbox.inputs);
    ui_.shows_debug_box = options.debug_box;
    ui_.shows_sandbox_tabs = options.sandbox_keys;
    ui_.accepts_drops = options.sandbox_keys && !page;
    ui_.findings = std::move(findings);
    ui_.preferences = preferences_.saved();
    ui_.quality = renderer_.quality();
    if (page && !options.quality && !ui_.preferences.quality) ui_.quality = std::min(ui_.quality, page->best_quality);
}

bool FrameLoop::run_frame() {
    const double seconds = seconds_since(frame_start_);
    frame_start_ = Clock::now();
    average_in(ui_.frame_seconds, seconds);
    ui_.notices.age(seconds);

    const Devices devices = overlay_.take_input(window_.poll(), ui_);
    if (ui_.preferences.bindings.of(Action::quit).was_pressed(devices)) quitting_ = true;
    if (Session* session = levels_.session()) play(*session, devices, seconds);
    follow_levels(seconds);
    run_game(devices, seconds);
    draw(seconds);
    window_.show();
    report_finished_recording();
    if (!ui_.shows_panels) preferences_.save(ui_.preferences);
    return !quitting_ && !game_.quitting() && !window_.should_close();
}

void FrameLoop::finish() {
    preferences_.save(ui_.preferences);
    if (Session* session = levels_.session()) session->stop_recording(ui_.notices);
    report_finished_recording();
}

// Opening another level ends a recording too, so this looks at the outcome and not at the key.
void FrameLoop::report_finished_recording() {
    const Recorder* recorder = levels_.session() != nullptr ? levels_.session()->recorder() : nullptr;
    const std::filesystem::path before = std::exchange(recording_, recorder != nullptr ? recorder->path() : "");
    if (on_written_ && !before.empty() && before != recording_) on_written_(before);
}

void FrameLoop::run_game(const Devices& devices, double seconds) {
    const bool had_menu = ui_.hud.shown_menu().has_value();
    const bool had_panels = ui_.shows_panels;
    game_.run_frame(devices, seconds);
    if (ui_.hud.shown_menu() || (ui_.shows_panels && !had_panels))
        window_.capture_mouse(false);
    else if (had_menu && !ui_.shows_panels)
        window_.capture_mouse(!game_.watching());
}

void FrameLoop::follow_levels(double seconds) {
    if (const auto dropped = window_.take_dropped_file(); dropped && ui_.accepts_drops) {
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

void FrameLoop::play(Session& session, const Devices& devices, double seconds) {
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

void FrameLoop::draw(double seconds) {
    const PictureSize window = window_.size();
    if (window.width == 0 || window.height == 0) return;
    if (ui_.quality != renderer_.quality()) renderer_.set_quality(ui_.quality);
    ui_.quality = renderer_.quality();
    const auto scaled = [&](int pixels) {
        return static_cast<int>(std::ceil(pixels * pixel_share_ * ui_.preferences.resolution));
    };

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

} // namespace amble
