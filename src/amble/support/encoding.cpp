#include <algorithm>
#include <array>
#include <cerrno>

#include <iconv.h>

#include "amble/support/error.hpp"
#include "amble/support/text.hpp"

namespace amble {
namespace {
constexpr std::string_view replacement_character = "\xEF\xBF\xBD";

// Units of `unit_size` bytes that `encoding` does not define become the replacement character.
std::string convert_to_utf8(std::string_view bytes, const char* encoding, std::size_t unit_size) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) throw Error(std::string("cannot decode ") + encoding);
    std::string text;
    char* in = const_cast<char*>(bytes.data());
    std::size_t in_left = bytes.size();
    while (in_left > 0) {
        std::array<char, 4096> chunk;
        char* out = chunk.data();
        std::size_t out_left = chunk.size();
        const bool stopped = iconv(converter, &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1);
        const bool undefined = stopped && errno != E2BIG;
        text.append(chunk.data(), out);
        if (!undefined) continue;
        const std::size_t skipped = std::min(unit_size, in_left);
        text += replacement_character;
        in += skipped;
        in_left -= skipped;
    }
    iconv_close(converter);
    return text;
}

// The length of the valid UTF-8 sequence that starts `text`, or 0. Overlong forms and surrogates are not valid.
std::size_t sequence_length(std::string_view text) {
    const auto byte = [&](std::size_t i) { return i < text.size() ? static_cast<unsigned char>(text[i]) : 0; };
    const int lead = byte(0);
    if (lead < 0x80) return 1;
    if (lead < 0xC2 || lead > 0xF4) return 0;
    const int least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    const int most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    if (byte(1) < least || byte(1) > most) return 0;
    const std::size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    for (std::size_t i = 2; i < length; ++i)
        if ((byte(i) & 0xC0) != 0x80) return 0;
    return length;
}

bool is_ascii(std::string_view text) {
    unsigned char all = 0;
    for (const char c : text) all |= static_cast<unsigned char>(c);
    return all < 0x80;
}
} // namespace

std::string valid_utf8(std::string_view text) {
    std::string valid;
    valid.reserve(text.size());
    while (!text.empty()) {
        std::size_t length = sequence_length(text);
        if (length > 0) {
            valid += text.substr(0, length);
        } else {
            while (length < text.size() && sequence_length(text.substr(length)) == 0) ++length;
            valid += convert_to_utf8(text.substr(0, length), "WINDOWS-1252", 1);
        }
        text.remove_prefix(length);
    }
    return valid;
}

std::string decode_text(std::string bytes) {
    // Our formats start with an ASCII character, so a zero beside it gives away UTF-16 that has no mark.
    const bool unmarked = bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0);
    if (bytes.starts_with("\xFF\xFE") || (unmarked && bytes[1] == 0))
        bytes = convert_to_utf8(bytes, "UTF-16LE", 2);
    else if (bytes.starts_with("\xFE\xFF") || unmarked)
        bytes = convert_to_utf8(bytes, "UTF-16BE", 2);
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
    if (is_ascii(bytes)) return bytes;
    return valid_utf8(bytes);
}
} // namespace amble
