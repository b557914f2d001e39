#include <csignal>

#include "cli/child_import.hpp"
#include "cli/commands.hpp"

int main(int argc, char** argv) {
    using namespace amble::cli;
    serve_if_child({argv, argv + argc});
    std::signal(SIGPIPE, SIG_IGN); // A closed pipe is then an error to report, with files left whole.
    std::signal(SIGXFSZ, SIG_IGN); // And so is a limit on the size of files.
    std::vector<Subcommand> commands{
#if AMBLE_WINDOW
        walk_command(),   render_command(),
#endif
        replay_command(), info_command(),   audit_command(),
    };
    commands.push_back(generate_command(commands));
    return run_command_line(commands, "walk", argc, argv);
}
