#include "amble/support/platform/transcoder.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "amble/support/platform/windows/win32.hpp"

namespace amble {
namespace {
constexpr wchar_t replacement_character = 0xFFFD;
} // namespace

Transcoder::Transcoder(const char* encoding, std::size_t unit_size) : encoding_(encoding), unit_size_(unit_size) {}

Transcoder::~Transcoder() = default;

std::string Transcoder::to_utf8(std::string_view bytes) const {
    if (encoding_ == "WINDOWS-1252") {
        std::wstring text = win32::widen(bytes, 1252);
        // Windows makes control characters of the five undefined bytes. A name must be the same as on other systems.
        std::ranges::replace_if(text, [](wchar_t c) { return c >= 0x80 && c < 0xA0; }, replacement_character);
        return win32::narrow(text);
    }
    // A wide string is UTF-16LE already. Half a unit at the end stays a replacement character.
    std::wstring text((bytes.size() + 1) / unit_size_, replacement_character);
    const std::size_t whole_bytes = bytes.size() / unit_size_ * unit_size_;
    char* const into = static_cast<char*>(std::memcpy(text.data(), bytes.data(), whole_bytes));
    if (encoding_ == "UTF-16BE") _swab(into, into, static_cast<int>(whole_bytes));
    return win32::narrow(text);
}
} // namespace amble
