#include <csignal>

#include "cli/commands.hpp"

int main(int argc, char** argv) {
    using namespace amble::cli;
    std::signal(SIGPIPE, SIG_IGN); // A closed pipe is then an error to report, with files left whole.
    const std::vector<Subcommand> commands {
#if AMBLE_WINDOW
        walk_command(), render_command(),
#endif
            replay_command(), info_command(),
    };
    return run_command_line(commands, "walk", argc, argv);
}
