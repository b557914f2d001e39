#include "amble/replay/report/figures.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "amble/replay/format/recording.hpp"
#include "amble/replay/report/floor_plan.hpp"
#include "amble/replay/report/result_text.hpp"
#include "amble/support/text.hpp"

namespace amble::detail {
namespace {
constexpr std::size_t most_plans = 12;                     // For one walk; later failures get only their text.
constexpr Tick context_ticks = Tick{2} * ticks_per_second; // Drawn before and after a failure.
constexpr double plan_reach = 15; // Metres around a failure, past which the paths run off the plan.
constexpr double plan_margin = 2.5;

std::span<const DVec3> around(std::span<const DVec3> path, const Failure& failure) {
    const Tick end = std::clamp(failure.last_tick, failure.tick, failure.tick + 5 * context_ticks) + context_ticks;
    const Tick last = std::min<Tick>(end, std::ssize(path));
    const Tick first = std::clamp<Tick>(failure.tick - 1 - context_ticks, 0, last);
    return path.subspan(first, last - first);
}

// The part of a recorded path near a place, for a run whose ticks do not match the recording's.
std::span<const DVec3> around(std::span<const DVec3> path, const DVec3& place) {
    const auto nearest = std::ranges::min_element(path, {}, [&](const DVec3& feet) { return distance(feet, place); });
    return around(path, Failure{.tick = nearest - path.begin() + 1});
}

// `focus` must be shown, and as much of the paths as is near it.
DBounds area_around(const DBounds& focus, std::span<const DVec3> expected, std::span<const DVec3> actual) {
    DBounds area = focus;
    for (const std::span<const DVec3> path : {expected, actual})
        for (const DVec3& feet : path)
            if (distance(feet, focus.center()) < plan_reach && std::abs(feet.y - focus.min.y) < 2) area.add(feet);
    // Wider than it is tall, to suit a page.
    const double depth = std::max(area.size().z / 2, area.size().x / 4) + plan_margin;
    const DVec3 half{std::max(area.size().x / 2 + plan_margin, depth * 1.4), area.size().y / 2, depth};
    return {area.center() - half, area.center() + half};
}

DBounds outline_at(const DVec3& middle, const DVec3& size) {
    constexpr double least = 0.1; // Metres.
    const DVec3 half = glm::clamp(size, least, 2 * plan_reach) / 2.0;
    return {middle - half, middle + half};
}

std::string plan_figure(const WalkResult& result, const Failure& failure, const Sandbox& sandbox,
                        std::span<const DVec3> recorded, std::span<const DVec3> actual) {
    const DVec3 feet = actual[std::clamp<Tick>(failure.tick - 1, 0, std::ssize(actual) - 1)];
    const std::span<const DVec3> expected = result.followed ? around(recorded, feet) : around(recorded, failure);
    const std::span<const DVec3> walked = around(actual, failure);
    DBounds focus{feet, feet};
    if (const auto& object = failure.object) {
        focus = outline_at(object->actual, object->size);
        focus.max.y = focus.min.y;
        const DBounds before = outline_at(object->expected, object->size);
        if (distance(object->expected, object->actual) < 2 * plan_reach)
            focus.add({before.min, {before.max.x, before.min.y, before.max.z}});
    } else if (failure.goal && distance(failure.goal->center(), feet) < plan_reach) {
        focus.add(horizontal(failure.goal->center()) + upward(feet.y));
    }
    const DBounds area = area_around(focus, expected, walked);

    FloorPlan plan(sandbox.world().obstacles(), area, sandbox.player().settings().mover);
    if (failure.goal) plan.draw_box(*failure.goal, "goal");
    plan.draw_path(expected, "expected");
    // The replay is put back on the recorded path at the end of a stretch, so leave that jump out of the line.
    const Tick rejoined = std::clamp<Tick>(failure.last_tick - (walked.data() - actual.data()), 0, std::ssize(walked));
    plan.draw_path(walked.first(rejoined), "actual");
    plan.draw_path(walked.subspan(rejoined), "actual");
    if (const auto& object = failure.object) {
        plan.draw_box(outline_at(object->expected, object->size), "expected");
        plan.draw_box(outline_at(object->actual, object->size), "actual");
        plan.draw_marker(feet, "goal", "player");
    }
    plan.draw_marker(failure.object ? failure.object->actual : feet, "fault", fmt::format("tick {}", failure.tick));
    return fmt::format(R"(<figure>{}<figcaption><b class="expected">Expected</b> and <b class="actual">actual</b>, )"
                       "from above, with -Z up the page and X from {:.1f} to {:.1f}.</figcaption></figure>\n",
                       plan.svg(), area.min.x, area.max.x);
}

// Each column shows the worst of its ticks. A square-root scale lets a centimetre and a metre both be seen.
std::string deviation_figure(std::span<const DVec3> expected, std::span<const DVec3> actual, double tolerance) {
    constexpr double left = 90, width = 890, top = 15, height = 150;
    const std::size_t ticks = std::min(expected.size(), actual.size());
    if (ticks == 0) return {};
    std::vector<double> worst(std::min(ticks, static_cast<std::size_t>(width)));
    for (std::size_t i = 0; i < ticks; ++i) {
        double& column = worst[i * worst.size() / ticks];
        column = std::max(column, distance(expected[i], actual[i]));
    }
    const double most = std::max({*std::ranges::max_element(worst), 2 * tolerance, 0.001});
    const auto y_of = [&](double metres) { return top + height * (1 - std::sqrt(metres / most)); };
    std::string line;
    for (std::size_t i = 0; i < worst.size(); ++i)
        line +=
            fmt::format("{}{:.1f} {:.1f}", i == 0 ? 'M' : 'L',
                        left + width * static_cast<double>(i + 1) / static_cast<double>(worst.size()), y_of(worst[i]));

    std::string labels;
    for (const double metres : {0.0, most / 4, most})
        labels += fmt::format(R"(<text x="{}" y="{:.0f}" text-anchor="end">{:.3g} m</text>)", left - 8,
                              y_of(metres) + 5, metres);
    for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0})
        labels += fmt::format(R"(<text x="{}" y="{}" text-anchor="middle">{:.1f} s</text>)", left + width * share,
                              top + height + 22, share * static_cast<double>(ticks) * tick_seconds);
    return fmt::format(
        R"(<figure><svg class="chart" viewBox="0 0 1020 195" role="img" aria-label="Deviation against time">)"
        R"(<path class="axis" d="M{0} {1}v{2}h{3}"/><path class="limit" d="M{0} {4:.1f}h{3}"/>)"
        R"(<path class="actual" d="{5}"/>{6}</svg><figcaption>Distance from the recorded path against time, )"
        "on a square-root scale. The dashed line is the tolerance.</figcaption></figure>\n",
        left, top, height, width, y_of(tolerance), line, labels);
}
} // namespace

std::string failure_figures(const WalkResult& result, const Sandbox& sandbox, std::span<const DVec3> expected,
                            std::span<const DVec3> actual, double tolerance) {
    const auto strays = [](const Failure& failure) { return failure.deviation > 0 && !failure.object; };
    std::string html =
        std::ranges::any_of(result.failures, strays) ? deviation_figure(expected, actual, tolerance) : "";
    const std::vector<const Failure*> chosen = worth_describing(result);
    for (std::size_t i = 0; i < chosen.size(); ++i) {
        html += "<pre>" + escape_markup(describe(result, *chosen[i])) + "</pre>\n";
        if (i < most_plans && !actual.empty()) html += plan_figure(result, *chosen[i], sandbox, expected, actual);
    }
    if (chosen.size() < result.failures.size())
        html += fmt::format("<p>And {} more.</p>\n", result.failures.size() - chosen.size());
    return html;
}
} // namespace amble::detail
