#pragma once
#include <optional>
#include <string>
#include <string_view>

namespace amble::importing {
/// Steps through the statements of an OBJ or MTL text, skipping blank lines and comments and joining continued lines.
class Statements {
public:
    explicit Statements(std::string_view text);

    /// Moves to the next statement; false at the end.
    bool next();
    /// Whether the keyword is `lower`, in any letter case.
    [[nodiscard]] bool is(std::string_view lower) const;
    /// The bytes of the text that are still to come.
    [[nodiscard]] std::size_t left() const { return text_.size(); }

    std::string_view keyword;
    std::string_view rest; ///< What follows it. A comment at the end is still there, since a name may have a '#'.
    std::size_t line = 0;  ///< Where the statement ends, from 1.

private:
    std::string_view next_line();

    std::string_view text_;
    bool lone_returns_; ///< Whether any line ends in CR alone.
    std::string joined_;
};

/// `text` up to the first '#'.
[[nodiscard]] inline std::string_view without_comment(std::string_view text) {
    return text.substr(0, text.find('#'));
}

/// The name that `text` spells, without quotes, outer blanks or a comment that stands apart from it.
[[nodiscard]] std::string_view name_in(std::string_view text);

/// Like parse_number, but also takes a decimal comma, and a comma after the number.
[[nodiscard]] std::optional<double> parse_obj_number(std::string_view word);
} // namespace amble::importing
