#pragma once
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

// What the code for Windows shares.
namespace amble::win32 {
struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

/// Between UTF-8 and UTF-16. What is not valid becomes U+FFFD.
[[nodiscard]] std::wstring widen(std::string_view text, UINT code_page = CP_UTF8);
[[nodiscard]] std::string narrow(std::wstring_view text);

/// The one line from which a program's C library recovers these arguments.
[[nodiscard]] std::wstring command_line_of(std::span<const std::string> arguments);

[[nodiscard]] std::filesystem::path program_path();

/// The longest path that Windows allows, in characters.
constexpr DWORD longest_path = 32'768;
} // namespace amble::win32
