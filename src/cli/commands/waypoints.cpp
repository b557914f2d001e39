#include "amble/replay/follow/waypoints.hpp"

#include "amble/replay/outputs.hpp"
#include "amble/replay/run/walk_runner.hpp"
#include "amble/support/platform/console.hpp"
#include "amble/support/platform/files.hpp"
#include "cli/commands/commands.hpp"
#include "cli/commands/loading.hpp"

namespace amble::cli {
namespace {
int run_waypoints(const Arguments& arguments) {
    const Walk walk = read_walk(*arguments.text("WALK"));
    LevelOptions loading = level_options(walk, {});
    loading.images = false;
    const std::optional<std::string> other_level = arguments.text("--level");
    const auto level = load_level(other_level ? std::filesystem::path(*other_level) : find_level(walk), loading);
    const std::optional<std::string> output = arguments.text("--output");
    if (output) detail::require_safe_output(*output, ".walk", detail::sources_of(level.get(), &walk));
    if (output && !arguments.has("--force")) detail::refuse_to_overwrite(*output);

    const detail::WaypointWalk made = detail::waypoint_walk(walk, level, {}, output.value_or("waypoints.walk"));
    if (output)
        write_file(*output, made.text);
    else
        print_output(made.text);
    if (made.result.passed()) return all_well;
    print_remark(describe(made.result) +
                 "The waypoints do not pass as they are; mend that line, or keep the recording with 'compare follow'.");
    return check_failed;
}
} // namespace

Subcommand waypoints_command() {
    return {"waypoints",
            "Turn a recording into a short typed walk",
            {
                {"WALK", "", "A recording, or any other walk"},
                {"-o,--output", "OUT.walk", "Write it there, and not to standard output"},
                {"--force", "", "Let --output replace a walk"},
                {"--level", "LEVEL", "Use this level, not the one that the walk names"},
            },
            run_waypoints};
}
} // namespace amble::cli
