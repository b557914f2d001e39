#include <utf8cpp/utf8.h>

#include "amble/support/platform/transcoder.hpp"
#include "amble/support/text.hpp"

namespace amble {
std::string valid_utf8(std::string_view text) {
    if (utf8::is_valid(text)) return std::string(text);
    const Transcoder windows("WINDOWS-1252", 1);
    std::string valid;
    for (std::size_t bad = utf8::find_invalid(text); bad != std::string_view::npos; bad = utf8::find_invalid(text)) {
        valid.append(text.substr(0, bad)).append(windows.to_utf8(text.substr(bad, 1)));
        text.remove_prefix(bad + 1);
    }
    return valid.append(text);
}

std::string decode_text(std::string bytes) {
    // Our formats start with an ASCII character, which in UTF-16 has a zero byte beside it.
    const bool unmarked = bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0);
    if (bytes.starts_with("\xFF\xFE") || (unmarked && bytes[1] == 0))
        bytes = Transcoder("UTF-16LE", 2).to_utf8(bytes);
    else if (bytes.starts_with("\xFE\xFF") || unmarked)
        bytes = Transcoder("UTF-16BE", 2).to_utf8(bytes);
    if (utf8::starts_with_bom(bytes)) bytes.erase(0, sizeof utf8::bom);
    return utf8::is_valid(bytes) ? std::move(bytes) : valid_utf8(bytes);
}
} // namespace amble
