#pragma once
#include "amble/render/quality.hpp"
#include "amble/render/view.hpp"
#include "cli/arguments/command_line.hpp"

// What `amble walk` and `amble render` both take.
namespace amble::cli {
/// Of `--size`, which is 1280x720 if it is not given.
[[nodiscard]] PictureSize read_size(const Arguments& arguments);

/// Of `--quality`.
[[nodiscard]] std::optional<Quality> read_quality(const Arguments& arguments);
} // namespace amble::cli
