#pragma once
#include <bit>
#include <cstdint>
#include <string>
#include <vector>

namespace amble::demo {
static_assert(std::endian::native == std::endian::little, "glTF and WAV numbers are written as they lie in memory");

template <class T>
[[nodiscard]] std::string bytes_of(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

/// As four bytes.
[[nodiscard]] inline std::string size_bytes(std::size_t size) {
    return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(size)});
}
} // namespace amble::demo
