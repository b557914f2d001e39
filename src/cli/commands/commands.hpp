#pragma once
#include "cli/arguments/command_line.hpp"

// Each is defined in the file of its name.
namespace amble::cli {
Subcommand walk_command();
Subcommand replay_command();
Subcommand waypoints_command();
Subcommand info_command();
Subcommand render_command();
Subcommand audit_command();
Subcommand export_command();
/// The command documents `commands`, which must outlive it. It may itself be added to that list later.
Subcommand generate_command(const std::vector<Subcommand>& commands);
} // namespace amble::cli
