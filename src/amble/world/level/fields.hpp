#pragma once
#include <functional>
#include <initializer_list>
#include <optional>

#include "amble/geometry/vector.hpp"
#include "amble/support/json.hpp"

namespace amble {
/// The numbers that a field accepts, both ends included.
struct Range {
    double least = -1e9;
    double most = 1e9;
};
constexpr Range above_zero{.least = 1e-6};
constexpr Range not_negative{.least = 0};
constexpr Range zero_to_one{0, 1};

class Fields;

namespace detail {
/// The JSON Schema of the object.
[[nodiscard]] Json schema_of(const Fields& described);
/// Throws if `object` has a key twice, or one that was not named, with the nearest that was.
void check_keys(const Fields& described, const Json& object);
} // namespace detail

/// The keys of one JSON object in a level file. A function that names each key once, with its variable and a line of
/// help, serves to read the object, to catch misspelt keys and to write the JSON Schema; so it must name every key
/// every time. A variable whose key is absent keeps its value, which is thus the default. Mistakes are JsonErrors.
class Fields {
public:
    /// For reading `object`, which must outlive this.
    explicit Fields(const Json& object) : object_(&object) {}
    /// For describing: no variable changes.
    Fields() = default;

    /// 0 and 1 will do for a flag, as Blender's custom properties have it.
    void read(std::string_view key, bool& value, std::string_view help);
    void read(std::string_view key, std::string& value, std::string_view help);
    void read(std::string_view key, int& value, std::string_view help, Range range = {});
    void read(std::string_view key, float& value, std::string_view help, Range range = {});
    void read(std::string_view key, double& value, std::string_view help, Range range = {});
    void read(std::string_view key, DVec2& value, std::string_view help, Range range = {});
    void read(std::string_view key, DVec3& value, std::string_view help, Range range = {});
    void read(std::string_view key, std::vector<DVec3>& points, std::string_view help);
    /// Like the others, for a value with no default.
    template <class Value, class... Limits>
    void read(std::string_view key, std::optional<Value>& value, std::string_view help, Limits... range) {
        Value read_value = value.value_or(Value{});
        without_default_ = true;
        read(key, read_value, help, range...);
        if (has(key)) value = read_value;
    }

    /// Text that names another object, or a file. The schema says so, and Blender then offers a picker.
    void object_name(std::string_view key, std::string& value, std::string_view help);
    void file_name(std::string_view key, std::string& value, std::string_view help);

    /// Three numbers, or one for all three.
    void size(std::string_view key, DVec3& value, std::string_view help, Range range = above_zero);
    /// "#rrggbb" or "#rrggbbaa" in sRGB, or a list of three or four linear numbers. The result is linear.
    void color(std::string_view key, Vec4& value, std::string_view help);
    void color(std::string_view key, Vec3& value, std::string_view help);

    /// One of `words`, in any letter case; they are in the order of the enumerators.
    template <class Enum>
    void choice(std::string_view key, Enum& value, std::initializer_list<std::string_view> words,
                std::string_view help) {
        value = static_cast<Enum>(choose(key, static_cast<std::size_t>(value), words, help));
    }
    template <class Enum>
    void choice(std::string_view key, std::optional<Enum>& value, std::initializer_list<std::string_view> words,
                std::string_view help) {
        if (const std::size_t index = choose(key, words.size(), words, help); has(key))
            value = static_cast<Enum>(index);
    }

    /// The value as it is, or null, for the caller to read. `schema` is the JSON Schema of what it takes.
    const Json& any(std::string_view key, std::string_view schema, std::string_view help);

    /// Makes it a mistake to leave `key` out.
    void require(std::string_view key);
    [[nodiscard]] bool has(std::string_view key) const { return object_ != nullptr && (*object_)[key].present(); }

private:
    friend Json detail::schema_of(const Fields& described);
    friend void detail::check_keys(const Fields& described, const Json& object);

    const Json& take(std::string_view key, std::string_view help, const std::function<Json()>& schema,
                     Json absent = {});
    void read_text(std::string_view key, std::string& value, std::string_view help, std::string_view format);
    std::size_t choose(std::string_view key, std::size_t absent, std::initializer_list<std::string_view> words,
                       std::string_view help);

    const Json* object_ = nullptr;
    Json properties_ = Json::object();
    Json required_ = Json::array();
    bool without_default_ = false; ///< For the next key only.
};
} // namespace amble
