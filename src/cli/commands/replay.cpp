#include "amble/audit/audit.hpp"
#include "amble/replay/format/walk.hpp"
#include "amble/replay/suite.hpp"
#include "amble/support/error.hpp"
#include "cli/arguments/setting_flags.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/loading.hpp"

namespace amble::cli {
namespace {
constexpr double most_shards = 1e6; // Only so that the number fits an integer.

std::vector<std::filesystem::path> chosen_walks(const Arguments& arguments) {
    const std::vector<std::filesystem::path> places(arguments.all("WALKS").begin(), arguments.all("WALKS").end());
    std::vector<std::filesystem::path> files = find_walks(places);
    const auto shard = arguments.numbers("--shard", 2, '/');
    if (!shard) return files;
    for (const double number : *shard)
        if (number < 1 || number > most_shards || number != std::floor(number))
            throw Error("--shard must be I/N, in whole numbers from 1");
    const auto index = static_cast<std::size_t>((*shard)[0]);
    const auto count = static_cast<std::size_t>((*shard)[1]);
    if (index > count) throw Error("--shard must be I/N, with I from 1 to N");
    std::vector<std::filesystem::path> part;
    for (std::size_t i = index - 1; i < files.size(); i += count) part.push_back(files[i]);
    return part;
}

int run_replay(const Arguments& arguments) {
    const std::vector<std::filesystem::path> files = chosen_walks(arguments);
    // A separate variable, since g++ 12 destroys a nested initialiser twice if a later one throws.
    const CheckOptions check{
        .sandbox = read_setting_flags(arguments),
        .tolerance = arguments.number("--tolerance", 0, Comparing::most_tolerance).value_or(CheckOptions{}.tolerance),
        .verify = arguments.has("--verify"),
        .trace = arguments.text("--trace"),
        .record = arguments.text("--record"),
        .overwrite = arguments.has("--force"),
        .update = arguments.has("--update"),
        .search_check = search_check(),
        .follow = arguments.has("--follow"),
        .tolerance_given = arguments.has("--tolerance")};
    const SuiteOptions options{
        .check = check, .load_level = load_level, .level = arguments.text("--level"), .jobs = read_jobs(arguments)};
    return replay_walks(files, options, {.junit = arguments.text("--junit"), .html = arguments.text("--report")});
}
} // namespace

Subcommand replay_command() {
    return {"replay", "Run walk files with no display, and check them",
            with_setting_flags({
                {"WALKS...", "", "Walk files, and folders to search for them"},
                {"--level", "LEVEL", "Use this level, not the one that each walk names"},
                {"--tolerance", "METRES",
                 "How far a replay may stray from its recording; 0 for bit-exact (0.01; with --follow, 0.5)"},
                {"--follow", "", "Ask only whether each recording's path can still be walked"},
                {"--verify", "", "Also check on every tick that the body is in nothing, and has crossed nothing"},
                {"--update", "", "Accept what happens now: record each walk anew in its own file"},
                {"--record", "OUT.walk", "Write one walk's run as a new recording"},
                {"--force", "", "Let --record replace a file"},
                {"--trace", "OUT.csv", "Write a row for each tick of one walk"},
                {"--junit", "OUT.xml", "Write the results for CI"},
                {"--report", "OUT.html", "Write a page with a plan of each failure, and of what no walk visits"},
                {"-j,--jobs", "N", "How many walks to run at once (one a core)"},
                {"--shard", "I/N", "Run only the Ith of N parts, counting from 1"},
            }),
            run_replay};
}
} // namespace amble::cli
