#include "amble/support/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <set>

#include "amble/support/error.hpp"

// Emscripten's C++ library cannot read a double. fast_float is the code that g++'s has for it.
#ifdef __EMSCRIPTEN__
#include <fast_float/fast_float.h>
using fast_float::from_chars;
#else
using std::from_chars;
#endif

namespace amble {
namespace {
constexpr std::size_t longest_quote = 60; // Bytes: a binary file's first "word" should not flood the terminal.

bool is_blank(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

bool is_control(char c) {
    return static_cast<unsigned char>(c) < ' ' || c == '\x7F';
}

// Whether the byte continues a UTF-8 character, rather than starting one.
bool is_continuation(char c) {
    return (static_cast<unsigned char>(c) & 0xC0) == 0x80;
}

// Insertions, deletions, changes and swaps of neighbours: the slips that typing makes.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1), above(b.size() + 1), row(b.size() + 1);
    std::iota(above.begin(), above.end(), std::size_t{0});
    for (std::size_t i = 1; i <= a.size(); ++i) {
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], older[j - 2] + 1);
        }
        older.swap(above);
        above.swap(row);
    }
    return above.back();
}
} // namespace

std::string_view take_line(std::string_view& text) {
    std::size_t end = 0;
    while (end < text.size() && text[end] != '\n' && text[end] != '\r') ++end;
    const std::string_view line = text.substr(0, end);
    text.remove_prefix(end);
    if (text.starts_with('\r')) text.remove_prefix(1);
    if (text.starts_with('\n')) text.remove_prefix(1);
    return line;
}

std::string_view take_word(std::string_view& text) {
    std::size_t start = 0;
    while (start < text.size() && is_blank(text[start])) ++start;
    std::size_t end = start;
    while (end < text.size() && !is_blank(text[end])) ++end;
    const std::string_view word = text.substr(start, end - start);
    text.remove_prefix(end);
    return word;
}

std::string_view trim(std::string_view text) {
    while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
    return text;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower)
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    return lower;
}

std::optional<double> parse_number(std::string_view word) {
    if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
    double value = 0;
    const auto [stop, error] = from_chars(word.data(), word.data() + word.size(), value);
    if (error != std::errc{} || stop != word.data() + word.size() || !std::isfinite(value)) return std::nullopt;
    return value;
}

double require_number(std::string_view word) {
    if (const auto value = parse_number(word)) return *value;
    std::string pointed(word);
    std::ranges::replace(pointed, ',', '.');
    if (word.ends_with(',')) throw Error(quote(word) + " ends in a comma; separate numbers with spaces");
    if (parse_number(pointed)) throw Error(quote(word) + " has a decimal comma; write " + pointed);
    if (std::ranges::count(word, ',') > 1) throw Error(quote(word) + " has commas; separate numbers with spaces");
    throw Error(quote(word) + " is not a finite number");
}

std::string printable(std::string_view text) {
    std::string shown;
    for (const char c : valid_utf8(text)) {
        // U+0080 to U+009F are controls too, and one of them starts an escape sequence.
        if (shown.ends_with('\xC2') && static_cast<unsigned char>(c) < 0xA0)
            shown.back() = '?';
        else
            shown += is_control(c) ? '?' : c;
    }
    return shown;
}

std::string with_thousands(std::uint64_t number) {
    std::string digits = std::to_string(number);
    for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, 1, ',');
    return digits;
}

std::string quote(std::string_view word) {
    if (word.size() <= longest_quote) return "'" + printable(word) + "'";
    constexpr std::size_t most_continuations = 3; // Of one character.
    std::size_t end = longest_quote;
    while (end > longest_quote - most_continuations && is_continuation(word[end])) --end;
    return "'" + printable(word.substr(0, end)) + "...'";
}

std::string suggestion(std::string_view word, std::span<const std::string_view> known) {
    const std::string typed = lower_case(word.substr(0, longest_quote));
    std::size_t least = 2 + typed.size() / 4; // Any further off, and the guess would mislead.
    std::string_view nearest;
    std::string all;
    std::set<std::string_view> listed;
    for (const std::string_view candidate : known) {
        const std::size_t distance = edit_distance(typed, lower_case(candidate.substr(0, longest_quote)));
        if (distance < least) {
            least = distance;
            nearest = candidate;
        }
        if (!candidate.empty() && listed.insert(candidate).second)
            all.append(all.empty() ? "" : ", ").append(candidate);
    }
    if (!nearest.empty()) return "; did you mean " + quote(nearest) + "?";
    constexpr std::size_t longest_list = 300; // Characters that are still worth reading through.
    return all.empty() || all.size() > longest_list ? "" : "; expected one of " + all;
}

std::string escape_markup(std::string_view text) {
    std::string safe;
    for (const char c : valid_utf8(text)) {
        switch (c) {
        case '&': safe += "&amp;"; break;
        case '<': safe += "&lt;"; break;
        case '>': safe += "&gt;"; break;
        case '"': safe += "&quot;"; break;
        case '\'': safe += "&#39;"; break;
        case '\n': safe += "&#10;"; break;
        case '\t': safe += "&#9;"; break;
        default: safe += is_control(c) ? '?' : c; // XML has no way to write the other control characters.
        }
        if (safe.ends_with("\xEF\xBF\xBE") || safe.ends_with("\xEF\xBF\xBF")) safe.back() = '\xBD'; // Nor U+FFFE/F.
    }
    return safe;
}
} // namespace amble
