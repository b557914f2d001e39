#pragma once
#include <filesystem>

#include "cli/arguments/command_line.hpp"

namespace amble::cli {
/// What `amble walk` and `amble export` are asked to show. Any of them may be empty.
struct ShownFiles {
    std::filesystem::path level;
    std::filesystem::path play;
    std::filesystem::path audit; ///< A folder.
};

/// From LEVEL, which may be a walk, `--play` and `--audit`. Throws an Error if a named level or walk is not there.
[[nodiscard]] ShownFiles read_shown_files(const Arguments& arguments);
} // namespace amble::cli
