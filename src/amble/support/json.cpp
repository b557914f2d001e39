#include "amble/support/json.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "amble/support/text.hpp"

namespace amble {
namespace {
std::string name_of(Json::Kind kind) {
    constexpr std::array names{"null", "true or false", "a number", "text", "a list", "an object"};
    return names[static_cast<std::size_t>(kind)];
}

void write_quoted(std::string& out, std::string_view text) {
    out += '"';
    for (const char c : valid_utf8(text)) {
        if (c == '"' || c == '\\') out += '\\';
        if (static_cast<unsigned char>(c) < ' ')
            out += fmt::format("\\u{:04x}", static_cast<int>(c));
        else
            out += c;
    }
    out += '"';
}

void start_line(std::string& out, int depth) {
    out.append("\n").append(2 * static_cast<std::size_t>(depth), ' ');
}
} // namespace

Json Json::array(std::vector<Json> items) {
    Json made;
    made.kind_ = Kind::array;
    made.value_ = std::move(items);
    return made;
}

Json Json::object(std::initializer_list<std::pair<std::string_view, Json>> members) {
    Json made = array();
    made.kind_ = Kind::object;
    for (const auto& [key, member] : members) made.add(key, member);
    return made;
}

const Json& Json::absent() {
    static const Json null;
    return null;
}

Json Json::emptied() const {
    Json made = object();
    made.key_ = key_;
    made.line_ = line_;
    return made;
}

const Json& Json::operator[](std::string_view key) const {
    const std::span<const Json> all = members();
    const auto found = std::ranges::find(all, key, &Json::key_);
    return found == all.end() ? absent() : *found;
}

const Json& Json::at(std::string_view key) const {
    const Json& member = (*this)[key];
    if (!member.present()) fail("lacks " + quote(key));
    return member;
}

bool Json::flag() const {
    expect(Kind::boolean);
    return std::get<double>(value_) != 0;
}

double Json::number() const {
    expect(Kind::number);
    return std::get<double>(value_);
}

std::size_t Json::whole() const {
    constexpr double largest_exact = 0x1p53;
    const double value = number();
    if (value < 0 || value > largest_exact || value != std::floor(value))
        fail(fmt::format("must be a whole number from 0 up, not {}", value));
    return static_cast<std::size_t>(value);
}

const std::string& Json::text() const {
    expect(Kind::string);
    return std::get<std::string>(value_);
}

std::vector<double> Json::numbers(std::size_t count) const {
    if (kind_ != Kind::array || items().size() != count) fail(fmt::format("must be a list of {} numbers", count));
    std::vector<double> values;
    values.reserve(count);
    for (const Json& item : items()) values.push_back(item.number());
    return values;
}

std::size_t Json::add(Json item) {
    expect(Kind::array);
    append(std::move(item));
    return items().size() - 1;
}

void Json::add(std::string_view key, Json member) {
    expect(Kind::object);
    member.key_ = key;
    append(std::move(member));
}

void Json::append(Json child) {
    std::get<std::vector<Json>>(value_).push_back(std::move(child));
}

void Json::fail(const std::string& complaint) const {
    throw JsonError(line_, (key_.empty() ? "the document" : quote(key_)) + " " + complaint);
}

void Json::expect(Kind kind) const {
    if (kind_ != kind)
        fail("must be " + name_of(kind) + ", not " + (kind_ == Kind::string ? quote(text()) : name_of(kind_)));
}

std::span<const Json> Json::children(Kind kind) const {
    if (!present()) return {};
    expect(kind);
    return std::get<std::vector<Json>>(value_);
}

std::string Json::dump(bool indented) const {
    std::string out;
    write(out, indented ? 0 : -1);
    return out;
}

// A negative depth keeps everything on one line.
void Json::write(std::string& out, int depth) const {
    switch (kind_) {
    case Kind::null: out += "null"; return;
    case Kind::boolean: out += flag() ? "true" : "false"; return;
    case Kind::number: out += std::isfinite(number()) ? fmt::format("{}", number() + 0.0) : "null"; return;
    case Kind::string: write_quoted(out, text()); return;
    default: break;
    }
    const bool keyed = kind_ == Kind::object;
    const std::span<const Json> all = children(kind_);
    const bool broken = keyed && depth >= 0 && !all.empty();
    out += keyed ? '{' : '[';
    for (const Json& child : all) {
        if (&child != all.data()) out += broken ? "," : ", ";
        if (broken) start_line(out, depth + 1);
        if (keyed) {
            write_quoted(out, child.key_);
            out += ": ";
        }
        child.write(out, broken ? depth + 1 : depth);
    }
    if (broken) start_line(out, depth);
    out += keyed ? '}' : ']';
}
} // namespace amble
