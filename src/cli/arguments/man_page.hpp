#pragma once
#include "cli/arguments/command_line.hpp"

namespace amble::cli {
/// amble(1), in roff.
[[nodiscard]] std::string man_page(std::span<const Subcommand> commands);
} // namespace amble::cli
