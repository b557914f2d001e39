#pragma once
#include <span>
#include <string>
#include <string_view>

#include "amble/geometry/vector.hpp"

namespace amble::detail {
/// Takes one line of a walk file apart. What it cannot read is an Error with only the cause.
class LineReader {
public:
    /// Drops the comment.
    explicit LineReader(std::string_view typed);
    LineReader(const LineReader&) = delete;
    LineReader& operator=(const LineReader&) = delete;

    /// The statement without its comment, and the comment with the blanks before it.
    [[nodiscard]] std::string_view statement() const { return statement_; }
    [[nodiscard]] std::string_view comment() const { return comment_; }

    [[nodiscard]] bool done() const { return rest_.empty(); }
    /// Empty at the end of the line.
    std::string_view word();
    /// The next word in lower case, without taking it.
    [[nodiscard]] std::string peek() const;
    /// The place in `known` of the next word. `kind` says what it should have been, for the message.
    std::size_t one_of(std::span<const std::string_view> known, std::string_view kind);
    double number();
    DVec3 point();
    /// A name in quotes; or else the words up to one of `stops`, or to the end of the line.
    std::string name(std::span<const std::string_view> stops = {});
    /// A name in quotes, or else one word.
    std::string short_name();
    void finish() const;

    /// How the statement should look, for the messages of number() and finish().
    std::string_view usage;

private:
    std::string plain_;
    std::string_view statement_;
    std::string_view comment_;
    std::string_view rest_;
};

/// `name` as LineReader::short_name() reads it back: in quotes unless it is one plain word.
[[nodiscard]] std::string written_name(std::string_view name);
} // namespace amble::detail
