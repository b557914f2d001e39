#pragma once
#include "cli/arguments/command_line.hpp"

// Each is defined in the file of its name.
namespace amble::cli {
Subcommand walk_command();
Subcommand replay_command();
Subcommand info_command();
Subcommand render_command();
Subcommand audit_command();
/// It describes `commands`, which must outlive it and may come to hold it.
Subcommand generate_command(const std::vector<Subcommand>& commands);
} // namespace amble::cli
