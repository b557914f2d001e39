#include <fmt/core.h>
#include <unistd.h>

#include "amble/audit/search_check.hpp"
#include "amble/replay/reports.hpp"
#include "amble/replay/suite.hpp"
#include "amble/support/error.hpp"
#include "amble/support/files.hpp"
#include "cli/commands.hpp"
#include "cli/loading.hpp"
#include "cli/setting_flags.hpp"

namespace amble::cli {
namespace {
constexpr const char* clear_line = "\r\033[K";

std::vector<std::filesystem::path> chosen_walks(const Arguments& arguments) {
    const std::vector<std::filesystem::path> places(arguments.all("WALKS").begin(), arguments.all("WALKS").end());
    std::vector<std::filesystem::path> files = find_walks(places);
    const auto shard = arguments.numbers("--shard", 2, '/');
    if (!shard) return files;
    for (const double number : *shard)
        if (number < 1 || number > 1e6 || number != std::floor(number))
            throw Error("--shard must be I/N, in whole numbers from 1");
    return shard_of(files, static_cast<std::size_t>((*shard)[0]), static_cast<std::size_t>((*shard)[1]));
}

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

int run_replay(const Arguments& arguments) {
    const bool on_terminal = isatty(STDERR_FILENO) == 1;
    const std::vector<std::filesystem::path> files = chosen_walks(arguments);
    SuiteOptions options{
        .check = {.sandbox = read_setting_flags(arguments),
                  .tolerance = arguments.number("--tolerance", 0, 1e6).value_or(CheckOptions{}.tolerance),
                  .verify = arguments.has("--verify"),
                  .illustrate = arguments.has("--report"),
                  .trace = arguments.text("--trace"),
                  .record = arguments.text("--record"),
                  .overwrite = arguments.has("--force"),
                  .update = arguments.has("--update"),
                  .search_check = search_check()},
        .load_level = load_level,
        .level = arguments.text("--level"),
        .jobs = static_cast<unsigned>(arguments.whole_number("--jobs", 1, 1024).value_or(0)),
        .on_result = [&](const WalkResult& result) { print_result(result, on_terminal); }};
    if (on_terminal)
        options.on_progress = [&](std::size_t done) {
            fmt::print(stderr, "{}{}", clear_line,
                       done < files.size() ? fmt::format("{} of {} walks", done, files.size()) : "");
        };

    const std::vector<WalkResult> results = run_walks(files, options);
    if (const auto path = arguments.text("--junit")) write_file(*path, junit_report(results));
    if (const auto path = arguments.text("--report")) write_file(*path, html_report(results));
    fmt::print("{}\n", tally(results));
    int status = all_well;
    for (const WalkResult& result : results)
        status = std::max<int>(status, !result.error.empty() ? bad_input : !result.passed() ? check_failed : all_well);
    return status;
}
} // namespace

Subcommand replay_command() {
    return {"replay", "Run walk files with no display, and check them",
            with_setting_flags({
                {"WALKS...", "", "Walk files, and folders to search for them"},
                {"--level", "LEVEL", "Use this level, not the one that each walk names"},
                {"--tolerance", "METRES", "How far a replay may stray from its recording; 0 for bit-exact (0.01)"},
                {"--verify", "", "Also check on every tick that the body penetrates nothing"},
                {"--update", "", "Accept what happens now: record each walk anew in its own file"},
                {"--record", "OUT.walk", "Write one walk's run as a new recording"},
                {"--force", "", "Let --record replace a file"},
                {"--trace", "OUT.csv", "Write a row for each tick of one walk"},
                {"--junit", "OUT.xml", "Write the results for CI"},
                {"--report", "OUT.html", "Write a page with a plan of each failure"},
                {"-j,--jobs", "N", "How many walks to run at once (one a core)"},
                {"--shard", "I/N", "Run only the Ith of N parts, counting from 1"},
            }),
            run_replay};
}
} // namespace amble::cli
