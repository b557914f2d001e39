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
    const Tick last = std::min(end, std::ssize(path));
    const Tick first = std::clamp<Tick>(failure.tick - 1 - context_ticks, 0, last);
    return path.subspan(first, last - first);
}

DBounds area_around(const DVec3& place, std::span<const DVec3> expected, std::span<const DVec3> actual) {
    DBounds area{place, place};
    for (const std::span<const DVec3> path : {expected, actual})
        for (const DVec3& feet : path)
            if (distance(feet, place) < plan_reach && std::abs(feet.y - place.y) < 2) area.add(feet);
    // Wider than it is tall, to suit a page.
    const double depth = std::max(area.size().z / 2, area.size().x / 4) + plan_margin;
    const DVec3 half{std::max(area.size().x / 2 + plan_margin, depth * 1.4), area.size().y / 2, depth};
    return {area.center() - half, area.center() + half};
}

std::string plan_figure(const Failure& failure, const Sandbox& sandbox, std::span<const DVec3> expected,
                        std::span<const DVec3> actual) {
    const DVec3 place = actual[std::clamp<Tick>(failure.tick - 1, 0, std::ssize(actual) - 1)];
    const DBounds area = area_around(place, around(expected, failure), around(actual, failure));
    FloorPlan plan(sandbox.world().obstacles(), area, sandbox.player().settings().mover);
    if (failure.goal) plan.draw_box(*failure.goal, "goal");
    plan.draw_path(around(expected, failure), "expected");
    // The replay is put back on the recorded path at the end of a stretch, so leave that jump out of the line.
    const std::span<const DVec3> walked = around(actual, failure);
    const Tick rejoined = std::clamp<Tick>(failure.last_tick - (walked.data() - actual.data()), 0, std::ssize(walked));
    plan.draw_path(walked.first(rejoined), "actual");
    plan.draw_path(walked.subspan(rejoined), "actual");
    plan.draw_marker(place, "fault", fmt::format("tick {}", failure.tick));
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
    std::string html = deviation_figure(expected, actual, tolerance);
    for (std::size_t i = 0; i < result.failures.size(); ++i) {
        html += "<pre>" + escape_markup(describe(result, result.failures[i])) + "</pre>\n";
        if (i < most_plans && !actual.empty()) html += plan_figure(result.failures[i], sandbox, expected, actual);
    }
    return html;
}
} // namespace amble::detail
