#include "amble/world/level/fields.hpp"

#include <algorithm>
#include <charconv>
#include <set>
#include <utility>

#include <fmt/format.h>
#include <glm/gtc/color_space.hpp>

#include "amble/support/text.hpp"

namespace amble {
namespace {
Json number_schema(std::string_view type, Range range) {
    Json schema = Json::object({{"type", type}});
    if (range.least != Range{}.least) schema.add("minimum", range.least);
    if (range.most != Range{}.most) schema.add("maximum", range.most);
    return schema;
}

Json list_schema(std::size_t least, std::size_t most, Range range) {
    return Json::object(
        {{"type", "array"}, {"items", number_schema("number", range)}, {"minItems", least}, {"maxItems", most}});
}

Json either_schema(Json first, Json second) {
    return Json::object({{"anyOf", Json::array({std::move(first), std::move(second)})}});
}

double number_within(const Json& value, Range range) {
    const double number = value.number();
    if (number >= range.least && number <= range.most) return number;
    if (range.least == above_zero.least && number <= 0) value.fail(fmt::format("must be above 0, not {}", number));
    value.fail(fmt::format("must be from {:g} to {:g}, not {}", range.least, range.most, number));
}

template <int Count>
glm::vec<Count, double> vector_within(const Json& list, Range range) {
    static_cast<void>(list.numbers(Count));
    glm::vec<Count, double> vector;
    for (int i = 0; i < Count; ++i) vector[i] = number_within(list.items()[i], range);
    return vector;
}

Vec4 hex_color(const Json& value) {
    const std::string& text = value.text();
    const char* const end = text.data() + text.size();
    std::uint32_t bits = 0;
    if (!text.starts_with('#') || (text.size() != 7 && text.size() != 9) ||
        std::from_chars(text.data() + 1, end, bits, 16).ptr != end)
        value.fail("must be a colour such as \"#ff8000\" or [1, 0.2, 0], not " + quote(text));
    if (text.size() == 7) bits = bits << 8 | 0xFF;
    return glm::convertSRGBToLinear(Vec4(bits >> 24, bits >> 16 & 0xFF, bits >> 8 & 0xFF, bits & 0xFF) / 255.0f);
}
} // namespace

const Json& Fields::take(std::string_view key, std::string_view help, const std::function<Json()>& schema,
                         Json absent) {
    if (object_ != nullptr) return (*object_)[key];
    Json property = schema();
    property.add("description", help);
    if (!std::exchange(without_default_, false) && absent.present()) property.add("default", std::move(absent));
    properties_.add(key, std::move(property));
    return Json::absent();
}

const Json& Fields::any(std::string_view key, std::string_view schema, std::string_view help) {
    return take(key, help, [&] { return Json::parse(schema); });
}

void Fields::read(std::string_view key, bool& value, std::string_view help) {
    const Json& given = take(key, help, [] { return Json::object({{"type", "boolean"}}); }, value);
    const bool numeric = given.kind() == Json::Kind::number && (given.number() == 0 || given.number() == 1);
    value = numeric ? given.number() == 1 : given.flag_or(value);
}

void Fields::read_text(std::string_view key, std::string& value, std::string_view help, std::string_view format) {
    const auto schema = [&] {
        Json text = Json::object({{"type", "string"}});
        if (!format.empty()) text.add("format", format);
        return text;
    };
    value = take(key, help, schema, value.empty() ? Json() : Json(value)).text_or(value);
}

void Fields::read(std::string_view key, std::string& value, std::string_view help) {
    read_text(key, value, help, "");
}

void Fields::object_name(std::string_view key, std::string& value, std::string_view help) {
    read_text(key, value, help, "object-name");
}

void Fields::file_name(std::string_view key, std::string& value, std::string_view help) {
    read_text(key, value, help, "file-name");
}

void Fields::read(std::string_view key, int& value, std::string_view help, Range range) {
    const Json& given = take(key, help, [&] { return number_schema("integer", range); }, value);
    if (!given.present()) return;
    const double number = number_within(given, range);
    if (number != std::floor(number)) given.fail(fmt::format("must be a whole number, not {}", number));
    if (number < std::numeric_limits<int>::min() || number > std::numeric_limits<int>::max())
        given.fail(fmt::format("is too far from zero: {}", number));
    value = static_cast<int>(number);
}

void Fields::read(std::string_view key, float& value, std::string_view help, Range range) {
    double wide = object_ != nullptr ? value : parse_number(fmt::format("{}", value)).value_or(0); // 0.1f shows as 0.1.
    read(key, wide, help, range);
    if (has(key)) value = static_cast<float>(wide);
}

void Fields::read(std::string_view key, double& value, std::string_view help, Range range) {
    const Json& given = take(key, help, [&] { return number_schema("number", range); }, value);
    if (given.present()) value = number_within(given, range);
}

void Fields::read(std::string_view key, DVec2& value, std::string_view help, Range range) {
    const Json& given = take(key, help, [&] { return list_schema(2, 2, range); }, Json::array({value.x, value.y}));
    if (given.present()) value = vector_within<2>(given, range);
}

void Fields::read(std::string_view key, DVec3& value, std::string_view help, Range range) {
    const Json& given =
        take(key, help, [&] { return list_schema(3, 3, range); }, Json::array({value.x, value.y, value.z}));
    if (given.present()) value = vector_within<3>(given, range);
}

void Fields::read(std::string_view key, std::vector<DVec3>& points, std::string_view help) {
    const Json& given =
        take(key, help, [] { return Json::object({{"type", "array"}, {"items", list_schema(3, 3, {})}}); });
    if (given.present()) points.clear();
    for (const Json& point : given.items()) points.push_back(vector_within<3>(point, {}));
}

void Fields::size(std::string_view key, DVec3& value, std::string_view help, Range range) {
    const auto schema = [&] { return either_schema(number_schema("number", range), list_schema(3, 3, range)); };
    const Json& given = take(key, help, schema, Json::array({value.x, value.y, value.z}));
    if (!given.present()) return;
    value = given.kind() == Json::Kind::number ? DVec3(number_within(given, range)) : vector_within<3>(given, range);
}

void Fields::color(std::string_view key, Vec4& value, std::string_view help) {
    const Json& given = take(key, help, [] {
        return either_schema(Json::object({{"type", "string"}, {"pattern", "^#([0-9a-fA-F]{2}){3,4}$"}}),
                             list_schema(3, 4, not_negative));
    });
    if (!given.present()) return;
    if (given.kind() == Json::Kind::string)
        value = hex_color(given);
    else
        value = given.items().size() == 4 ? Vec4(vector_within<4>(given, not_negative))
                                          : Vec4(vector_within<3>(given, not_negative), 1);
}

void Fields::color(std::string_view key, Vec3& value, std::string_view help) {
    Vec4 with_alpha(value, 1);
    color(key, with_alpha, help);
    value = with_alpha;
}

std::size_t Fields::choose(std::string_view key, std::size_t absent, std::initializer_list<std::string_view> words,
                           std::string_view help) {
    const std::span<const std::string_view> known(words.begin(), words.size());
    const auto schema = [&] { return Json::object({{"enum", Json::array({known.begin(), known.end()})}}); };
    const Json& given = take(key, help, schema, absent < known.size() ? Json(known[absent]) : Json());
    if (!given.present()) return absent;
    const auto found = std::ranges::find(known, lower_case(given.text()));
    if (found == known.end()) given.fail("cannot be " + quote(given.text()) + suggestion(given.text(), known));
    return static_cast<std::size_t>(found - known.begin());
}

void Fields::require(std::string_view key) {
    if (object_ == nullptr)
        required_.add(key);
    else
        static_cast<void>(object_->at(key));
}

Json detail::schema_of(const Fields& described) {
    Json schema =
        Json::object({{"type", "object"}, {"properties", described.properties_}, {"additionalProperties", false}});
    if (!described.required_.items().empty()) schema.add("required", described.required_);
    return schema;
}

void detail::check_keys(const Fields& described, const Json& object) {
    std::set<std::string_view> seen;
    for (const Json& member : object.members()) {
        if (!seen.insert(member.key()).second) member.fail("is given twice");
        if (described.properties_[member.key()].present()) continue;
        std::vector<std::string_view> known;
        for (const Json& property : described.properties_.members()) known.emplace_back(property.key());
        throw JsonError(member.line(), "unknown key " + quote(member.key()) + suggestion(member.key(), known));
    }
}
} // namespace amble
