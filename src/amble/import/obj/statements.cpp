#include "amble/import/obj/statements.hpp"

#include <algorithm>

#include "amble/support/text.hpp"

namespace amble::importing {
namespace {
bool has_lone_returns(std::string_view text) {
    for (std::size_t at = text.find('\r'); at != std::string_view::npos; at = text.find('\r', at + 1))
        if (at + 1 == text.size() || text[at + 1] != '\n') return true;
    return false;
}

bool is_continued(std::string_view line) {
    return line.ends_with('\\') && !line.starts_with('#') && line.find(" #") == std::string_view::npos;
}
} // namespace

Statements::Statements(std::string_view text) : text_(text), lone_returns_(has_lone_returns(text)) {}

std::string_view Statements::next_line() {
    ++line;
    if (lone_returns_) return trim(take_line(text_));
    // Searching for one character is several times faster, and these files run to gigabytes.
    const std::string_view taken = text_.substr(0, text_.find('\n'));
    text_.remove_prefix(std::min(taken.size() + 1, text_.size()));
    return trim(taken);
}

bool Statements::next() {
    while (!text_.empty()) {
        rest = next_line();
        if (is_continued(rest)) {
            joined_ = rest;
            while (is_continued(rest)) {
                joined_.back() = ' ';
                rest = next_line();
                joined_ += rest;
            }
            rest = joined_;
        }
        if (rest.starts_with("\xEF\xBB\xBF")) rest.remove_prefix(3); // Files joined end to end keep their marks.
        keyword = take_word(rest);
        if (!keyword.empty() && keyword.front() != '#') return true;
    }
    return false;
}

bool Statements::is(std::string_view lower) const {
    return std::ranges::equal(keyword, lower,
                              [](char c, char wanted) { return (c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c) == wanted; });
}

std::string_view name_in(std::string_view text) {
    text = trim(text);
    if (const std::size_t close = text.find('"', 1); text.starts_with('"') && close != std::string_view::npos)
        return text.substr(1, close - 1);
    // 3ds Max calls its materials "Material #25".
    for (std::size_t at = text.find('#', 1); at != std::string_view::npos; at = text.find('#', at + 1)) {
        const bool numbers = at + 1 < text.size() && text[at + 1] >= '0' && text[at + 1] <= '9';
        if ((text[at - 1] == ' ' || text[at - 1] == '\t') && !numbers) return trim(text.substr(0, at));
    }
    return text;
}

std::optional<double> parse_obj_number(std::string_view word) {
    if (const std::optional<double> value = parse_number(word)) return value;
    if (word.ends_with(',')) word.remove_suffix(1);
    std::string pointed(word);
    std::ranges::replace(pointed, ',', '.');
    return parse_number(pointed);
}
} // namespace amble::importing
