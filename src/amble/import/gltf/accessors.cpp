#include "amble/import/gltf/accessors.hpp"

#include <algorithm>
#include <cstring>

#include <fmt/format.h>

#include "amble/support/text.hpp"

namespace amble::importing {
namespace {
// Calls `action` with a zero of the C++ type that `component` names.
template <class Action>
auto with_type(ComponentCode component, Action action) {
    switch (component) {
    case ComponentCode::int8: return action(std::int8_t{});
    case ComponentCode::uint8: return action(std::uint8_t{});
    case ComponentCode::int16: return action(std::int16_t{});
    case ComponentCode::uint16: return action(std::uint16_t{});
    case ComponentCode::uint32: return action(std::uint32_t{});
    default: return action(float{});
    }
}

ComponentCode component_of(const Json& owner) {
    const Json& code = owner.at("componentType");
    for (const ComponentCode component : {ComponentCode::int8, ComponentCode::uint8, ComponentCode::int16,
                                          ComponentCode::uint16, ComponentCode::uint32, ComponentCode::float32})
        if (code.whole() == static_cast<std::size_t>(component)) return component;
    code.fail("is not a kind of number that glTF has");
}

// Where elements lie, checked to be inside their buffer view.
struct Elements {
    const char* first;
    std::size_t stride;
};

Elements locate(GltfDocument& document, const Json& owner, const AccessorShape& shape) {
    const Json& index = owner.at("bufferView");
    const std::string_view bytes = document.view(index);
    const std::size_t size = shape.width * with_type(shape.component, [](auto zero) { return sizeof zero; });
    const std::size_t stated = document.item("bufferViews", index)["byteStride"].whole_or(0);
    const std::size_t stride = stated == 0 ? size : stated;
    const std::size_t offset = owner["byteOffset"].whole_or(0);
    if (stride < size) owner.fail("has elements that are wider than their byteStride");
    if (offset + size > bytes.size() || (shape.count > 0 && shape.count - 1 > (bytes.size() - offset - size) / stride))
        owner.fail("has elements that run past the end of their buffer view");
    return {bytes.data() + offset, stride};
}

template <class Number>
std::vector<Number> read_dense(GltfDocument& document, const Json& owner, const AccessorShape& shape) {
    const Elements elements = locate(document, owner, shape);
    std::vector<Number> numbers(shape.count * shape.width);
    with_type(shape.component, [&](auto stored) {
        for (std::size_t i = 0; i < shape.count; ++i) {
            for (std::size_t k = 0; k < shape.width; ++k) {
                std::memcpy(&stored, elements.first + i * elements.stride + k * sizeof stored, sizeof stored);
                numbers[i * shape.width + k] = static_cast<Number>(+stored);
            }
        }
    });
    return numbers;
}

template <class Number>
std::vector<Number> read_numbers(GltfDocument& document, const Json& accessor, const AccessorShape& shape) {
    const bool has_view = accessor["bufferView"].present();
    if (!has_view)
        document.job.check_limit(shape.count * shape.width * sizeof(Number), limits::file_bytes,
                                 "bytes in an accessor");
    std::vector<Number> numbers =
        has_view ? read_dense<Number>(document, accessor, shape) : std::vector<Number>(shape.count * shape.width);
    const Json& sparse = accessor["sparse"];
    if (!sparse.present()) return numbers;

    AccessorShape changed = shape;
    changed.count = sparse.at("count").whole();
    const AccessorShape listed{.component = component_of(sparse.at("indices")), .count = changed.count};
    if (listed.component == ComponentCode::float32) sparse.fail("has indices that are not whole numbers");
    const auto places = read_dense<std::uint32_t>(document, sparse.at("indices"), listed);
    const auto values = read_dense<Number>(document, sparse.at("values"), changed);
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (places[i] >= shape.count) sparse.fail("has an index that is out of range");
        std::copy_n(&values[i * shape.width], shape.width, &numbers[places[i] * shape.width]);
    }
    return numbers;
}

AccessorShape shape_of_width(const Json& accessor, std::size_t width) {
    const AccessorShape shape = shape_of(accessor);
    if (shape.width != width)
        accessor.at("type").fail(fmt::format("gives {} numbers where {} are needed", shape.width, width));
    return shape;
}

// The file's own bytes, if they are 32-bit numbers of that kind with nothing between them.
std::optional<std::string_view> already_packed(GltfDocument& document, const Json& accessor, const AccessorShape& shape,
                                               ComponentCode component) {
    if (shape.component != component || accessor["sparse"].present() || is_all_zeros(accessor)) return std::nullopt;
    const Elements elements = locate(document, accessor, shape);
    if (elements.stride != 4 * shape.width) return std::nullopt;
    return std::string_view(elements.first, shape.count * elements.stride);
}
} // namespace

bool is_all_zeros(const Json& accessor) {
    return !accessor["bufferView"].present() && !accessor["sparse"].present();
}

AccessorShape shape_of(const Json& accessor) {
    static const std::map<std::string, std::size_t> widths{
        {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    const Json& type = accessor.at("type");
    if (!widths.contains(type.text())) type.fail("cannot be " + quote(type.text()) + " here");
    AccessorShape shape{component_of(accessor), widths.at(type.text()), accessor.at("count").whole()};
    if (shape.count > most_vertices) accessor.at("count").fail(fmt::format("is over the limit of {}", most_vertices));
    if (accessor["normalized"].flag_or(false) && shape.component != ComponentCode::float32)
        shape.unit = with_type(
            shape.component, [](auto zero) { return static_cast<float>(std::numeric_limits<decltype(zero)>::max()); });
    return shape;
}

std::vector<float> read_floats(GltfDocument& document, const Json& accessor, std::size_t width) {
    const AccessorShape shape = shape_of_width(accessor, width);
    std::vector<float> numbers = read_numbers<float>(document, accessor, shape);
    if (shape.unit != 1)
        for (float& number : numbers) number = std::max(number / shape.unit, -1.0f);
    return numbers;
}

std::string_view packed_floats(GltfDocument& document, const Json& accessor, std::size_t width) {
    if (const auto bytes = already_packed(document, accessor, shape_of_width(accessor, width), ComponentCode::float32))
        return *bytes;
    return document.keep(read_floats(document, accessor, width));
}

std::string_view packed_indices(GltfDocument& document, const Json& accessor, std::size_t vertices) {
    const AccessorShape shape = shape_of_width(accessor, 1);
    if (shape.component == ComponentCode::float32) accessor.fail("has indices that are not whole numbers");
    std::optional<std::string_view> bytes = already_packed(document, accessor, shape, ComponentCode::uint32);
    if (!bytes) bytes = document.keep(read_numbers<std::uint32_t>(document, accessor, shape));
    for (std::size_t at = 0; at < bytes->size(); at += sizeof(std::uint32_t)) {
        std::uint32_t index = 0;
        std::memcpy(&index, bytes->data() + at, sizeof index);
        if (index >= vertices)
            accessor.fail(fmt::format("has the vertex index {}, but there are only {} vertices", index, vertices));
    }
    return *bytes;
}
} // namespace amble::importing
