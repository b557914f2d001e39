#include "amble/replay/check.hpp"

#include <algorithm>
#include <chrono>

#include <fmt/format.h>

#include "amble/replay/format/statement_text.hpp"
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

namespace amble {
namespace {
// Consecutive ticks with a fault are one failure.
void verify_tick(const WalkRunner& runner, const Sandbox& sandbox, detail::CrossingCheck& crossing,
                 std::vector<Failure>& failures) {
    const auto name_of = [&](std::uint32_t collider) {
        const GameObject* object = sandbox.world().object_of({collider});
        return quote(object != nullptr ? object->name() : "?");
    };
    std::string fault;
    if (const std::optional<ColliderId> crossed = crossing.after_tick())
        fault = "the body went through " + name_of(static_cast<std::uint32_t>(*crossed));
    else if (const std::optional<Penetration> penetration = penetration_of(sandbox.player()))
        fault = fmt::format("the body is {:.3f} mm inside {} triangle {}", penetration->depth * 1000,
                            name_of(penetration->facet.collider), penetration->facet.triangle);
    if (fault.empty()) return;
    if (failures.empty() || failures.back().last_tick + 1 < runner.tick())
        failures.push_back(
            {runner.line(), runner.tick(), fault + ", at " + detail::point_text(sandbox.player().mover().feet())});
    failures.back().last_tick = runner.tick();
}

void require_runnable(const Walk& walk, const CheckOptions& options) {
    if (options.record && options.update) throw Error("a run is recorded either to a new file or to its own, not both");
    if (options.record && !options.overwrite) detail::refuse_to_overwrite(*options.record);
    const bool can_search = options.search_check.is_trapped && options.search_check.can_reach;
    for (const Condition& condition : walk.conditions)
        if (condition.needs_search() && !can_search)
            throw Error(walk.path, condition.line, "this check needs CheckOptions::search_check");
}

void add_differences(detail::Comparison& comparison, const WalkRunner& runner, WalkResult& result) {
    const std::vector<Failure> differences = comparison.finish(runner);
    result.failures.insert(result.failures.end(), differences.begin(), differences.end());
    result.exact = comparison.exact();
    if (!result.failures.empty()) result.changed = comparison.what_changed();
}

void save_recording(detail::Rewriter& rewriter, const Walk& walk, const CheckOptions& options, WalkResult& result) {
    const std::filesystem::path destination = options.record.value_or(walk.path);
    const std::string text = rewriter.finish(destination);
    result.updated = options.update && text != walk.text;
    if (options.record || result.updated) write_file(destination, text);
}
} // namespace

WalkResult check_walk(const Walk& walk, std::shared_ptr<const Level> level, const CheckOptions& options) {
    require_runnable(walk, options);
    const auto began = std::chrono::steady_clock::now();
    const bool recording = options.record || options.update;
    WalkResult result{.path = walk.path, .recorded = !recording && !walk.recording.path.empty()};
    if (!recording) result.warnings = walk.warnings;

    const std::unique_ptr<Sandbox> sandbox = open_sandbox(walk, std::move(level), options.sandbox);
    if (const std::optional<std::string> idle = sandbox->idle_warning()) result.warnings.push_back(*idle);
    std::optional<detail::Comparison> comparison;
    std::optional<detail::Rewriter> rewriter;
    std::optional<detail::Trace> trace;
    if (result.recorded) comparison.emplace(walk, *sandbox, options.tolerance);
    if (recording) rewriter.emplace(walk, *sandbox);
    if (options.trace) trace.emplace(*options.trace);
    WalkRunner runner(walk, *sandbox, options.search_check);
    if (rewriter) {
        rewriter->begin();
        runner.search_routes_anew();
    }

    const Mover& mover = sandbox->player().mover();
    std::vector<DVec3> path;
    std::optional<detail::CrossingCheck> crossing;
    if (options.verify) crossing.emplace(sandbox->player());
    while (runner.step()) {
        if (trace) trace->after_tick(runner, sandbox->player());
        if (options.illustrate) path.push_back(mover.feet());
        if (crossing) verify_tick(runner, *sandbox, *crossing, result.failures);
        if (rewriter) rewriter->after_tick(runner);
        if (comparison) comparison->after_tick(runner);
        if (crossing) crossing->before_tick();
    }

    result.ticks = runner.tick();
    result.failures.insert(result.failures.end(), runner.failures().begin(), runner.failures().end());
    if (comparison) add_differences(*comparison, runner, result);
    std::ranges::stable_sort(result.failures, {}, &Failure::tick);
    if (trace) trace->finish();
    if (rewriter) save_recording(*rewriter, walk, options, result);
    if (options.illustrate && !result.failures.empty())
        result.figures = detail::failure_figures(
            result, *sandbox, result.recorded ? walk.recording.path : std::vector<DVec3>(), path, options.tolerance);
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    return result;
}

WalkResult check_walk(const std::filesystem::path& file, std::shared_ptr<const Level> level,
                      const CheckOptions& options) {
    return check_walk(read_walk(file, options.sandbox.inputs), std::move(level), options);
}
} // namespace amble
