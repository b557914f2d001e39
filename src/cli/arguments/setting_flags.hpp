#pragma once
#include "amble/world/sandbox.hpp"
#include "cli/arguments/command_line.hpp"

namespace amble::cli {
/// `options`, and a flag for each setting, `--spawn` and `--kernel`.
[[nodiscard]] std::vector<Option> with_setting_flags(std::vector<Option> options);

/// Reads the flags that with_setting_flags() adds.
[[nodiscard]] SandboxOptions read_setting_flags(const Arguments& arguments);

/// The value of `--jobs`; 0, for one thread a core, if it is not given.
[[nodiscard]] unsigned read_jobs(const Arguments& arguments);
} // namespace amble::cli
