#include <algorithm>

#include <fmt/format.h>

#include "amble/audit/report_parts.hpp"
#include "amble/replay/report/buildings.hpp"
#include "amble/replay/report/floor_plan.hpp"
#include "amble/replay/report/html_page.hpp"
#include "amble/replay/report/storeys.hpp"
#include "amble/support/text.hpp"

namespace amble {
namespace {
using detail::Storey;

constexpr double plan_margin = 0.04;       // Of a storey's width.
constexpr double close_up_reach = 4;       // In body heights, on each side of a finding.
constexpr std::size_t most_close_ups = 40; // Each may be as large as a storey's plan.

DBounds widened(DBounds box, double margin) {
    box.min -= DVec3{margin, 0, margin};
    box.max += DVec3{margin, 0, margin};
    return box;
}

std::size_t storey_at(std::span<const Storey> storeys, double height, const MoverSettings& body) {
    std::size_t index = 0;
    while (index + 1 < storeys.size() && storeys[index + 1].bounds.min.y <= height + body.step_height) ++index;
    return index;
}

std::string findings_table(std::span<const Finding> findings) {
    std::string rows;
    for (const Finding& finding : findings)
        rows += fmt::format("<tr><td><a href=\"#{0}\">{0}</a><td>{1}<td>{2}\n", escape_markup(finding.name()),
                            finding.known ? "known" : "<b class=\"fault\">new</b>", escape_markup(finding.message));
    return findings.empty() ? "<p>Nothing was found.</p>\n" : "<table>\n" + rows + "</table>\n";
}

std::string storey_section(std::span<const Storey> storeys, std::size_t index, std::string_view title,
                           const DBounds& within, const AuditResult& result, const Sandbox& sandbox) {
    const MoverSettings& body = sandbox.player().settings().mover;
    const Storey& storey = storeys[index];
    const auto is_here = [&](const DVec3& point) {
        return within.contains(point) && storey_at(storeys, point.y, body) == index;
    };
    DBounds area = storey.bounds;
    for (const Finding& finding : result.findings)
        if (is_here(finding.position)) area.add(finding.position);
    area = widened(area, plan_margin * length(horizontal(area.size())) + 2 * body.radius);
    area.min.y = storey.floor;
    area.max.y = storey.top;

    FloorPlan plan(sandbox.world().obstacles(), area, body);
    for (const DBounds& box : detail::merged_patches(storey.patches, area)) plan.draw_box(box, "reached");
    if (is_here(sandbox.player().home())) plan.draw_marker(sandbox.player().home(), "goal", "spawn");
    for (const Finding& finding : result.findings)
        if (is_here(finding.position)) plan.draw_marker(finding.position, "fault", finding.name());
    return fmt::format("<h2>{} {} of {}</h2>\n<figure>{}<figcaption>Feet from {:.1f} to {:.1f} m high. Green is "
                       "what the search reached; -Z is up the page.</figcaption></figure>\n",
                       title, index + 1, storeys.size(), plan.svg(), storey.bounds.min.y, storey.bounds.max.y);
}

std::string close_up(const Finding& finding, const Sandbox& sandbox) {
    const MoverSettings& body = sandbox.player().settings().mover;
    const double reach = close_up_reach * body.standing_height();
    DBounds area = widened({finding.position, finding.position}, reach);
    // The floor to show is the one that the walk comes along.
    const auto entry =
        std::ranges::find_if(finding.path, [&](const DVec3& feet) { return distance(feet, finding.position) < reach; });
    if (entry != finding.path.end()) area.add(horizontal(finding.position) + upward(entry->y));

    FloorPlan plan(sandbox.world().obstacles(), area, body);
    plan.draw_path({entry, finding.path.end()}, "actual");
    plan.draw_marker(finding.position, "fault", finding.name());
    return "<figure>" + plan.svg() + "<figcaption>The end of its walk.</figcaption></figure>\n";
}
} // namespace

std::string audit_html(const AuditResult& result, const Sandbox& sandbox) {
    std::string page = "<p>" + escape_markup(detail::search_notes(result)) + "</p>\n" + findings_table(result.findings);
    const double height = sandbox.player().settings().mover.standing_height();
    const auto add_storeys = [&](std::string_view title, const std::vector<DBounds>& patches, const DBounds& within) {
        const std::vector<Storey> storeys = detail::storeys_of(patches, height);
        for (std::size_t i = 0; i < storeys.size(); ++i)
            page += storey_section(storeys, i, title, within, result, sandbox);
    };
    // Over a whole hillside, heights do not tell one storey from another. About one building, they do.
    const std::vector<detail::BuildingGround> buildings =
        detail::buildings_among(result.reached, sandbox.world(), height);
    add_storeys(buildings.empty() ? "Storey" : "The whole level, plan", result.reached,
                {DVec3(-Mover::farthest), DVec3(Mover::farthest)});
    for (std::size_t i = 0; i < buildings.size(); ++i)
        add_storeys(fmt::format("Building {}, storey", i + 1), buildings[i].patches, buildings[i].bounds);
    for (std::size_t i = 0; i < result.findings.size(); ++i) {
        const Finding& finding = result.findings[i];
        page +=
            fmt::format("<h2 id=\"{}\">{}</h2>\n<p>{}</p>\n{}<details><summary>{}</summary><pre>{}</pre></details>\n",
                        escape_markup(finding.name()), escape_markup(detail::headline(finding)),
                        escape_markup(finding.message), i < most_close_ups ? close_up(finding, sandbox) : "",
                        escape_markup(finding.walk), escape_markup(finding.script));
    }
    return html_page(sandbox.level() ? "Audit of " + sandbox.level()->path().filename().string() : "Audit", page);
}
} // namespace amble
