#include "amble/support/platform/folders.hpp"

#include <cstdlib>

namespace amble {
std::filesystem::path program_folder() {
    std::error_code unknown;
    return std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path();
}

std::filesystem::path user_config_folder() {
    const auto folder = [](const char* variable) {
        const char* value = std::getenv(variable);
        return std::filesystem::path(value != nullptr ? value : "");
    };
    if (folder("XDG_CONFIG_HOME").is_absolute()) return folder("XDG_CONFIG_HOME");
    return folder("HOME").is_absolute() ? folder("HOME") / ".config" : std::filesystem::path();
}
} // namespace amble
