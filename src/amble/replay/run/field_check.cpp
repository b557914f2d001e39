#include "amble/replay/run/field_check.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "amble/support/error.hpp"
#include "amble/support/text.hpp"

namespace amble::detail {
namespace {
using Relation = FieldTest::Relation;

// In the order of Relation, and then another spelling of the first.
constexpr auto relation_signs = std::to_array<std::string_view>({"=", "!=", "<", "<=", ">", ">=", "=="});

std::optional<double> number_in(const std::string& value) {
    const std::string word = lower_case(value);
    if (word == "true" || word == "on") return 1;
    if (word == "false" || word == "off") return 0;
    return parse_number(word);
}

bool relates(double actual, Relation relation, double wanted) {
    constexpr double float_rounding = 1e-6; // A field may be a float, which holds 0.1 only this well.
    const bool equal = std::abs(actual - wanted) <= float_rounding * std::min(std::abs(wanted), 1e5);
    switch (relation) {
    case Relation::equal: return equal;
    case Relation::unequal: return !equal;
    case Relation::less: return actual < wanted && !equal;
    case Relation::at_most: return actual < wanted || equal;
    case Relation::more: return actual > wanted && !equal;
    case Relation::at_least: return actual > wanted || equal;
    }
    return false;
}

// Each number under a name of its own, such as `velocity.y`.
std::map<std::string, double> single_numbers(const ObjectState& state) {
    constexpr std::string_view parts = "xyzw";
    std::map<std::string, double> numbers;
    for (const auto& [name, values] : state.fields)
        for (std::size_t i = 0; i < values.size() && values.size() <= parts.size(); ++i)
            numbers[values.size() == 1 ? name : name + '.' + parts[i]] = values[i];
    return numbers;
}

// An exact name wins over one in another letter case.
template <class Map>
auto find_field(const Map& fields, const std::string& name) {
    if (const auto exact = fields.find(name); exact != fields.end()) return exact;
    return std::ranges::find_if(fields, [&](const auto& field) { return lower_case(field.first) == lower_case(name); });
}

struct FieldVerdict {
    std::optional<bool> holds; ///< Nothing if the test cannot be applied.
    std::string found;
};

FieldVerdict judge(const FieldTest& test, GameObject& object) {
    const ObjectState state = state_of_object(object);
    const std::string owner = quote(object.name());
    if (const auto text = find_field(state.texts, test.name); text != state.texts.end()) {
        const std::string found = fmt::format("{} has {} {}", owner, text->first, quote(text->second));
        if (test.relation > Relation::unequal) return {std::nullopt, found + ", a text, which takes only = and !="};
        return {(text->second == test.value) == (test.relation == Relation::equal), found};
    }
    const std::map<std::string, double> numbers = single_numbers(state);
    if (const auto number = find_field(numbers, test.name); number != numbers.end()) {
        const std::string found = fmt::format("{} has {} {:.9g}", owner, number->first, number->second);
        const std::optional<double> wanted = number_in(test.value);
        if (!wanted) return {std::nullopt, fmt::format("{}, and {} is not a number", found, quote(test.value))};
        if (std::isnan(number->second)) return {std::nullopt, found};
        return {relates(number->second, test.relation, *wanted), found};
    }
    std::vector<std::string_view> names;
    names.reserve(numbers.size() + state.texts.size());
    for (const auto& [name, value] : numbers) names.emplace_back(name);
    for (const auto& [name, value] : state.texts) names.emplace_back(name);
    return {std::nullopt, fmt::format("{} has no field {}{}", owner, quote(test.name), suggestion(test.name, names))};
}
} // namespace

void read_field_test(LineReader& line, Condition& condition) {
    line.usage = "field NAME FIELD =|!=|<|<=|>|>= VALUE, with spaces around the sign";
    std::vector<std::string> words;
    if (!condition.object.empty()) throw Error("write " + std::string(line.usage));
    while (!line.done() && std::ranges::count(relation_signs, line.peek()) == 0) words.push_back(line.short_name());
    if (line.done() || words.size() < 2) throw Error("write " + std::string(line.usage));
    FieldTest& test = condition.field;
    test.name = words.back();
    words.pop_back();
    for (const std::string& word : words) condition.object += (condition.object.empty() ? "" : " ") + word;
    if (condition.object.empty()) throw Error("the object's name is empty");
    test.relation = static_cast<Relation>(line.one_of(relation_signs, "sign") % (relation_signs.size() - 1));
    test.value = line.name();
    if (test.relation > Relation::unequal) static_cast<void>(require_number(test.value));
}

std::optional<std::string> why_field_fails(const Condition& condition, const std::map<ObjectId, Handle>& objects) {
    FieldVerdict best{std::nullopt, quote(condition.object) + " is gone"};
    for (const auto& [id, object] : objects) {
        if (!object) continue;
        FieldVerdict verdict = judge(condition.field, *object);
        if (verdict.holds >= best.holds) best = std::move(verdict);
    }
    if (best.holds && *best.holds != condition.negated) return std::nullopt;
    return best.found;
}
} // namespace amble::detail
