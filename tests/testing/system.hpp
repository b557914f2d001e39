#pragma once
#include <cstdlib>
#include <filesystem>
#include <string>

#include <sys/stat.h>

// Where the tests meet a difference between Windows and other systems.
namespace amble::testing {
#ifdef _WIN32
inline constexpr bool on_windows = true;

inline void set_variable(const char* name, const char* value) {
    _putenv_s(name, value);
}

/// A folder on Windows cannot hold a pipe.
[[nodiscard]] inline bool make_pipe(const std::filesystem::path& /*path*/) {
    return false;
}
#else
inline constexpr bool on_windows = false;

inline void set_variable(const char* name, const char* value) {
    setenv(name, value, 1);
}

[[nodiscard]] inline bool make_pipe(const std::filesystem::path& path) {
    return mkfifo(path.c_str(), 0600) == 0;
}
#endif

/// `text` with this system's separator between folders, as a message has it.
[[nodiscard]] inline std::string native(std::string text) {
    for (char& c : text)
        if (c == '/') c = std::filesystem::path::preferred_separator;
    return text;
}
} // namespace amble::testing
