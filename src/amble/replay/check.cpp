#include "amble/replay/check.hpp"

#include <algorithm>
#include <chrono>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "amble/replay/follow/followed_walk.hpp"
#include "amble/replay/format/statement_text.hpp"
#include "amble/replay/outputs.hpp"
#include "amble/replay/record/rewriter.hpp"
#include "amble/replay/report/figures.hpp"
#include "amble/replay/run/comparison.hpp"
#include "amble/replay/run/crossing.hpp"
#include "amble/replay/run/penetration.hpp"
#include "amble/replay/run/trace.hpp"
#include "amble/replay/run/walk_check.hpp"
#include "amble/replay/run/walk_runner.hpp"
#include "amble/support/error.hpp"
#include "amble/support/text.hpp"
#include "amble/world/object_path.hpp"

namespace amble {
namespace {
// Consecutive ticks with a fault are one failure.
void verify_tick(const WalkRunner& runner, const Sandbox& sandbox, detail::CrossingCheck& crossing,
                 std::vector<Failure>& failures) {
    const auto owner_of = [&](std::uint32_t collider) {
        const GameObject* object = sandbox.world().object_of({collider});
        return quote(object != nullptr ? object_path(*object) : "?");
    };
    std::string fault;
    if (const std::optional<ColliderId> crossed = crossing.after_tick())
        fault = "the body went through " + owner_of(static_cast<std::uint32_t>(*crossed));
    else if (const std::optional<Penetration> penetration = penetration_of(sandbox.player()))
        fault = fmt::format("the body is {:.3f} mm inside {} triangle {}", penetration->depth * 1000,
                            owner_of(penetration->facet.collider), penetration->facet.triangle);
    if (fault.empty()) return;
    if (failures.empty() || failures.back().last_tick + 1 < runner.tick())
        failures.push_back(
            {runner.line(), runner.tick(), fault + ", at " + detail::point_text(sandbox.player().mover().feet())});
    failures.back().last_tick = runner.tick();
}

void require_runnable(const Walk& walk, const Level* level, const CheckOptions& options) {
    if (options.record && options.update) throw Error("a run is recorded either to a new file or to its own, not both");
    if (options.record) detail::require_safe_output(*options.record, ".walk", detail::sources_of(level, &walk));
    if (options.trace) detail::require_safe_output(*options.trace, ".csv", detail::sources_of(level, &walk));
    if (options.record && !options.overwrite) detail::refuse_to_overwrite(*options.record);
    const bool can_search = options.search_check.is_trapped && options.search_check.can_reach;
    for (const Condition& condition : walk.conditions)
        if (condition.needs_search() && !can_search)
            throw Error(walk.path, condition.line, "this check needs CheckOptions::search_check");
}

struct Method {
    bool follow;
    double tolerance;
};

// A flag beats the walk file. A tolerance of 0 can only be met tick by tick.
Method method_for(const Walk& walk, const CheckOptions& options) {
    const Comparing& asked = walk.comparing;
    const bool is_given = options.tolerance_given || options.tolerance != CheckOptions{}.tolerance;
    const bool follow = options.follow || (asked.follow && !(is_given && options.tolerance == 0));
    const double usual = follow ? Comparing::follow_tolerance : options.tolerance;
    const double tolerance = is_given                 ? options.tolerance
                             : follow == asked.follow ? asked.tolerance.value_or(usual)
                                                      : usual;
    if (follow && tolerance < Comparing::least_follow_tolerance)
        throw Error(walk.path,
                    fmt::format("a path cannot be followed more closely than {} m", Comparing::least_follow_tolerance));
    return {follow, tolerance};
}

// The recorded Commands are the first way to try, so a level that has not changed always passes.
bool stays_on_its_path(const Walk& walk, const std::shared_ptr<const Level>& level, const CheckOptions& options,
                       double tolerance) {
    const std::unique_ptr<Sandbox> sandbox = open_sandbox(walk, level, options.sandbox);
    const std::vector<DVec3>& path = walk.recording.path;
    WalkRunner runner(walk, *sandbox, options.search_check);
    while (runner.step() && runner.failures().empty()) {
        if (runner.tick() > std::ssize(path)) return !walk.recording.complete;
        if (distance(sandbox->player().mover().feet(), path[runner.tick() - 1]) > tolerance) return false;
    }
    return runner.failures().empty() && runner.tick() == std::ssize(path);
}

// Following asks only about the path, but a trigger that is no longer on it is worth a word.
std::optional<std::string> missed_triggers_warning(const Walk& walk, const Visits& visits) {
    std::set<std::string> missed;
    for (const WalkEvent& event : walk.recording.events)
        if (event.trigger && event.enter && event.first == "player" && !visits.triggers.contains(event.second))
            missed.insert(quote(event.second));
    if (missed.empty()) return std::nullopt;
    return fmt::format("{}: the path no longer enters {}; to fail on that, add 'expect entered NAME'",
                       walk.path.string(), fmt::join(missed, ", "));
}

void save_recording(detail::Rewriter& rewriter, const Walk& walk, const CheckOptions& options, WalkResult& result) {
    const std::filesystem::path destination = options.record.value_or(walk.path);
    const std::string text = rewriter.finish(destination);
    result.updated = options.update && text != walk.text;
    if (!options.record && !result.updated) return;
    AtomicFile file(destination);
    file.write(text);
    file.close();
    if (options.update && read_walk(walk.path, options.sandbox.inputs).text != walk.text)
        throw Error(walk.path, "was edited while it ran, so it is left as it is; run --update again");
    file.commit();
}

// One run of a walk, with all that watches it.
class WalkCheck {
public:
    WalkCheck(const Walk& walk, std::shared_ptr<const Level> level, const CheckOptions& options, const Method& method,
              WalkResult& result)
        : walk_(walk), options_(options), method_(method), result_(result),
          sandbox_(open_sandbox(walk, std::move(level), options.sandbox)) {}

    void run(Visits* visits) {
        if (const std::optional<std::string> idle = sandbox_->idle_warning()) result_.warnings.push_back(*idle);
        if (result_.recorded || visits != nullptr) serializer_.emplace(sandbox_->world());
        if (result_.recorded) changes_.emplace(walk_, *sandbox_);
        if (options_.record || options_.update) rewriter_.emplace(walk_, *sandbox_);
        if (options_.trace) trace_.emplace(*options_.trace);
        WalkRunner runner(walk_, *sandbox_, options_.search_check);
        if (changes_ && serializer_ && !result_.followed)
            comparison_.emplace(walk_, *sandbox_, *serializer_, *changes_, method_.tolerance);
        if (rewriter_) {
            rewriter_->begin();
            runner.search_routes_anew();
        }
        if (options_.verify) crossing_.emplace(sandbox_->player());
        while (runner.step()) after_tick(runner, visits);
        finish(runner);
        if (!options_.illustrate || result_.failures.empty() || visits == nullptr) return;
        const std::span<const DVec3> expected = result_.recorded ? walk_.recording.path : std::span<const DVec3>();
        result_.figures = detail::failure_figures(result_, *sandbox_, expected, visits->path, method_.tolerance);
    }

private:
    void after_tick(const WalkRunner& runner, Visits* visits) {
        if (trace_) trace_->after_tick(runner, sandbox_->player());
        if (visits != nullptr && serializer_) {
            visits->path.push_back(sandbox_->player().mover().feet());
            for (const WalkEvent& event : detail::recorded_events(*sandbox_, *serializer_, runner.tick()))
                if (event.trigger && event.first == "player") visits->triggers.insert(event.second);
        }
        if (crossing_) verify_tick(runner, *sandbox_, *crossing_, result_.failures);
        if (rewriter_) rewriter_->after_tick(runner);
        if (comparison_) comparison_->after_tick(runner);
        if (crossing_) crossing_->before_tick();
    }

    void finish(const WalkRunner& runner) {
        std::vector<Failure>& failures = result_.failures;
        result_.ticks = runner.tick();
        result_.warnings.insert(result_.warnings.end(), runner.warnings().begin(), runner.warnings().end());
        failures.insert(failures.end(), runner.failures().begin(), runner.failures().end());
        if (comparison_) {
            const std::vector<Failure> differences = comparison_->finish(runner);
            failures.insert(failures.end(), differences.begin(), differences.end());
            result_.exact = comparison_->exact();
        }
        if (changes_ && !failures.empty())
            result_.changed = changes_->summary(comparison_ && comparison_->lost_objects());
        // With the same solids, a wall stops the player only because a setting has changed.
        if (changes_ && changes_->same_solids() && !changes_->settings().empty())
            for (Failure& failure : failures) failure.cause = changes_->settings();
        std::ranges::stable_sort(failures, {}, &Failure::tick);
        if (trace_) trace_->finish();
        if (rewriter_) save_recording(*rewriter_, walk_, options_, result_);
    }

    const Walk& walk_;
    const CheckOptions& options_;
    Method method_;
    WalkResult& result_;
    std::unique_ptr<Sandbox> sandbox_;
    std::optional<StateSerializer> serializer_;
    std::optional<detail::ChangesSince> changes_;
    std::optional<detail::Comparison> comparison_;
    std::optional<detail::Rewriter> rewriter_;
    std::optional<detail::Trace> trace_;
    std::optional<detail::CrossingCheck> crossing_;
};
} // namespace

WalkResult check_walk(const Walk& walk, std::shared_ptr<const Level> level, const CheckOptions& options,
                      Visits* visits) {
    require_runnable(walk, level.get(), options);
    const auto began = std::chrono::steady_clock::now();
    const bool recording = options.record || options.update;
    const Method method = method_for(walk, options);
    WalkResult result{.path = walk.path, .recorded = !recording && !walk.recording.path.empty()};
    result.followed = result.recorded && method.follow;
    if (!recording) result.warnings = walk.warnings;
    if (const auto frozen = detail::frozen_settings_warning(walk, level.get())) result.warnings.push_back(*frozen);

    std::optional<Walk> steered;
    if (result.followed && !stays_on_its_path(walk, level, options, method.tolerance))
        steered = detail::followed_walk(walk, method.tolerance, options.sandbox.inputs);
    Visits own_visits;
    if (visits == nullptr && (options.illustrate || result.followed)) visits = &own_visits;
    WalkCheck(steered ? *steered : walk, std::move(level), options, method, result).run(visits);
    if (result.followed && result.passed())
        if (const auto missed = missed_triggers_warning(walk, *visits)) result.warnings.push_back(*missed);
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    return result;
}

WalkResult check_walk(const std::filesystem::path& file, std::shared_ptr<const Level> level,
                      const CheckOptions& options) {
    return check_walk(read_walk(file, options.sandbox.inputs), std::move(level), options);
}
} // namespace amble
