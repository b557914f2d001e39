#pragma once
#include "amble/import/gltf/document.hpp"

// assimp takes quantised numbers for floats, and trusts the ranges that a file states. These read them safely.
namespace amble::importing {
/// glTF's codes for the kinds of number.
enum class ComponentCode { int8 = 5120, uint8 = 5121, int16 = 5122, uint16 = 5123, uint32 = 5125, float32 = 5126 };

struct AccessorShape {
    ComponentCode component = ComponentCode::float32;
    std::size_t width = 1; ///< Numbers in an element.
    std::size_t count = 0; ///< Elements.
    float unit = 1;        ///< The stored number that stands for 1.
};

[[nodiscard]] AccessorShape shape_of(const Json& accessor);

/// Whether it stores no numbers, which glTF defines to mean zeros.
[[nodiscard]] bool is_all_zeros(const Json& accessor);

/// The accessor's numbers, `width` to an element; it is a mistake if its elements have another.
[[nodiscard]] std::vector<float> read_floats(GltfDocument& document, const Json& accessor, std::size_t width);

/// The same as bytes, which are those of the file itself where it has them in that form.
[[nodiscard]] std::string_view packed_floats(GltfDocument& document, const Json& accessor, std::size_t width);

/// The bytes of an accessor of indices, as 32-bit numbers. It is a mistake if one is not below `vertices`.
[[nodiscard]] std::string_view packed_indices(GltfDocument& document, const Json& accessor, std::size_t vertices);
} // namespace amble::importing
