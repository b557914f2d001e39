#include "amble/replay/run/walk_runner.hpp"

#include <fmt/format.h>

#include "amble/replay/follow/telemetry.hpp"
#include "amble/replay/record/start.hpp"
#include "amble/support/error.hpp"
#include "amble/support/platform/files.hpp"

namespace amble {
namespace {
std::optional<DBounds> goal_of(const Condition& condition) {
    if (!condition.object.empty() || condition.negated) return std::nullopt;
    const auto& n = condition.numbers;
    DBounds goal;
    goal.add({n[0], n[1], n[2]});
    if (condition.kind == Condition::ConditionKind::at) return goal.grown(n[3]);
    goal.add({n[3], n[4], n[5]});
    return condition.kind == Condition::ConditionKind::inside ? std::optional(goal) : std::nullopt;
}
} // namespace

LevelOptions level_options(const Walk& walk, const SandboxOptions& options) {
    std::vector<SettingValue> settings = walk.settings;
    settings.insert(settings.end(), options.settings.begin(), options.settings.end());
    return level_options(settings);
}

std::unique_ptr<Sandbox> open_sandbox(const Walk& walk, std::shared_ptr<const Level> level, SandboxOptions options) {
    options.settings.insert(options.settings.begin(), walk.settings.begin(), walk.settings.end());
    if (walk.format >= 2) options.defaults = Defaults::format_2;
    if (!walk.scene.empty()) options.scene = walk.scene;
    options.model_defaults = Defaults::format_1;
    const Statement* spawn = options.spawn ? nullptr : walk.first_spawn();
    if (spawn != nullptr) options.spawn = spawn->numbers;
    try {
        return detail::settled_sandbox(std::move(level), options, walk.recording.settling);
    } catch (const Error& error) {
        throw spawn != nullptr ? Error(walk.path, spawn->line, error.what()) : Error(walk.path, error.what());
    }
}

WalkRunner::WalkRunner(const Walk& walk, Sandbox& sandbox, SearchCheck search_check)
    : walk_(&walk), sandbox_(&sandbox), first_spawn_(walk.first_spawn()) {
    history_.search_check = std::move(search_check);
    history_.find_names(walk, sandbox);
    objects_seen_ = sandbox.world().objects_made();
    try {
        for (const std::string& doubt : detail::resume_start(sandbox, walk.recording))
            warnings_.push_back(walk.path.string() + ": " + doubt);
    } catch (const std::exception& error) {
        throw Error(walk.path, fmt::format("cannot restore the recording's start: {}", error.what()));
    }
    command_.yaw = sandbox.player().command().yaw;
    command_.pitch = sandbox.player().command().pitch;
}

bool WalkRunner::step() {
    const Character& player = sandbox_->player();
    if ((ticks_left_ == 0 || journey_) && !reach_next_tick()) return false;
    if (!changes_.empty() && !plan_) {
        command_.change = changes_.front();
        changes_.erase(changes_.begin());
    }

    given_ = command_;
    if (on_route()) given_.stick_forward = given_.stick_right = 0;
    if (plan_) {
        const detail::TrackStep& planned = plan_->steps[plan_->steps.size() - ticks_left_];
        planned.prepare(*sandbox_);
        spawned_ = spawned_ || planned.teleport;
        given_ = planned.command;
        command_.yaw = given_.yaw;
        command_.pitch = given_.pitch;
    }
    const DVec3 before = player.mover().feet();
    const std::uint32_t respawns = player.respawns();
    sandbox_->step(given_);
    ++tick_;
    --ticks_left_;
    command_.keys = command_.keys.held();
    command_.named.clear_presses();
    command_.change.reset();
    if (player.settings().turn_view) {
        command_.yaw = player.command().yaw;
        command_.pitch = player.command().pitch;
    }

    const bool respawned = player.respawns() != respawns;
    event_ = respawned ? "respawn" : spawned_ ? "spawn" : "";
    spawned_ = false;
    history_.respawned = history_.respawned || respawned;
    history_.fell = history_.fell || (respawned && before.y < sandbox_->world().lowest());
    history_.last_move = respawned ? DVec3(0) : player.mover().feet() - before;
    if (!history_.named.empty()) {
        const World& world = sandbox_->world();
        if (std::exchange(objects_seen_, world.objects_made()) != world.objects_made())
            history_.find_names(*walk_, *sandbox_);
        history_.note_events(world);
    }
    // Each is reported once, at the first tick that breaks it.
    if (!always_.empty()) std::erase_if(always_, [&](const Condition* condition) { return !check(*condition); });
    return true;
}

bool WalkRunner::reach_next_tick() {
    for (;;) {
        if (under_way_) {
            if (journey_ ? steer_journey() : ticks_left_ > 0) return true;
            if (plan_) end_following();
            under_way_ = false;
            ticks_left_ = 0;
            always_.clear();
        }
        if (next_ == walk_->statements.size()) return false;
        const Statement& statement = walk_->statements[next_++];
        if (statement.file) static_cast<void>(find_path_file(*walk_, statement)); // Its Error names the line itself.
        try {
            begin(statement);
        } catch (const Error& error) {
            throw Error(walk_->path, statement.line, error.what());
        }
    }
}

void WalkRunner::begin(const Statement& statement) {
    const Vec3 values = statement.numbers;
    switch (statement.verb) {
    case Statement::Verb::spawn:
        // open_sandbox() has already applied the first, unless a flag or a start mid-play overrides it.
        if (&statement != first_spawn_) sandbox_->player().spawn(statement.numbers);
        spawned_ = true;
        history_.last_move = DVec3(0);
        break;
    case Statement::Verb::look:
        command_.yaw = values.x;
        command_.pitch = values.y;
        // A look straight after a spawn is the facing of that spawn.
        if (next_ > 1 && walk_->statements[next_ - 2].verb == Statement::Verb::spawn)
            sandbox_->player().set_home(sandbox_->player().home(), values.x);
        break;
    case Statement::Verb::launch: sandbox_->player().launch(statement.numbers); break;
    case Statement::Verb::stick:
        command_.stick_forward = values.x;
        command_.stick_right = values.y;
        break;
    case Statement::Verb::axis: sandbox_->options().inputs.set_axis(command_.named, statement.axis, values.x); break;
    case Statement::Verb::change: changes_.push_back(statement.change); break;
    case Statement::Verb::hold:
    case Statement::Verb::go_to:
    case Statement::Verb::route:
        running_ = &statement;
        under_way_ = true;
        ticks_left_ = statement.ticks;
        command_.keys = statement.keys;
        if (statement.verb != Statement::Verb::hold) journey_.emplace(statement, *sandbox_, searches_routes_);
        command_.named.set_actions(statement.actions);
        break;
    case Statement::Verb::follow: begin_following(statement); break;
    case Statement::Verb::expect: check(walk_->conditions[statement.condition]); break;
    case Statement::Verb::always: always_.push_back(&walk_->conditions[statement.condition]); break;
    }
}

// Returns whether it has another tick to run.
bool WalkRunner::steer_journey() {
    if (journey_->steer(*sandbox_, command_)) return true;
    if (journey_->failure()) failures_.emplace_back(*journey_->failure()).tick = tick_;
    journey_.reset();
    return false;
}

void WalkRunner::begin_following(const Statement& statement) {
    Character& player = sandbox_->player();
    std::shared_ptr<const detail::Track> track = statement.track;
    if (!track) {
        const std::filesystem::path path = find_path_file(*walk_, statement);
        detail::PathTable table = detail::parse_path_table(read_file(path, detail::PathTable::most_bytes), path);
        track = std::make_shared<const detail::Track>(
            detail::track_of(std::move(table), path, *statement.file, player.settings(), warnings_));
    }
    const double tolerance = statement.numbers.x;
    const DVec3& first = track->points.front().feet;
    const bool starts_there = tick_ == 0 && walk_->begins_on_a_path() && !sandbox_->options().spawn;
    if (starts_there) player.spawn(first);
    // After a failure a recording is rejoined, so that one run finds a fault between each pair of checks.
    if (track->recorded() && lost_the_path_) player.teleport(first);
    if (track->recorded() && tick_ == 0) player.move_clear(); // An edit may have raised the floor under a start.
    spawned_ = spawned_ || starts_there;

    plan_ = std::make_shared<const detail::TrackPlan>(detail::plan_track(*track, tolerance, *sandbox_, changes_));
    changes_.clear();
    running_ = &statement;
    under_way_ = true;
    ticks_left_ = std::ssize(plan_->steps);
}

void WalkRunner::end_following() {
    lost_the_path_ = plan_->failure.has_value();
    if (plan_->failure) {
        Failure& failure = failures_.emplace_back(*plan_->failure);
        failure.line = running_->line;
        failure.tick = tick_;
    }
    plan_.reset();
}

bool WalkRunner::check(const Condition& condition) {
    const std::optional<std::string> why = detail::why_not(condition, *sandbox_, history_);
    if (!why) return true;
    failures_.push_back({.line = condition.line,
                         .tick = tick_,
                         .message = fmt::format("'{}' failed: {}", condition.text, *why),
                         .goal = goal_of(condition)});
    return false;
}
} // namespace amble
