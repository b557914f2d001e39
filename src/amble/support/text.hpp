#pragma once
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace amble {
/// A text file's bytes as valid UTF-8 with no byte order mark. Reads UTF-8 and UTF-16 (either order, marked or not),
/// and reads any other bytes as Windows-1252. Line ends are left as they are.
[[nodiscard]] std::string decode_text(std::string bytes);

/// `text` with each byte that is not part of valid UTF-8 read as Windows-1252.
[[nodiscard]] std::string valid_utf8(std::string_view text);

/// Removes the first line from `text` and returns it. Lines end in LF, CRLF or CR.
std::string_view take_line(std::string_view& text);

/// Removes the first word from `text` and returns it; empty when there is none left.
std::string_view take_word(std::string_view& text);

[[nodiscard]] std::string_view trim(std::string_view text);

/// Lowers ASCII letters only, whatever the locale.
[[nodiscard]] std::string lower_case(std::string_view text);

/// The finite number that the whole of `word` spells, such as `+1`, `.5` or `2e-3`.
[[nodiscard]] std::optional<double> parse_number(std::string_view word);

/// Like parse_number, but throws an Error that says what is wrong with the word, such as a decimal comma.
[[nodiscard]] double require_number(std::string_view word);

/// `text` as valid UTF-8 with control characters replaced, so that showing it cannot upset a terminal.
[[nodiscard]] std::string printable(std::string_view text);

/// Such as "1,234,567".
[[nodiscard]] std::string with_thousands(std::uint64_t number);

/// `word` in quotes for a message, shortened if it is long, with control characters replaced.
[[nodiscard]] std::string quote(std::string_view word);

/// The end of a message about an unknown word: "; did you mean 'x'?" if one of `known` is close, else the list of them.
[[nodiscard]] std::string suggestion(std::string_view word, std::span<const std::string_view> known);

/// `text` made safe as character data or a quoted attribute value, in XML and in HTML.
[[nodiscard]] std::string escape_markup(std::string_view text);
} // namespace amble
