#pragma once
#include <cstdint>

#include <fmt/format.h>

#include "amble/support/json.hpp"

namespace amble::testing {
template <class Number>
std::string bytes_of(const std::vector<Number>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

/// Collects a glTF's binary data, and wraps it and the rest of the JSON as a GLB.
class GlbWriter {
public:
    /// Adds a buffer view with these further members, and returns its index.
    std::size_t view(std::string_view bytes, const std::string& members = "") {
        binary_.resize((binary_.size() + 3) / 4 * 4);
        const std::size_t offset = binary_.size();
        binary_ += bytes;
        return views_.add(Json::parse(
            fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {} {}}})", offset, bytes.size(), members)));
    }

    std::size_t accessor(const std::string& json) { return accessors_.add(Json::parse(json)); }

    /// Adds an accessor of `width` numbers an element, on a view of its own.
    template <class Number>
    std::size_t accessor(const std::vector<Number>& numbers, std::size_t width, const std::string& members = "") {
        constexpr int unsigned_code = sizeof(Number) == 1 ? 5121 : sizeof(Number) == 2 ? 5123 : 5125; // OpenGL's.
        const int component =
            std::is_floating_point_v<Number> ? 5126 : unsigned_code - (std::is_signed_v<Number> ? 1 : 0);
        const std::string type = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : fmt::format("VEC{}", width);
        return accessor(fmt::format(R"({{"bufferView": {}, "componentType": {}, "type": "{}", "count": {} {}}})",
                                    view(bytes_of(numbers)), component, type, numbers.size() / width, members));
    }

    /// `members` are those of the top level, such as the meshes and the nodes.
    [[nodiscard]] std::string json(const std::string& members, const std::string& buffer_members = "") const {
        return fmt::format(
            R"({{"asset": {{"version": "2.0"}}, "buffers": [{{"byteLength": {} {}}}], "bufferViews": {}, "accessors": {}, {}}})",
            binary_.size(), buffer_members, views_.dump(), accessors_.dump(), members);
    }
    [[nodiscard]] const std::string& binary() const { return binary_; }

    [[nodiscard]] std::string glb(const std::string& members) const {
        const auto word = [](std::size_t value) { return bytes_of(std::vector{static_cast<std::uint32_t>(value)}); };
        std::string text = json(members);
        text.resize((text.size() + 3) / 4 * 4, ' ');
        const std::string chunks =
            word(text.size()) + "JSON" + text + word(binary_.size()) + std::string("BIN\0", 4) + binary_;
        return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
    }

private:
    std::string binary_;
    Json views_ = Json::array();
    Json accessors_ = Json::array();
};
} // namespace amble::testing
