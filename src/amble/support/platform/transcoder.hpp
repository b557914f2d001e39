#pragma once
#include <string>
#include <string_view>

namespace amble {
/// Converts text to UTF-8 with the system's own converter.
class Transcoder {
public:
    /// `encoding` is WINDOWS-1252, UTF-16LE or UTF-16BE, and `unit_size` is the bytes in one of its code units.
    /// Throws an Error if the system lacks that encoding.
    Transcoder(const char* encoding, std::size_t unit_size);
    Transcoder(const Transcoder&) = delete;
    Transcoder& operator=(const Transcoder&) = delete;
    ~Transcoder();

    /// A unit that the encoding does not define becomes U+FFFD.
    [[nodiscard]] std::string to_utf8(std::string_view bytes) const;

private:
#ifdef _WIN32
    std::string encoding_;
#else
    void* converter_;
#endif
    std::size_t unit_size_;
};
} // namespace amble
