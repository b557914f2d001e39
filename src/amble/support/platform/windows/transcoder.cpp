#include "amble/support/platform/transcoder.hpp"

#include <algorithm>

#include "amble/support/error.hpp"
#include "amble/support/platform/windows/win32.hpp"

namespace amble {
namespace {
struct Decoder {
    std::wstring (*decode)(std::string_view bytes);
};

constexpr wchar_t replacement_character = 0xFFFD;

std::wstring from_windows_1252(std::string_view bytes) {
    constexpr UINT code_page = 1252;
    std::wstring text = win32::widen(bytes, code_page);
    // Windows makes control characters of the five undefined bytes. A name must be the same as on other systems.
    std::ranges::replace_if(text, [](wchar_t c) { return c >= 0x80 && c < 0xA0; }, replacement_character);
    return text;
}

template <std::size_t high_byte>
std::wstring from_utf16(std::string_view bytes) {
    std::wstring text;
    for (; bytes.size() >= 2; bytes.remove_prefix(2))
        text +=
            static_cast<wchar_t>(static_cast<BYTE>(bytes[high_byte]) << 8 | static_cast<BYTE>(bytes[1 - high_byte]));
    if (!bytes.empty()) text += replacement_character;
    return text;
}

Decoder decoder_for(std::string_view encoding) {
    if (encoding == "WINDOWS-1252") return {from_windows_1252};
    if (encoding == "UTF-16LE") return {from_utf16<1>};
    if (encoding == "UTF-16BE") return {from_utf16<0>};
    throw Error("cannot decode " + std::string(encoding));
}
} // namespace

Transcoder::Transcoder(const char* encoding, std::size_t unit_size)
    : converter_(new Decoder(decoder_for(encoding))), unit_size_(unit_size) {}

Transcoder::~Transcoder() {
    delete static_cast<Decoder*>(converter_);
}

std::string Transcoder::to_utf8(std::string_view bytes) const {
    return win32::narrow(static_cast<Decoder*>(converter_)->decode(bytes));
}
} // namespace amble
