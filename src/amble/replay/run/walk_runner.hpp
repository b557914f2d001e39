#pragma once
#include <utility>

#include "amble/replay/check.hpp"
#include "amble/replay/follow/track_search.hpp"
#include "amble/replay/run/conditions.hpp"
#include "amble/replay/run/journey.hpp"

namespace amble {
/// How to load the walk's level: by its `scale` and `up`, under those of `options`.
[[nodiscard]] LevelOptions level_options(const Walk& walk, const SandboxOptions& options);

/// A Sandbox as the walk begins: its settings under `options`', its first spawn, and its bodies settled if it began
/// mid-play. Throws an Error that names the walk file.
[[nodiscard]] std::unique_ptr<Sandbox> open_sandbox(const Walk& walk, std::shared_ptr<const Level> level,
                                                    SandboxOptions options);

/// Plays a walk's statements in a Sandbox from open_sandbox(), and decides its typed checks.
/// A copy keeps the place in the walk, to go with a snapshot of the World. Both arguments must outlive it.
class WalkRunner {
public:
    WalkRunner(const Walk& walk, Sandbox& sandbox, SearchCheck search_check = {});

    /// Has each `route` search for its way, even if that has been recorded.
    void search_routes_anew() { searches_routes_ = true; }

    /// Runs statements up to and including the next tick. Returns false at the end of the walk.
    bool step();

    /// Of the last tick.
    [[nodiscard]] Tick tick() const { return tick_; }
    [[nodiscard]] std::size_t line() const { return running_ != nullptr ? running_->line : 0; }
    /// Null before the first tick.
    [[nodiscard]] const Statement* statement() const { return running_; }
    [[nodiscard]] bool on_route() const { return running_ != nullptr && running_->verb == Statement::Verb::route; }
    [[nodiscard]] const Command& command() const { return given_; }
    /// "spawn" on the first tick after a `spawn`, "respawn" on a tick that ended in one, and otherwise empty.
    [[nodiscard]] std::string_view event() const { return event_; }

    [[nodiscard]] const std::vector<Failure>& failures() const { return failures_; }
    [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

private:
    bool reach_next_tick();
    void begin(const Statement& statement);
    bool steer_journey();
    void begin_following(const Statement& statement);
    void end_following();
    bool check(const Condition& condition);

    const Walk* walk_;
    Sandbox* sandbox_;
    const Statement* first_spawn_;
    std::size_t next_ = 0;
    const Statement* running_ = nullptr;
    bool under_way_ = false;
    bool searches_routes_ = false;
    std::optional<detail::Journey> journey_;
    std::shared_ptr<const detail::TrackPlan> plan_; ///< Of a `follow` that is under way.
    bool lost_the_path_ = false;                    ///< Whether the last `follow` failed.
    Tick ticks_left_ = 0;
    Tick tick_ = 0;
    Command command_;
    Command given_;
    std::vector<SettingValue> changes_; ///< One takes effect each tick.
    std::vector<const Condition*> always_;
    bool spawned_ = false;
    std::string_view event_;
    ObjectId objects_seen_ = 0;
    detail::History history_;
    std::vector<Failure> failures_;
    std::vector<std::string> warnings_;
};
} // namespace amble
