#pragma once
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Bytes that mean the same on every machine. Numbers of one kind go to one stream, since they compress best together.
namespace amble::page {
/// Throws the Error for bytes that no writer made.
[[noreturn]] void fail_as_damaged();

class ByteWriter {
public:
    /// Seven bits a byte, lowest first, so that small numbers are short.
    void put_unsigned(std::uint64_t value);
    void put_signed(std::int64_t value);
    /// Its length, and then itself.
    void put_text(std::string_view text);

    [[nodiscard]] const std::string& bytes() const { return bytes_; }

private:
    std::string bytes_;
};

/// It refers to the bytes that it is given. Reading past their end is an Error.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes = {}) : rest_(bytes) {}

    [[nodiscard]] std::uint64_t take_unsigned();
    [[nodiscard]] std::int64_t take_signed();
    [[nodiscard]] std::string_view take_text();
    [[nodiscard]] bool at_end() const { return rest_.empty(); }
    /// Refuses a count of items, each at least a byte long, that is more than is left: no memory is taken for those.
    void require(std::uint64_t count) const;

private:
    std::string_view rest_;
};

/// The streams as one Zstandard frame, with a checksum. Only the desktop has this one.
[[nodiscard]] std::string compress(std::span<const ByteWriter> streams);
/// The streams one after another, each as ByteWriter::put_text() writes it.
[[nodiscard]] std::string decompress(std::string_view frame);

/// Readers for the `Count` streams in what decompress() returned.
template <std::size_t Count>
[[nodiscard]] std::array<ByteReader, Count> split_streams(std::string_view joined) {
    ByteReader all(joined);
    std::array<ByteReader, Count> streams;
    for (ByteReader& stream : streams) stream = ByteReader(all.take_text());
    return streams;
}
} // namespace amble::page
