#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "amble/replay/outputs.hpp"
#include "amble/replay/report/result_text.hpp"
#include "amble/replay/reports.hpp"
#include "amble/replay/suite.hpp"
#include "amble/support/error.hpp"
#include "amble/support/platform/console.hpp"
#include "amble/support/platform/files.hpp"

namespace amble {
namespace {
constexpr int failed_status = 1;
constexpr int error_status = 2;

// `explained` has the causes that have been described in full.
void print_result(const WalkResult& result, std::set<std::string>& explained) {
    show_status("");
    for (const std::string& warning : result.warnings) print_warning(warning);
    const std::string name = result.path.string();
    const std::string cause = leading_cause(result);
    if (result.passed())
        print_output(fmt::format("PASS {} ({})\n", name, how_it_passed(result)));
    else if (!cause.empty() && !explained.insert(cause).second)
        print_output(fmt::format("FAIL {}\n{}", name, describe_briefly(result)));
    else
        print_output(fmt::format("FAIL {}\n{}", name, result.error.empty() ? describe(result) : ""));
    if (!result.error.empty()) print_remark(result.error);
}

std::vector<WalkResult> run_and_print(std::span<const std::filesystem::path> files, SuiteOptions options) {
    std::set<std::string> explained;
    options.on_result = [&](const WalkResult& result) { print_result(result, explained); };
    options.on_progress = [&](std::size_t done) {
        show_status(done < files.size() ? fmt::format("{} of {} walks", done, files.size()) : "");
    };
    return run_walks(files, options);
}

void require_safe_reports(std::span<const std::filesystem::path> walks, const SuiteOptions& options,
                          const ReportFiles& reports) {
    std::vector<std::filesystem::path> inputs(walks.begin(), walks.end());
    if (options.level) inputs.push_back(*options.level);
    if (reports.junit) detail::require_safe_output(*reports.junit, ".xml", inputs);
    if (reports.html) detail::require_safe_output(*reports.html, ".html", inputs);
    std::vector<std::filesystem::path> outputs;
    for (const auto& output : {reports.junit, reports.html, options.check.trace, options.check.record})
        if (output) outputs.push_back(*output);
    detail::require_distinct(outputs);
}

int status_of(std::span<const WalkResult> results) {
    if (std::ranges::any_of(results, [](const WalkResult& result) { return !result.error.empty(); }))
        return error_status;
    return std::ranges::all_of(results, &WalkResult::passed) ? 0 : failed_status;
}
} // namespace

int replay_walks(const std::vector<std::filesystem::path>& places, SuiteOptions options, const ReportFiles& reports) {
    if (reports.html) options.check.illustrate = true;
    try {
        const std::vector<std::filesystem::path> files = find_walks(places);
        require_safe_reports(files, options, reports);
        const std::vector<WalkResult> results = run_and_print(files, std::move(options));
        if (reports.junit) write_file(*reports.junit, junit_report(results));
        if (reports.html) write_file(*reports.html, html_report(results));
        print_output(shared_causes(results) + tally(results) + '\n');
        return status_of(results);
    } catch (const Error& error) {
        print_remark(std::string("amble: ") + error.what());
        return error_status;
    }
}
} // namespace amble
