#include <algorithm>

#include <fmt/format.h>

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

void print_result(const WalkResult& result) {
    show_status("");
    for (const std::string& warning : result.warnings) print_warning(warning);
    const std::string name = result.path.string();
    if (result.passed())
        print_output(fmt::format("PASS {} ({})\n", name, how_it_passed(result)));
    else
        print_output(fmt::format("FAIL {}\n{}", name, result.error.empty() ? describe(result) : ""));
    if (!result.error.empty()) print_remark(result.error);
}

std::vector<WalkResult> run_and_print(std::span<const std::filesystem::path> files, SuiteOptions options) {
    options.on_result = print_result;
    options.on_progress = [&](std::size_t done) {
        show_status(done < files.size() ? fmt::format("{} of {} walks", done, files.size()) : "");
    };
    return run_walks(files, options);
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
        const std::vector<WalkResult> results = run_and_print(find_walks(places), std::move(options));
        if (reports.junit) write_file(*reports.junit, junit_report(results));
        if (reports.html) write_file(*reports.html, html_report(results));
        print_output(tally(results) + '\n');
        return status_of(results);
    } catch (const Error& error) {
        print_remark(std::string("amble: ") + error.what());
        return error_status;
    }
}
} // namespace amble
