#pragma once
#include "cli/arguments/command_line.hpp"

// Each is the script that teaches a shell the commands, their options, and which of those take a file or a choice.
// Words that follow no command are completed as for the first of `commands`.
namespace amble::cli {
[[nodiscard]] std::string bash_completion(std::span<const Subcommand> commands);
[[nodiscard]] std::string zsh_completion(std::span<const Subcommand> commands);
[[nodiscard]] std::string fish_completion(std::span<const Subcommand> commands);
} // namespace amble::cli
