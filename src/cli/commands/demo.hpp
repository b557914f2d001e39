#pragma once
#include <filesystem>

namespace amble::cli {
/// The demo's level file, found relative to the executable, built or installed. Throws an Error if it is not there.
[[nodiscard]] std::filesystem::path find_demo();
} // namespace amble::cli
