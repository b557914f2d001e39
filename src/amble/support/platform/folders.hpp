#pragma once
#include <filesystem>

namespace amble {
/// The folder that holds the running program, or an empty path if the system does not say.
[[nodiscard]] std::filesystem::path program_folder();
/// Where programs keep this user's settings, or an empty path if the user has no home.
[[nodiscard]] std::filesystem::path user_config_folder();
} // namespace amble
