#pragma once
#include "amble/render/quality.hpp"
#include "amble/render/view.hpp"
#include "cli/arguments/command_line.hpp"

// The flags that the commands which draw have in common.
namespace amble::cli {
/// The value of `--size`, which is 1280x720 if it is not given.
[[nodiscard]] PictureSize read_size(const Arguments& arguments);

/// The value of `--quality`.
[[nodiscard]] std::optional<Quality> read_quality(const Arguments& arguments);
} // namespace amble::cli
