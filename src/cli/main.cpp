#include "amble/support/platform/stop_signals.hpp"
#include "cli/commands/commands.hpp"
#include "cli/import_process/child_import.hpp"

int main(int argc, char** argv) {
    using namespace amble::cli;
    serve_if_child({argv, argv + argc});
    amble::report_write_failures_as_errors();
    std::vector<Subcommand> commands{
#if AMBLE_WINDOW
        walk_command(),   render_command(),
#endif
        replay_command(), waypoints_command(), info_command(), audit_command(),
#if AMBLE_EXPORT
        export_command(),
#endif
    };
    commands.push_back(generate_command(commands));
    return run_command_line(commands, "walk", argc, argv);
}
