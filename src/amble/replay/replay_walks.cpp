#include <algorithm>

#include <fmt/core.h>
#include <unistd.h>

#include "amble/replay/reports.hpp"
#include "amble/replay/result_text.hpp"
#include "amble/replay/suite.hpp"
#include "amble/support/error.hpp"
#include "amble/support/files.hpp"

namespace amble {
namespace {
constexpr int failed_status = 1;
constexpr int error_status = 2;
constexpr const char* clear_line = "\r\033[K";

void print_result(const WalkResult& result, bool on_terminal) {
    if (on_terminal) std::fputs(clear_line, stderr);
    for (const std::string& warning : result.warnings) fmt::print(stderr, "warning: {}\n", warning);
    const std::string name = result.path.string();
    if (result.passed())
        fmt::print("PASS {} ({})\n", name, how_it_passed(result));
    else
        fmt::print("FAIL {}\n{}", name, result.error.empty() ? describe(result) : "");
    std::fflush(stdout);
    if (!result.error.empty()) fmt::print(stderr, "{}\n", result.error);
}

std::vector<WalkResult> run_and_print(std::span<const std::filesystem::path> files, SuiteOptions options) {
    const bool on_terminal = isatty(STDERR_FILENO) == 1;
    options.on_result = [&](const WalkResult& result) { print_result(result, on_terminal); };
    options.on_progress = [&](std::size_t done) {
        if (!on_terminal) return;
        std::fputs(clear_line, stderr);
        if (done < files.size()) fmt::print(stderr, "{} of {} walks", done, files.size());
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
        fmt::print("{}\n", tally(results));
        return status_of(results);
    } catch (const Error& error) {
        fmt::print(stderr, "amble: {}\n", error.what());
        return error_status;
    }
}
} // namespace amble
