#pragma once
#include <filesystem>

namespace amble::cli {
/// The demo's level file, found from the program's own place, built or installed. Throws an Error if it is not there.
[[nodiscard]] std::filesystem::path find_demo();
} // namespace amble::cli
