#include <cmath>

#include <fmt/format.h>

#include "amble/support/error.hpp"
#include "amble/support/text.hpp"
#include "cli/arguments/command_line.hpp"

namespace amble::cli {
namespace {
double number_for(const std::string& name, std::string_view word) {
    try {
        return require_number(trim(word));
    } catch (const Error& error) {
        throw Error(name + ": " + error.what());
    }
}
} // namespace

std::span<const std::string> Arguments::all(const std::string& name) const {
    const auto found = given_.find(name);
    return found == given_.end() ? std::span<const std::string>() : found->second;
}

std::optional<std::string> Arguments::text(const std::string& name) const {
    return all(name).empty() ? std::nullopt : std::optional(all(name).back());
}

std::optional<double> Arguments::number(const std::string& name, double least, double most) const {
    if (!has(name)) return std::nullopt;
    const double value = number_for(name, *text(name));
    if (value < least || value > most)
        throw Error(fmt::format("{} must be from {} to {}, not {}", name, least, most, value));
    return value;
}

std::optional<std::int64_t> Arguments::whole_number(const std::string& name, std::int64_t least,
                                                    std::int64_t most) const {
    const std::optional<double> value = number(name, static_cast<double>(least), static_cast<double>(most));
    if (!value) return std::nullopt;
    if (*value != std::floor(*value)) throw Error(fmt::format("{} must be a whole number, not {}", name, *value));
    return static_cast<std::int64_t>(*value);
}

std::optional<std::vector<double>> Arguments::numbers(const std::string& name, std::size_t count,
                                                      char separator) const {
    if (!has(name)) return std::nullopt;
    const std::string typed = lower_case(*text(name));
    std::vector<std::string_view> words;
    for (std::size_t start = 0, end = 0; end != std::string::npos; start = end + 1) {
        end = typed.find(separator, start);
        words.push_back(std::string_view(typed).substr(start, end - start));
    }
    if (words.size() != count)
        throw Error(
            fmt::format("{} takes {} numbers with '{}' between them, not {}", name, count, separator, quote(typed)));
    std::vector<double> values;
    values.reserve(count);
    for (const std::string_view word : words) values.push_back(number_for(name, word));
    return values;
}
} // namespace amble::cli
