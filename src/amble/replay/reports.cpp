#include "amble/replay/reports.hpp"

#include <fmt/format.h>

#include "amble/replay/report/html_page.hpp"
#include "amble/replay/report/result_text.hpp"
#include "amble/support/text.hpp"

namespace amble {
std::string junit_report(std::span<const WalkResult> results, std::string_view suite) {
    std::string cases;
    int failures = 0;
    int errors = 0;
    double seconds = 0;
    for (const WalkResult& result : results) {
        seconds += result.seconds;
        cases += fmt::format(R"(    <testcase classname="{0}" name="{1}" file="{1}" time="{2:.3f}")",
                             escape_markup(suite), escape_markup(result.path.string()), result.seconds);
        if (result.passed()) {
            cases += "/>\n";
            continue;
        }
        ++(result.error.empty() ? failures : errors);
        const std::string text = describe(result);
        cases += fmt::format(">\n      <{0} message=\"{1}\">{2}</{0}>\n    </testcase>\n",
                             result.error.empty() ? "failure" : "error", escape_markup(text.substr(0, text.find('\n'))),
                             escape_markup(text));
    }
    const std::string totals = fmt::format(R"(name="{}" tests="{}" failures="{}" errors="{}" time="{:.3f}")",
                                           escape_markup(suite), results.size(), failures, errors, seconds);
    return fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0}>\n{1}"
                       "  </testsuite>\n</testsuites>\n",
                       totals, cases);
}

std::string html_report(std::span<const WalkResult> results) {
    std::string rows;
    std::string sections;
    for (const WalkResult& result : results) {
        const std::string name = escape_markup(result.path.string());
        if (result.passed()) {
            rows += fmt::format("<tr><td>passed<td>{}<td>{}\n", name, how_it_passed(result));
            continue;
        }
        const auto index = &result - results.data();
        rows +=
            fmt::format("<tr><td><b class=\"fault\">{}</b><td><a href=\"#walk{}\">{}</a><td>{}\n",
                        result.error.empty() ? "failed" : "not run", index, name, escape_markup(leading_cause(result)));
        sections += fmt::format("<h2 id=\"walk{}\">{}</h2>\n", index, name);
        sections += result.figures.empty() ? "<pre>" + escape_markup(describe(result)) + "</pre>\n"
                                           : "<p>" + escape_markup(result.changed) + "</p>\n" + result.figures;
    }
    for (const WalkResult& result : results) sections += result.coverage;
    const std::string causes = shared_causes(results);
    return html_page("Walks: " + tally(results), (causes.empty() ? "" : "<pre>" + escape_markup(causes) + "</pre>\n") +
                                                     "<table>\n" + rows + "</table>\n" + sections);
}
} // namespace amble
