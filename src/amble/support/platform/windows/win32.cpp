#include "amble/support/platform/windows/win32.hpp"

#include <limits>

#include "amble/support/error.hpp"

namespace amble::win32 {
namespace {
int length_of(std::size_t size) {
    if (size > std::numeric_limits<int>::max()) throw Error("the text is too long to decode");
    return static_cast<int>(size);
}
} // namespace

std::wstring widen(std::string_view text, UINT code_page) {
    std::wstring wide(text.size(), L'\0');
    const int length = length_of(text.size());
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the length is given.
    wide.resize(MultiByteToWideChar(code_page, 0, text.data(), length, wide.data(), length));
    return wide;
}

std::string narrow(std::wstring_view text) {
    const auto convert = [&](char* into, int room) {
        // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the length is given.
        return WideCharToMultiByte(CP_UTF8, 0, text.data(), length_of(text.size()), into, room, nullptr, nullptr);
    };
    std::string bytes(convert(nullptr, 0), '\0');
    convert(bytes.data(), length_of(bytes.size()));
    return bytes;
}

std::wstring command_line_of(std::span<const std::string> arguments) {
    std::string line;
    for (const std::string& argument : arguments) {
        line += line.empty() ? "\"" : " \"";
        // Backslashes stand for themselves, except before a quote, where two stand for one.
        std::size_t backslashes = 0;
        for (const char c : argument) {
            if (c == '"') line.append(backslashes + 1, '\\');
            backslashes = c == '\\' ? backslashes + 1 : 0;
            line += c;
        }
        line.append(backslashes, '\\').push_back('"');
    }
    return widen(line);
}

std::filesystem::path program_path() {
    std::wstring path(longest_path, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), longest_path));
    return path;
}
} // namespace amble::win32
