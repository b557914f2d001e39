#include "amble/support/platform/transcoder.hpp"

#include <algorithm>
#include <cstdint>

#include <iconv.h>

#include "amble/support/error.hpp"

namespace amble {
Transcoder::Transcoder(const char* encoding, std::size_t unit_size)
    : converter_(iconv_open("UTF-8", encoding)), unit_size_(unit_size) {
    if (reinterpret_cast<std::intptr_t>(converter_) == -1) throw Error(std::string("cannot decode ") + encoding);
}

Transcoder::~Transcoder() {
    iconv_close(converter_);
}

std::string Transcoder::to_utf8(std::string_view bytes) const {
    constexpr std::string_view replacement = "\xEF\xBF\xBD"; // No unit becomes more bytes than this.
    std::string text((bytes.size() / unit_size_ + 1) * replacement.size(), '\0');
    char* in = const_cast<char*>(bytes.data());
    char* out = text.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = text.size();
    while (in_left > 0 && iconv(converter_, &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1)) {
        const std::size_t skipped = std::min(unit_size_, in_left);
        in += skipped;
        in_left -= skipped;
        out = std::ranges::copy(replacement, out).out;
        out_left -= replacement.size();
    }
    text.resize(text.size() - out_left);
    return text;
}
} // namespace amble
