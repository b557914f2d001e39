#include "amble/support/platform/folders.hpp"

#include <cstdlib>

#include "amble/support/platform/windows/win32.hpp"

namespace amble {
std::filesystem::path program_folder() {
    return win32::program_path().parent_path();
}

std::filesystem::path user_config_folder() {
    const wchar_t* folder = _wgetenv(L"APPDATA");
    return folder != nullptr ? folder : L"";
}
} // namespace amble
