#pragma once
#include <filesystem>

namespace amble {
/// The demo's level file, whatever the working folder. It is looked for in assets/ beside the program, in assets/ and
/// share/amble/ one folder up, then in the source tree that the program was built from. Throws an Error that lists
/// those.
[[nodiscard]] std::filesystem::path find_demo();
} // namespace amble
