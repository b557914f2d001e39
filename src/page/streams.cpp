#include "page/streams.hpp"

#include <zstd.h>

#include "amble/support/error.hpp"
#include "page/limits.hpp"

namespace amble::page {
namespace {
constexpr unsigned bits_a_byte = 7;
constexpr unsigned more_follows = 1U << bits_a_byte;
} // namespace

void fail_as_damaged() {
    throw Error("the page is damaged or cut short; ask for it to be sent again");
}

void ByteWriter::put_unsigned(std::uint64_t value) {
    for (; value >= more_follows; value >>= bits_a_byte) bytes_ += static_cast<char>(value | more_follows);
    bytes_ += static_cast<char>(value);
}

// The sign goes in the lowest bit.
void ByteWriter::put_signed(std::int64_t value) {
    put_unsigned(static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63));
}

void ByteWriter::put_text(std::string_view text) {
    put_unsigned(text.size());
    bytes_ += text;
}

std::uint64_t ByteReader::take_unsigned() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && !rest_.empty(); shift += bits_a_byte) {
        const auto byte = static_cast<unsigned char>(rest_.front());
        rest_.remove_prefix(1);
        value |= std::uint64_t{byte & (more_follows - 1)} << shift;
        if (byte < more_follows) return value;
    }
    fail_as_damaged();
}

std::int64_t ByteReader::take_signed() {
    const std::uint64_t folded = take_unsigned();
    return static_cast<std::int64_t>(folded >> 1 ^ (0 - (folded & 1)));
}

std::string_view ByteReader::take_text() {
    const std::uint64_t size = take_unsigned();
    require(size);
    const std::string_view text = rest_.substr(0, static_cast<std::size_t>(size));
    rest_.remove_prefix(text.size());
    return text;
}

void ByteReader::require(std::uint64_t count) const {
    if (count > rest_.size()) fail_as_damaged();
}

std::string decompress(std::string_view frame) {
    const unsigned long long size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    if (size > most_memory) fail_as_damaged(); // The library's codes for a fault are the largest numbers.
    std::string bytes(static_cast<std::size_t>(size), '\0');
    if (ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size()) != bytes.size()) fail_as_damaged();
    return bytes;
}
} // namespace amble::page
