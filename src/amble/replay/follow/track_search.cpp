#include "amble/replay/follow/track_search.hpp"

#include <algorithm>
#include <list>
#include <queue>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "amble/physics/mover/move_context.hpp"
#include "amble/replay/format/statement_text.hpp"
#include "amble/replay/run/blame.hpp"
#include "amble/support/error.hpp"
#include "amble/support/text.hpp"
#include "amble/world/object_path.hpp"
#include "amble/world/play/ladder.hpp"
#include "amble/world/systems.hpp"

// A best-first search with backtracking. Each try runs the Tracker until it fails, and leaves forks behind it. The next
// try starts with another Tactic from the most promising fork. Promise is measured in metres along the path.
namespace amble::detail {
namespace {
using Pace = Tactic::Pace;

constexpr std::size_t fork_ticks = 3;
constexpr std::size_t snapshot_ticks = 120;
constexpr std::size_t most_snapshots = 48;
constexpr std::size_t wait_ticks = 20;
constexpr int most_waits = 90;             // In a row: half a minute.
constexpr double farthest_back = 16;       // Metres.
constexpr double real_progress = 0.25;     // Metres beyond the best try that renew the budget.
constexpr double cost_of_a_miss = 4;       // Metres, for each Tactic in a row that made no progress.
constexpr std::int64_t budget = 250'000;   // Ticks of a quiet World.
constexpr std::size_t bodies_per_tick = 8; // So many awake bodies cost as much as such a tick.
constexpr std::size_t dearest_tick = 20;

struct Alternative {
    Tactic tactic;
    double cost; ///< In metres, so that the likelier are tried first.
    bool in_the_air = false;
};

constexpr std::array alternatives{
    Alternative{{.pace = Pace::wait}, 0.6},
    Alternative{{.jump = true}, 0},
    Alternative{{.pace = Pace::crouch}, 0.1, true},
    Alternative{{.no_jump = true}, 0.2},
    Alternative{{.pace = Pace::sprint, .jump = true}, 0.3},
    Alternative{{.pace = Pace::sprint}, 0.4, true},
    Alternative{{.side = 0.5}, 0.4},
    Alternative{{.side = -0.5}, 0.4},
    Alternative{{.side = 0.94}, 0.5},
    Alternative{{.side = -0.94}, 0.5},
    Alternative{{.use = true}, 0.8},
};

class TrackSearch {
public:
    TrackSearch(const Track& track, double tolerance, Sandbox& sandbox)
        : track_(track), tolerance_(tolerance), sandbox_(sandbox), progress_(track.points.size()) {
        sandbox.world().each<Ladder>([&](const Ladder& ladder) { ladders_.push_back(&ladder); });
        constexpr double for_time = 0.004; // Metres for a tick, so that standing through a pause is progress too.
        for (std::size_t i = 1; i < progress_.size(); ++i)
            progress_[i] = progress_[i - 1] + for_time +
                           (track.goes_on(i - 1) ? distance(track.points[i - 1].feet, track.points[i].feet) : 0);
    }

    TrackPlan run(std::span<const SettingValue> changes) {
        const Tracker first(track_, tolerance_, sandbox_, ladders_);
        const DVec3& start = track_.points.front().feet;
        if (const double away = distance(first.position(), start); away > tolerance_)
            return {.failure = Failure{.message = fmt::format("the path begins at {}, {:.2f} m from the player",
                                                              point_text(start), away),
                                       .goal = DBounds{start, start}.grown(tolerance_)}};
        const std::shared_ptr<const Snapshot> before = sandbox_.world().snapshot();
        std::vector<TrackStep> steps;
        for (const SettingValue& change : changes)
            play(steps.emplace_back(Command{.yaw = sandbox_.player().command().yaw, .change = change}));
        origin_ = changes.empty() ? before : sandbox_.world().snapshot();
        forks_.push_back({.tracker = first, .steps = std::move(steps), .supported = true});
        offer(0, 0);
        bool arrived = try_from(0, first, 0);
        while (!arrived && !queue_.empty() && spent_ < budget && queue_.top().promise > record() - farthest_back) {
            const Choice choice = queue_.top();
            queue_.pop();
            arrived = try_choice(choice);
        }
        TrackPlan plan{steps_to(best_)};
        if (!arrived) plan.failure = failure();
        sandbox_.world().restore(*before);
        return plan;
    }

private:
    struct Fork {
        Tracker tracker;
        std::size_t parent = 0;
        std::vector<TrackStep> steps; ///< From the parent.
        bool supported = false;       ///< Whether the player could jump or stand there.
        int uses = 0;                 ///< Presses of `use` that the search has added on the way.
        int waits = 0;                ///< In a row, just before it.
    };

    struct Choice {
        double promise;
        std::size_t fork;
        std::size_t alternative;
        int misses;

        auto operator<=>(const Choice&) const = default;
    };

    [[nodiscard]] double record() const { return progress_[forks_[best_].tracker.point()]; }

    void offer(std::size_t index, int misses) {
        const Fork& fork = forks_[index];
        const double promise = progress_[fork.tracker.point()] - misses * cost_of_a_miss;
        for (std::size_t i = 0; i < alternatives.size(); ++i) {
            const Alternative& alternative = alternatives[i];
            // A wait is long, and its exact place matters little.
            if (alternative.tactic.pace == Pace::wait && index % 4 != 0) continue;
            if (fork.supported || alternative.in_the_air) queue_.push({promise - alternative.cost, index, i, misses});
        }
    }

    void play(const TrackStep& step) {
        step.prepare(sandbox_);
        sandbox_.step(step.command);
        const std::size_t awake = physics_of(sandbox_.world()).simulation().awake_count();
        spent_ += static_cast<std::int64_t>(std::min(1 + awake / bodies_per_tick, dearest_tick));
    }

    void keep_snapshot(std::size_t index) {
        snapshots_.emplace_front(index, sandbox_.world().snapshot());
        if (snapshots_.size() > most_snapshots) snapshots_.pop_back();
    }

    // Restores the nearest snapshot on the way to that fork, and plays on from there.
    void return_to(std::size_t index) {
        std::vector<std::size_t> way;
        auto kept = snapshots_.end();
        for (std::size_t at = index; at != 0; at = forks_[at].parent) {
            kept = std::ranges::find(snapshots_, at, &KeptSnapshot::first);
            if (kept != snapshots_.end()) break;
            way.push_back(at);
        }
        sandbox_.world().restore(kept != snapshots_.end() ? *kept->second : *origin_);
        if (kept != snapshots_.end()) snapshots_.splice(snapshots_.begin(), snapshots_, kept);
        std::ranges::reverse(way);
        for (const std::size_t at : way)
            for (const TrackStep& step : forks_[at].steps) play(step);
        if (!way.empty()) keep_snapshot(index);
    }

    std::size_t add_fork(std::size_t parent, const Tracker& tracker, std::vector<TrackStep>& steps, int uses) {
        const Character& player = sandbox_.player();
        const bool supported = player.mover().grounded() || player.mover().state().ledge_grace > 0 ||
                               player.climbing() || player.swimming();
        forks_.push_back({tracker, parent, std::exchange(steps, {}), supported, uses});
        return forks_.size() - 1;
    }

    // Whether no fork has been left in much the same state.
    bool is_new(const Tracker& tracker, int uses) {
        const Mover& mover = sandbox_.player().mover();
        const DVec3 place = glm::round(mover.feet() / std::min(0.1, tolerance_ / 2));
        const DVec3 pace = glm::round(mover.velocity() / 1.5);
        return seen_
            .insert({std::round(progress_[tracker.point()] / 0.2), place.x, place.y, place.z, pace.x, pace.y, pace.z,
                     mover.height(), static_cast<double>(std::min(uses, 2))})
            .second;
    }

    bool try_choice(const Choice& choice) {
        return_to(choice.fork);
        Tracker tracker = forks_[choice.fork].tracker;
        Tactic tactic = alternatives[choice.alternative].tactic;
        if (tactic.pace == Pace::wait) return try_waiting(choice, tracker);
        // A jump ends the run-up or the swerve that led to it.
        if (tactic.jump && tactic.pace == Pace::path) tactic.pace = tracker.tactic().pace;
        if (tactic.jump) tactic.side = tracker.tactic().side;
        tactic.no_jump = tactic.no_jump || tactic.jump;
        constexpr std::size_t beyond = 10; // Ticks past the best try.
        tracker.adopt(tactic, forks_[best_].tracker.point() + beyond);
        return try_from(choice.fork, tracker, choice.misses + 1);
    }

    // Stands for a moment and goes on. Standing for longer becomes another choice.
    bool try_waiting(const Choice& choice, Tracker tracker) {
        tracker.adopt({.pace = Pace::wait}, 0);
        std::vector<TrackStep> steps;
        while (steps.size() < wait_ticks) {
            play(steps.emplace_back(tracker.next_step()));
            if (tracker.after_step() == Tracker::Outcome::strayed) return false;
        }
        tracker.adopt({}, 0);
        const std::size_t index = add_fork(choice.fork, tracker, steps, forks_[choice.fork].uses);
        forks_[index].waits = forks_[choice.fork].waits + 1;
        constexpr double cost_of_a_wait = 0.03;
        if (forks_[index].waits < most_waits) {
            queue_.push({choice.promise - cost_of_a_wait, index, choice.alternative, choice.misses});
            keep_snapshot(index);
        }
        return try_from(index, tracker, choice.misses + 1);
    }

    // Returns false if there is no room where a teleport leads.
    bool try_to_play(const TrackStep& step) {
        try {
            play(step);
            return true;
        } catch (const Error&) {
            if (!step.teleport) throw;
            return false;
        }
    }

    // Offers the forks from `first` on, unless they are too far behind what was reached.
    void offer_forks(std::size_t first, double reached, int misses) {
        for (std::size_t i = first; i < forks_.size(); ++i)
            if (progress_[forks_[i].tracker.point()] > reached - farthest_back) offer(i, misses);
    }

    // The World must be at that fork. Returns whether the try arrived.
    bool try_from(std::size_t from, Tracker tracker, int misses) {
        const std::size_t first_new = forks_.size();
        const int uses = forks_[from].uses + (tracker.tactic().use ? 1 : 0);
        std::vector<TrackStep> steps;
        std::optional<std::string> blocker;
        const GameObject* named = nullptr; // A path is slow to find, so it is kept while the blocker is the same.
        std::size_t blocked_at = 0;
        Tracker::Outcome outcome = Tracker::Outcome::under_way;
        for (std::size_t tick = 1; outcome == Tracker::Outcome::under_way; ++tick) {
            const TrackStep step = tracker.next_step();
            if (!try_to_play(step)) {
                outcome = Tracker::Outcome::strayed;
                break;
            }
            steps.push_back(step);
            outcome = tracker.after_step();
            const DVec3 off = tracker.position() - track_.points[tracker.point()].feet;
            if (const GameObject* object = blocker_of(sandbox_, off)) {
                if (std::exchange(named, object) != object) blocker = object_path(*object);
                blocked_at = tracker.point();
            }
            if (outcome != Tracker::Outcome::under_way) break;
            if (tick % snapshot_ticks == 0 || (tick % fork_ticks == 0 && is_new(tracker, uses)))
                from = add_fork(from, tracker, steps, uses);
            if (tick % snapshot_ticks == 0) keep_snapshot(from);
        }

        const double reached = progress_[tracker.point()];
        const bool progressed = best_ == 0 || reached > renewed_at_ + real_progress;
        offer_forks(first_new, reached, progressed ? 0 : misses);
        if (progressed) {
            if (reached > renewed_at_ + 2 * tolerance_ + 1) blocker_.reset();
            spent_ = 0;
            renewed_at_ = reached;
        }
        if (!blocker_ && blocker && progress_[blocked_at] > renewed_at_ - 2 * tolerance_) blocker_ = blocker;
        if (best_ == 0 || reached > record() || outcome == Tracker::Outcome::arrived) {
            best_ = add_fork(from, tracker, steps, uses);
            end_ = tracker.position();
        }
        return outcome == Tracker::Outcome::arrived;
    }

    [[nodiscard]] bool is_teleport(std::size_t point) const { return track_.points[point].after_teleport; }

    [[nodiscard]] std::vector<TrackStep> steps_to(std::size_t index) const {
        std::vector<TrackStep> steps;
        for (; index != 0; index = forks_[index].parent)
            steps.insert(steps.end(), forks_[index].steps.rbegin(), forks_[index].steps.rend());
        steps.insert(steps.end(), forks_[0].steps.rbegin(), forks_[0].steps.rend());
        std::ranges::reverse(steps);
        return steps;
    }

    // A long straight leg may cut a corner that the player went round.
    [[nodiscard]] std::string sampling_note(std::size_t point) const {
        const auto leg =
            std::ranges::equal_range(track_.points, track_.points[point].source, {}, &Track::TrackPoint::source);
        const double metres = distance(leg.front().feet, leg.back().feet);
        if (track_.recorded() || metres < 2 * tolerance_) return {};
        return fmt::format("\nthe rows there are {:.1f} m apart, and the path between them is straight", metres);
    }

    [[nodiscard]] Failure failure() const {
        const std::size_t point = forks_[best_].tracker.point();
        const DVec3& place = track_.points[point].feet;
        const DVec3 off = end_ - place;
        Failure failure{.goal = DBounds{place, place}.grown(tolerance_)};
        std::string why;
        if (is_teleport(point)) {
            why = "there is no room where the teleport leads";
        } else if (!track_.goes_on(point) && point + 1 < track_.points.size()) {
            why = "the recording's respawn or teleport to " + point_text(track_.points[point + 1].feet) +
                  " does not happen";
        } else if (blocker_) {
            why = failure.cause = "blocked by " + quote(*blocker_);
        } else if (std::abs(off.y) > length(horizontal(off))) {
            why = off.y < 0 ? "nothing holds the feet up as high as the path"
                            : "the path goes below what the feet stand on";
        } else {
            why = "the player cannot keep up with it";
        }
        const std::uint32_t source = track_.points[point].source;
        failure.message =
            fmt::format("cannot stay within {:g} m of the path beyond {} ({}): {}{}", tolerance_, point_text(place),
                        track_.recorded() ? fmt::format("tick {} of the recording", source)
                                          : fmt::format("{}:{}", track_.file, source),
                        why, sampling_note(point));
        return failure;
    }

    using KeptSnapshot = std::pair<std::size_t, std::shared_ptr<const Snapshot>>;

    const Track& track_;
    double tolerance_;
    Sandbox& sandbox_;
    std::vector<double> progress_; ///< By point.
    std::vector<const Ladder*> ladders_;
    std::shared_ptr<const Snapshot> origin_;
    std::list<KeptSnapshot> snapshots_; ///< By fork, with the last used first.
    std::vector<Fork> forks_;           ///< The first is the origin.
    std::priority_queue<Choice> queue_;
    std::set<std::array<double, 9>> seen_;
    std::size_t best_ = 0; ///< The fork at the end of the try that got farthest.
    DVec3 end_{0};
    std::optional<std::string> blocker_;
    double renewed_at_ = 0;
    std::int64_t spent_ = 0;
};
} // namespace

TrackPlan plan_track(const Track& track, double tolerance, Sandbox& sandbox, std::span<const SettingValue> changes) {
    // The tries are no part of the way that --verify checks.
    Trail*& trail = MoverAccess::context(sandbox.player().mover()).trail;
    Trail* const watched = std::exchange(trail, nullptr);
    TrackPlan plan = TrackSearch(track, tolerance, sandbox).run(changes);
    trail = watched;
    return plan;
}
} // namespace amble::detail
