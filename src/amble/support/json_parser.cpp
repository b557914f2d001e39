#include <iterator>

#include <nlohmann/json.hpp>

#include "amble/support/json.hpp"
#include "amble/support/text.hpp"

namespace amble {
namespace {
// Copying and writing recurse, so depth needs a limit. A level's objects may nest 1,000 deep, at two JSON levels each.
constexpr std::size_t deepest_json = 4096;

// The SAX parser reports no positions, so it reads through an iterator that records how far it has got.
struct MarkingIterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* at;
    const char** mark;

    reference operator*() const { return *at; }
    MarkingIterator& operator++() {
        *mark = at++;
        return *this;
    }
    bool operator==(const MarkingIterator&) const = default;
};

// The library's message without its error code, its position and the token, which can be megabytes long.
std::string plain_cause(const std::string& message) {
    const std::size_t dash = message.find(" - ");
    const std::size_t start = dash != std::string::npos ? dash + 3 : message.find("] ") + 2;
    constexpr std::size_t longest_cause = 160;
    const std::string cause = message.substr(start, longest_cause);
    return valid_utf8(cause.substr(0, cause.find("; last read")));
}
} // namespace

class Json::Builder {
public:
    explicit Builder(std::string_view text) : text_(text), mark_(text.data()), counted_(text.data()) {}

    Json run() {
        nlohmann::json::sax_parse(MarkingIterator{std::to_address(text_.begin()), &mark_},
                                  MarkingIterator{std::to_address(text_.end()), &mark_}, this,
                                  nlohmann::json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
        return std::move(root_);
    }

    bool null() { return finish(placed({})); }
    bool boolean(bool value) { return finish(placed(value)); }
    bool number_integer(std::int64_t value) { return finish(placed(value)); }
    bool number_unsigned(std::uint64_t value) { return finish(placed(value)); }
    bool number_float(double value, const std::string&) { return finish(placed(value)); }
    bool string(std::string& value) { return finish(placed(std::move(value))); }
    bool binary(nlohmann::json::binary_t&) { return false; }
    bool start_object(std::size_t) { return open(Json::object()); }
    bool start_array(std::size_t) { return open(Json::array()); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }
    bool key(std::string& name) {
        key_ = std::move(name);
        return true;
    }

    bool parse_error(std::size_t position, const std::string&, const std::exception& error) {
        if (position > text_.size())
            throw JsonError(line(), "the JSON is cut short: the text ends before it is complete");
        const std::string_view before = trim(text_.substr(0, static_cast<std::size_t>(mark_ - text_.data())));
        if ((*mark_ == '}' || *mark_ == ']') && before.ends_with(','))
            throw JsonError(line(), std::string("not valid JSON: remove the comma before '") + *mark_ + "'");
        if (*mark_ == '\'' || *mark_ == '\xE2') // The first byte of a word processor's curly quote.
            throw JsonError(line(), "not valid JSON: text goes in straight double quotes");
        const std::string cause = plain_cause(error.what());
        if (cause != "invalid literal") throw JsonError(line(), "not valid JSON: " + cause);
        const std::size_t separator =
            text_.substr(0, static_cast<std::size_t>(mark_ - text_.data())).find_last_of(" \t\r\n:,[{");
        const std::string_view rest = text_.substr(separator + 1);
        throw JsonError(line(), "not valid JSON: " + quote(rest.substr(0, rest.find_first_of(" \t\r\n:,]}"))) +
                                    " is not a number, true, false, or text in double quotes");
    }

private:
    unsigned line() {
        for (; counted_ < mark_; ++counted_)
            if (*counted_ == '\n' || (*counted_ == '\r' && counted_[1] != '\n')) ++line_;
        return line_;
    }

    Json placed(Json value) {
        value.line_ = line();
        value.key_ = !open_.empty() && open_.back().kind_ == Kind::array ? open_.back().key_ : key_;
        return value;
    }

    bool finish(Json value) {
        if (open_.empty())
            root_ = std::move(value);
        else
            open_.back().append(std::move(value));
        return true;
    }

    bool open(Json container) {
        if (open_.size() == deepest_json)
            throw JsonError(line(), "the JSON is nested deeper than the limit of " + std::to_string(deepest_json));
        open_.push_back(placed(std::move(container)));
        return true;
    }

    bool close() {
        Json container = std::move(open_.back());
        open_.pop_back();
        return finish(std::move(container));
    }

    std::string_view text_;
    const char* mark_;    ///< The last character that the parser took.
    const char* counted_; ///< How far line ends have been counted.
    unsigned line_ = 1;
    std::string key_;
    std::vector<Json> open_;
    Json root_;
};

Json Json::parse(std::string_view text) {
    return Builder(text).run();
}
} // namespace amble
