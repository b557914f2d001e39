#include "amble/app/levels/level_switch.hpp"

#include <chrono>
#include <utility>

#include "amble/render/world_frame.hpp"
#include "amble/replay/saved_game.hpp"
#include "amble/support/error.hpp"

namespace amble {
namespace {
constexpr double reading_share = 0.8; // Of the progress bar; sending meshes to the GPU is the rest.
} // namespace

LevelSwitch::LevelSwitch(AppOptions options, Notices& notices, Prepare prepare, Advice advice)
    : options_(std::move(options)), notices_(notices), prepare_(std::move(prepare)), advice_(advice) {
    watch_.watch({&options_.level, 1});
    start({.level = options_.level,
           .options = options_.sandbox,
           .play = options_.play,
           .saved_game = options_.play.empty() ? options_.saved_game : ""});
}

SandboxOptions LevelSwitch::options_for_another_level() const {
    SandboxOptions options = options_.sandbox;
    options.spawn.reset();
    std::erase_if(options.settings, [](const SettingValue& value) {
        return value.setting == Setting::scale || value.setting == Setting::up;
    });
    return options;
}

void LevelSwitch::open(const std::filesystem::path& file) {
    const SandboxOptions options = options_for_another_level();
    wanted_ = lower_case(file.extension().string()) == ".walk" ? Request{{}, options, file} : Request{file, options};
}

void LevelSwitch::change(LevelChange change) {
    SandboxOptions options = options_for_another_level();
    options.spawn = change.spawn;
    if (!change.scene.empty()) options.scene = std::move(change.scene);
    wanted_ = {.level = std::move(change.level),
               .options = std::move(options),
               .carry = std::move(change.carry),
               .is_from_game = true};
}

void LevelSwitch::load_saved(const std::filesystem::path& file) {
    if (file.empty()) throw Error("the saved game to load has no name");
    wanted_ = {.options = options_.sandbox,
               .loaded = session_ ? session_->sandbox().level() : nullptr,
               .saved_game = file,
               .is_from_game = true};
}

bool LevelSwitch::changing() const {
    return (wanted_ && wanted_->is_from_game) || (request_.is_from_game && (loading_ || arrived_));
}

void LevelSwitch::watch_here(const std::filesystem::path& walk) {
    if (session_) wanted_ = {.options = options_.sandbox, .play = walk, .loaded = session_->sandbox().level()};
}

void LevelSwitch::reload() {
    if (!session_ || !session_->sandbox().level() || wanted_) return;
    if (progress() && !request_.is_reload) return; // It would undo the opening of another level.
    const Playback* playback = session_->playback();
    wanted_ = {session_->sandbox().level()->path(),
               playback != nullptr ? playback->sandbox().options() : session_->options_now(),
               playback != nullptr ? playback->walk().path : "", true};
}

void LevelSwitch::reopen_with(const SettingValue& remedy) {
    if (!session_ || !session_->sandbox().level()) return;
    SandboxOptions options = session_->options_now();
    options.spawn.reset();
    options.settings.push_back(remedy);
    wanted_ = {session_->sandbox().level()->path(), std::move(options)};
}

void LevelSwitch::restart_at(const DVec3& feet) {
    if (!session_) return;
    SandboxOptions options = session_->options_now();
    options.spawn = feet;
    const auto keep_facing = [](const Sandbox& from, Sandbox& to) {
        const float yaw = from.player().command().yaw;
        to.player().look(yaw, 0);
        to.player().set_home(to.start().feet, yaw);
    };
    wanted_ = {.options = std::move(options), .loaded = session_->sandbox().level(), .carry = keep_facing};
}

LevelSwitch::Update LevelSwitch::update(double seconds) {
    if (loading_ && loading_->finished()) collect();
    if (arrived_) return prepare_some() ? swap_in() : Update::unchanged;
    if (loading_) return Update::unchanged;

    since_watch_ += seconds;
    if (since_watch_ >= watch_interval) {
        since_watch_ = 0;
        if (watch_.poll()) reload();
    }
    if (wanted_) start(*std::exchange(wanted_, std::nullopt));
    return Update::unchanged;
}

std::optional<LoadProgress> LevelSwitch::progress() const {
    std::string name;
    for (const std::filesystem::path* file : {&request_.level, &request_.saved_game, &request_.play})
        if (!file->empty()) name = file->filename().string() + ": ";
    if (loading_) {
        const LoadProgress progress = loading_->progress();
        return LoadProgress{name + progress.stage, reading_share * progress.done};
    }
    if (!arrived_) return std::nullopt;
    const double sent = static_cast<double>(prepared_) / static_cast<double>(primitives_.size() + 1);
    return LoadProgress{name + "preparing to draw", std::lerp(reading_share, 1.0, sent)};
}

void LevelSwitch::start(Request request) {
    request_ = std::move(request);
    loading_.emplace([request = request_, loader = options_.load_level](const Loading::Report& report) {
        return load(request, loader, report);
    });
}

std::unique_ptr<Session> LevelSwitch::resume(const Request& request, const LevelLoader& loader,
                                             const Loading::Report& report) {
    const LevelLoader reusing = [&](const std::filesystem::path& path, LevelOptions options) {
        std::error_code unreachable;
        if (request.loaded && std::filesystem::equivalent(path, request.loaded->path(), unreachable)) {
            const LevelOptions as_loaded = level_options(all_settings(request.loaded->settings()));
            if (as_loaded.scale == options.scale && as_loaded.up == options.up) return request.loaded;
        }
        options.progress = report;
        return loader(path, options);
    };
    return std::make_unique<Session>(load_game(request.saved_game, request.options, loader ? reusing : nullptr));
}

std::unique_ptr<Session> LevelSwitch::load(Request request, const LevelLoader& loader, const Loading::Report& report) {
    if (!request.saved_game.empty()) return resume(request, loader, report);
    std::optional<Walk> walk;
    if (!request.play.empty()) {
        walk = read_walk(request.play, request.options.inputs);
        const bool is_built_in_code = walk->level.empty() && request.options.set_up;
        if (request.level.empty() && !request.loaded && !is_built_in_code) request.level = find_level(*walk);
    }
    LevelOptions options = walk ? level_options(*walk, request.options) : level_options(request.options.settings);
    options.progress = report;
    std::shared_ptr<const Level> level = request.loaded;
    if (!level && !request.level.empty()) {
        if (!loader) throw Error(request.level, "cannot be opened, since AppOptions::load_level is not set");
        level = loader(request.level, options);
    }
    report(walk ? "running the walk" : "placing the player", 1);
    auto session = walk
                       ? std::make_unique<Session>(std::make_unique<Playback>(std::move(*walk), level, request.options))
                       : std::make_unique<Session>(std::make_unique<Sandbox>(level, request.options));
    if (level != request.loaded) session->summary = level->summary();
    return session;
}

void LevelSwitch::collect() {
    try {
        arrived_ = loading_->take();
        const World& world = arrived_->sandbox().world();
        scene_ = {.lights = frame_of(world, {}).lights, .blockout = is_blockout(world)};
        for (const auto& mesh : meshes_in(world)) {
            for (std::size_t i = 0; i < mesh->primitives.size(); ++i) primitives_.emplace_back(mesh, i);
        }
    } catch (const std::exception& failure) {
        if (!session_) throw;
        const auto* with_sources = dynamic_cast<const LoadError*>(&failure);
        if (with_sources != nullptr && request_.is_reload) watch_sources(*with_sources->sources);
        error_ = valid_utf8(failure.what());
        print_remark("amble: " + error_);
    }
    loading_.reset();
}

bool LevelSwitch::prepare_some() {
    constexpr std::chrono::milliseconds budget{40}; // Per frame. With less, drawing the old level would slow the load.
    const auto deadline = std::chrono::steady_clock::now() + budget;
    for (; prepared_ < primitives_.size(); ++prepared_) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        prepare_(primitives_[prepared_].first, primitives_[prepared_].second, scene_);
    }
    primitives_.clear();
    prepared_ = 0;
    return true;
}

LevelSwitch::Update LevelSwitch::swap_in() {
    if (session_) session_->stop_recording(notices_);
    if (request_.is_reload) arrived_->continue_from(*session_);
    if (request_.carry && session_) request_.carry(session_->sandbox(), arrived_->sandbox());
    session_ = std::move(arrived_);
    error_.clear();
    watch_sources({});
    if (session_->sandbox().level() && session_->sandbox().level() != request_.loaded) report_level();
    if (!request_.saved_game.empty()) notices_.say("loaded " + request_.saved_game.filename().string());
    if (!request_.play.empty() && !request_.is_reload) notices_.say("playing " + request_.play.string());
    return request_.is_reload ? Update::reloaded : Update::opened;
}

void LevelSwitch::report_level() {
    if (advice_ == Advice::none) return;
    const Level& level = *session_->sandbox().level();
    for (const std::string& warning : level.warnings()) notices_.warn(warning);
    if (const std::optional<std::string> idle = session_->sandbox().idle_warning()) notices_.warn(*idle);
    // A reload brings back no hint that was dismissed.
    if (!request_.is_reload || !hints_.empty()) hints_ = session_->summary.hints;
    if (request_.is_reload) return notices_.say("reloaded " + level.path().string());
    for (const std::string& advice : session_->summary.advice) notices_.warn(advice);
    if (session_->sandbox().start().reason == Start::Reason::no_floor) {
        notices_.warn("found nowhere to stand; fly, or try --spawn, --scale or --up");
    }
}

void LevelSwitch::watch_sources(std::span<const std::filesystem::path> also) {
    std::vector<std::filesystem::path> files(also.begin(), also.end());
    if (const auto& level = session_->sandbox().level())
        files.insert(files.end(), level->sources().begin(), level->sources().end());
    if (const Playback* playback = session_->playback()) files.push_back(playback->walk().path);
    watch_.watch(files);
}
} // namespace amble
