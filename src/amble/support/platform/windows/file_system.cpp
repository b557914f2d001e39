#include "amble/support/platform/file_system.hpp"

#include <array>

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

#include "amble/support/platform/windows/win32.hpp"

namespace amble {
namespace fs = std::filesystem;
namespace {
// Unlike fs::canonical(), this follows links. Empty if there is no such file on a local drive.
fs::path final_path(const fs::path& path) {
    HANDLE opened = CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    if (opened == INVALID_HANDLE_VALUE) return {};
    const win32::Handle file(opened);
    std::wstring name(win32::longest_path, L'\0');
    name.resize(GetFinalPathNameByHandleW(file.get(), name.data(), win32::longest_path, 0));

    constexpr std::wstring_view prefix = LR"(\\?\)"; // After it comes a drive, or else UNC and a server.
    return name.find(L':') == prefix.size() + 1 ? name.substr(prefix.size()) : L"";
}

std::wstring full_path(const fs::path& path) {
    std::wstring name(win32::longest_path, L'\0');
    name.resize(GetFullPathNameW(path.c_str(), win32::longest_path, name.data(), nullptr));
    return name;
}
} // namespace

// The C library's fopen() knows neither "x" nor "e".
std::FILE* open_file(const fs::path& path, OpenMode mode) {
    struct Opening {
        int flags;
        const char* stream_mode;
    };
    constexpr int writing = _O_WRONLY | _O_CREAT;
    constexpr std::array openings{Opening{_O_RDONLY, "rb"}, Opening{writing | _O_TRUNC, "wb"},
                                  Opening{writing | _O_APPEND, "ab"}, Opening{writing | _O_EXCL, "wb"}};
    const Opening& opening = openings.at(static_cast<std::size_t>(mode));
    const int descriptor = _wopen(path.c_str(), opening.flags | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
    if (descriptor < 0) return nullptr;
    std::FILE* file = _fdopen(descriptor, opening.stream_mode);
    if (file == nullptr) _close(descriptor);
    return file;
}

// Windows replaces no file that is open. A reader, such as a virus scanner, usually lets go of it within a second.
std::error_code replace_file(const fs::path& from, const fs::path& to) {
    constexpr int attempts = 20;
    constexpr DWORD pause_milliseconds = 50;
    for (int attempt = 1; MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) == 0; ++attempt) {
        const DWORD error = GetLastError();
        if (attempt == attempts || (error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION))
            return {static_cast<int>(error), std::system_category()};
        Sleep(pause_milliseconds);
    }
    return {};
}

bool is_device(const fs::path& path) {
    return full_path(path).starts_with(LR"(\\.\)");
}

fs::path real_path(const fs::path& path) {
    fs::path full = full_path(path);
    if (full.empty()) return path;
    if (!full.has_root_name()) return full; // It is on a network share.
    if (fs::path real = final_path(full); !real.empty()) return real;
    const fs::path folder = final_path(full.parent_path());
    return folder.empty() ? full : folder / full.filename();
}

// fs::last_write_time() counts whole seconds here, and so would miss a second save within one.
FileStamp stamp_of(const fs::path& path) {
    WIN32_FILE_ATTRIBUTE_DATA file{};
    if (GetFileAttributesExW(path.c_str(), GetFileExInfoStandard, &file) == 0) return {};
    const auto joined = [](DWORD high, DWORD low) { return std::uint64_t{high} << 32 | low; };
    return {static_cast<std::int64_t>(joined(file.ftLastWriteTime.dwHighDateTime, file.ftLastWriteTime.dwLowDateTime)),
            joined(file.nFileSizeHigh, file.nFileSizeLow)};
}

unsigned process_id() {
    return GetCurrentProcessId();
}
} // namespace amble
