#pragma once
#include <concepts>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "amble/support/error.hpp"

namespace amble {
/// A mistake in a JSON text. It does not know its file: catch it and throw `Error(file, line, what())`.
class JsonError : public Error {
public:
    JsonError(std::size_t at_line, const std::string& cause) : Error(cause), line(at_line) {}
    std::size_t line; ///< From 1; 0 for a value that was not parsed.
};

/// A JSON value that remembers its line and its key, so that a reader that finds the wrong thing can say where.
/// Every accessor throws a JsonError if the value is of another kind. Null stands for an absent value.
/// References and spans last until the value that they came from is changed or destroyed.
class Json {
public:
    enum class Kind { null, boolean, number, string, array, object };

    Json() = default;
    Json(bool value) : kind_(Kind::boolean), value_(value ? 1.0 : 0.0) {}
    template <class Number>
        requires std::integral<Number> || std::floating_point<Number>
    Json(Number value) : kind_(Kind::number), value_(static_cast<double>(value)) {}
    Json(std::string value) : kind_(Kind::string), value_(std::move(value)) {}
    Json(std::string_view value) : Json(std::string(value)) {}
    Json(const char* value) : Json(std::string(value)) {}
    [[nodiscard]] static Json array(std::vector<Json> items = {});
    [[nodiscard]] static Json object(std::initializer_list<std::pair<std::string_view, Json>> members = {});

    /// Reads UTF-8 text, which may have comments. Throws a JsonError for a mistake, or nesting over 4,096 deep.
    [[nodiscard]] static Json parse(std::string_view text);
    /// On one line, or with a line for each member of an object if `indented`. A number that is not finite is null.
    [[nodiscard]] std::string dump(bool indented = false) const;

    /// The null value that is returned for a missing member.
    [[nodiscard]] static const Json& absent();
    /// An object with no members, at this value's key and line.
    [[nodiscard]] Json emptied() const;

    [[nodiscard]] Kind kind() const { return kind_; }
    [[nodiscard]] bool present() const { return kind_ != Kind::null; }
    /// Its name in its object. The items of a parsed array have the array's.
    [[nodiscard]] const std::string& key() const { return key_; }
    [[nodiscard]] std::size_t line() const { return line_; }

    /// A member of an object, or null if it or the object is absent.
    [[nodiscard]] const Json& operator[](std::string_view key) const;
    /// A member that must be there.
    [[nodiscard]] const Json& at(std::string_view key) const;
    /// The items of an array; none for null.
    [[nodiscard]] std::span<const Json> items() const { return children(Kind::array); }
    /// The members of an object, in the order written; none for null.
    [[nodiscard]] std::span<const Json> members() const { return children(Kind::object); }

    [[nodiscard]] bool flag() const;
    [[nodiscard]] double number() const;
    /// A whole number that is not negative.
    [[nodiscard]] std::size_t whole() const;
    [[nodiscard]] const std::string& text() const;
    /// An array of exactly `count` numbers.
    [[nodiscard]] std::vector<double> numbers(std::size_t count) const;
    [[nodiscard]] bool flag_or(bool fallback) const { return present() ? flag() : fallback; }
    [[nodiscard]] double number_or(double fallback) const { return present() ? number() : fallback; }
    [[nodiscard]] std::size_t whole_or(std::size_t fallback) const { return present() ? whole() : fallback; }
    [[nodiscard]] std::string text_or(std::string_view fallback) const {
        return present() ? text() : std::string(fallback);
    }

    /// Appends to an array, and returns the item's index.
    std::size_t add(Json item);
    /// Appends to an object.
    void add(std::string_view key, Json member);

    /// Throws a JsonError at this value's line that reads `'key' complaint`.
    [[noreturn]] void fail(const std::string& complaint) const;

private:
    class Builder;
    void append(Json child);
    void expect(Kind kind) const;
    [[nodiscard]] std::span<const Json> children(Kind kind) const;
    void write(std::string& out, int depth) const;

    Kind kind_ = Kind::null;
    unsigned line_ = 0;
    std::string key_;
    std::variant<double, std::string, std::vector<Json>> value_;
};
} // namespace amble
