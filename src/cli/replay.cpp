#include <fmt/core.h>

#include "amble/audit/search_check.hpp"
#include "amble/replay/reports.hpp"
#include "amble/replay/suite.hpp"
#include "amble/support/error.hpp"
#include "amble/support/files.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/loading.hpp"
#include "cli/setting_flags.hpp"

namespace amble::cli {
namespace {
constexpr double most_shards = 1e6;      // Only so that the number fits an integer.
constexpr double widest_tolerance = 1e6; // Metres: as good as no check of the path.

std::vector<std::filesystem::path> chosen_walks(const Arguments& arguments) {
    const std::vector<std::filesystem::path> places(arguments.all("WALKS").begin(), arguments.all("WALKS").end());
    std::vector<std::filesystem::path> files = find_walks(places);
    const auto shard = arguments.numbers("--shard", 2, '/');
    if (!shard) return files;
    for (const double number : *shard)
        if (number < 1 || number > most_shards || number != std::floor(number))
            throw Error("--shard must be I/N, in whole numbers from 1");
    return shard_of(files, static_cast<std::size_t>((*shard)[0]), static_cast<std::size_t>((*shard)[1]));
}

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

ExitStatus status_of(const WalkResult& result) {
    if (!result.error.empty()) return bad_input;
    return result.passed() ? all_well : check_failed;
}

int run_replay(const Arguments& arguments) {
    const std::vector<std::filesystem::path> files = chosen_walks(arguments);
    SuiteOptions options{
        .check = {.sandbox = read_setting_flags(arguments),
                  .tolerance = arguments.number("--tolerance", 0, widest_tolerance).value_or(CheckOptions{}.tolerance),
                  .verify = arguments.has("--verify"),
                  .illustrate = arguments.has("--report"),
                  .trace = arguments.text("--trace"),
                  .record = arguments.text("--record"),
                  .overwrite = arguments.has("--force"),
                  .update = arguments.has("--update"),
                  .search_check = search_check()},
        .load_level = load_level,
        .level = arguments.text("--level"),
        .jobs = read_jobs(arguments),
        .on_result = print_result};
    options.on_progress = [&](std::size_t done) {
        show_status(done < files.size() ? fmt::format("{} of {} walks", done, files.size()) : "");
    };

    const std::vector<WalkResult> results = run_walks(files, options);
    if (const auto path = arguments.text("--junit")) write_file(*path, junit_report(results));
    if (const auto path = arguments.text("--report")) write_file(*path, html_report(results));
    print_output(tally(results) + '\n');
    ExitStatus status = all_well;
    for (const WalkResult& result : results) status = std::max(status, status_of(result));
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
