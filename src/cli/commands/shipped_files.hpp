#pragma once
#include <filesystem>
#include <optional>

// The files that come with the program. They are found relative to the executable, whether it is built or installed.
namespace amble::cli {
/// The demo's level file. Throws an Error if it is not there.
[[nodiscard]] std::filesystem::path find_demo();

/// The file that tools/web builds, if it came with this program.
[[nodiscard]] std::optional<std::filesystem::path> find_web_runtime();
} // namespace amble::cli
