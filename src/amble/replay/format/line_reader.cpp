#include "amble/replay/format/line_reader.hpp"

#include <algorithm>

#include "amble/support/error.hpp"
#include "amble/support/text.hpp"

namespace amble::detail {
namespace {
// The place of the quote that closes the one at the start of `text`. Within quotes, a quote is doubled.
std::size_t closing_quote(std::string_view text) {
    std::size_t end = text.find('"', 1);
    while (end != std::string_view::npos && text.substr(end).starts_with("\"\"")) end = text.find('"', end + 2);
    return end;
}

std::size_t comment_start(std::string_view line) {
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (line[i] == '#') return i;
        if (line[i] != '"' || i == 0 || (line[i - 1] != ' ' && line[i - 1] != '\t')) continue;
        const std::size_t end = closing_quote(line.substr(i));
        if (end == std::string_view::npos) break;
        i += end;
    }
    return line.size();
}

// Text pasted from a page or a document brings no-break spaces and true minus signs with it. Names keep theirs.
std::string_view plainly(std::string_view line, std::string& storage) {
    if (line.find_first_of("\xC2\xE2") == std::string_view::npos) return line;
    const bool is_level = lower_case(trim(line)).starts_with("level");
    storage.clear();
    for (bool quoted = false; !line.empty();) {
        const bool named = quoted || (is_level && trim(storage).size() > std::string_view("level").size());
        const std::size_t space = !named && line.starts_with("\xC2\xA0") ? 2 : 0;
        const std::size_t minus = !named && line.starts_with("\xE2\x88\x92") ? 3 : 0;
        quoted = quoted != (line.front() == '"');
        storage += space > 0 ? ' ' : minus > 0 ? '-' : line.front();
        line.remove_prefix(std::max<std::size_t>(space + minus, 1));
    }
    return storage;
}
} // namespace

LineReader::LineReader(std::string_view typed) {
    const std::string_view line = plainly(typed, plain_);
    rest_ = statement_ = trim(line.substr(0, comment_start(line)));
    comment_ = statement_.empty() ? line : line.substr(statement_.data() + statement_.size() - line.data());
}

std::string_view LineReader::word() {
    const std::string_view taken = take_word(rest_);
    rest_ = trim(rest_);
    return taken;
}

std::string LineReader::peek() const {
    std::string_view rest = rest_;
    return lower_case(take_word(rest));
}

std::size_t LineReader::one_of(std::span<const std::string_view> known, std::string_view kind) {
    if (done()) throw Error("a " + std::string(kind) + " is missing" + suggestion("???", known));
    const auto found = std::ranges::find(known, peek());
    const std::string_view typed = word();
    if (found == known.end())
        throw Error("unknown " + std::string(kind) + " " + quote(typed) + suggestion(typed, known));
    return found - known.begin();
}

double LineReader::number() {
    if (done()) throw Error("a number is missing; write " + std::string(usage));
    return require_number(word());
}

DVec3 LineReader::point() {
    return DVec3{number(), number(), number()};
}

std::string LineReader::name(std::span<const std::string_view> stops) {
    if (done() || rest_.starts_with('"')) return short_name();
    const char* const start = rest_.data();
    std::string_view last = word();
    while (!done() && std::ranges::count(stops, peek()) == 0) last = word();
    return {start, last.data() + last.size()};
}

std::string LineReader::short_name() {
    if (done()) throw Error("a name is missing; write " + std::string(usage));
    if (!rest_.starts_with('"')) return std::string(word());
    const std::size_t end = closing_quote(rest_);
    if (end == std::string_view::npos) throw Error("a quote is not closed");
    std::string name;
    for (std::size_t i = 1; i < end; i += rest_[i] == '"' ? 2 : 1) name += rest_[i];
    rest_ = trim(rest_.substr(end + 1));
    return name;
}

void LineReader::finish() const {
    if (!done()) throw Error(quote(rest_) + " is left over; write " + std::string(usage));
}

std::string written_name(std::string_view name) {
    if (!name.empty() && name.find_first_of(" \t\n\r\v\f#\"") == std::string_view::npos) return std::string(name);
    std::string quoted = "\"";
    for (const char c : name) quoted.append(c == '"' ? 2 : 1, c);
    return quoted + '"';
}
} // namespace amble::detail
