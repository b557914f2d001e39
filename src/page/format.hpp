#pragma once
#include "amble/model/members.hpp"
#include "page/bundle.hpp"

// What the writer and the reader of a Bundle agree on. A page carries its own reader, so the format has no versions.
//
// A payload is a list of parts, each as ByteWriter::put_text() writes it: the Bundle, the light, and then a WebP file
// for each image of the Bundle, in the order in which that first names them.
namespace amble::page {
/// The streams of the first part.
namespace stream {
enum : std::size_t { structure, text, indices, tables, ranks, normal_ranks, uv_ranks, count };
}

/// Round floats such as 0, 1 and 0.5 end in zero bytes, so with their bytes swapped they make short numbers.
[[nodiscard]] constexpr std::uint64_t reversed_bytes(std::uint64_t bits) {
    return __builtin_bswap64(bits);
}

template <class Value, template <class...> class Template>
constexpr bool is_instance_of = false;
template <template <class...> class Template, class... Arguments>
constexpr bool is_instance_of<Template<Arguments...>, Template> = true;

/// A vector, a quaternion or a matrix.
template <class Value>
concept GlmType = requires { Value::length(); };

/// What is stored by columns when there is a list of it.
template <class Value>
concept FloatVector = GlmType<Value> && std::is_same_v<typename Value::value_type, float>;

/// Like visit_members(), for the structs of a Bundle too.
template <class Value, class Visitor>
void visit_bundle_members(Value& value, Visitor&& visit) {
    using Plain = std::remove_const_t<Value>;
    if constexpr (std::is_same_v<Plain, Bundle>) {
        auto& [files, models, level, play, audit, settings, spawn, quality] = value;
        visit(files, models, level, play, audit, settings, spawn, quality);
    } else if constexpr (std::is_same_v<Plain, BundledFile>) {
        auto& [path, bytes] = value;
        visit(path, bytes);
    } else if constexpr (std::is_same_v<Plain, BundledModel>) {
        auto& [key, scale, up, lone_image, model] = value;
        visit(key, scale, up, lone_image, model);
    } else if constexpr (std::is_same_v<Plain, SettingValue>) {
        auto& [setting, number] = value;
        visit(setting, number);
    } else {
        visit_members(value, visit);
    }
}
} // namespace amble::page
