#pragma once
#include <fmt/core.h>
#include <stb_image_write.h>

#include "amble/import/import.hpp"
#include "amble/model/placement.hpp"
#include "amble/model/statistics.hpp"
#include "amble/support/json.hpp"
#include "testing/expect.hpp"
#include "testing/scratch_folder.hpp"

namespace amble::testing {
/// A scratch folder whose files can be imported.
class Importing : public ::testing::Test {
protected:
    std::shared_ptr<const Model> import(std::string_view name, std::string_view bytes,
                                        const ImportOptions& options = {}) {
        return import_model(folder.write(name, bytes), options);
    }
    std::string refusal(std::string_view name, std::string_view bytes) {
        return error_of([&] { return import(name, bytes); });
    }

    ScratchFolder folder;
};

/// Three for each triangle, in the scene's space and the model's order.
inline std::vector<DVec3> corners_of(const Model& model) {
    std::vector<DVec3> corners;
    const std::vector<Affine> placements = node_placements(model);
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        if (!model.nodes[i].mesh) continue;
        for (const Primitive& primitive : model.nodes[i].mesh->primitives)
            for (const std::uint32_t index : primitive.indices)
                corners.push_back(placements[i] * DVec3(primitive.positions[index]));
    }
    return corners;
}

inline ::testing::AssertionResult has_corners(const Model& model, const std::vector<DVec3>& wanted,
                                              double tolerance = 1e-6) {
    const std::vector<DVec3> corners = corners_of(model);
    if (corners.size() != wanted.size())
        return ::testing::AssertionFailure() << corners.size() << " corners, not " << wanted.size();
    for (std::size_t i = 0; i < corners.size(); ++i)
        if (!(glm::distance(corners[i], wanted[i]) <= tolerance))
            return ::testing::AssertionFailure()
                   << fmt::format("corner {} is at {} {} {}", i, corners[i].x, corners[i].y, corners[i].z);
    return ::testing::AssertionSuccess();
}

inline const Primitive& first_primitive(const Model& model) {
    for (const Node& node : model.nodes)
        if (node.mesh) return node.mesh->primitives.at(0);
    throw std::logic_error("the model has no mesh");
}

inline std::string warnings_of(const Model& model) {
    std::string all;
    for (const std::string& warning : model.warnings) all += warning + "\n";
    return all;
}

/// A PNG one pixel high.
inline std::string png(const std::vector<std::uint8_t>& rgba = {255, 0, 0, 255}) {
    std::string bytes;
    const auto append = [](void* out, void* data, int size) {
        static_cast<std::string*>(out)->append(static_cast<char*>(data), size);
    };
    stbi_write_png_to_func(append, &bytes, static_cast<int>(rgba.size() / 4), 1, 4, rgba.data(), 0);
    return bytes;
}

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
        const int component =
            std::is_floating_point_v<Number>
                ? 5126
                : 5118 + 2 * sizeof(Number) - (sizeof(Number) == 4 ? 2 : 0) + (std::is_signed_v<Number> ? 0 : 1);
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
        const std::string text = json(members);
        const std::string chunks =
            word(text.size()) + "JSON" + text + word(binary_.size()) + std::string("BIN\0", 4) + binary_;
        return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
    }

private:
    std::string binary_;
    Json views_ = Json::array();
    Json accessors_ = Json::array();
};

inline const std::vector<DVec3> sample_triangle{{0, 0, 0}, {2, 0, 0}, {0, 1, -3}};

/// Its accessor 0 holds sample_triangle.
inline GlbWriter triangle_glb() {
    GlbWriter writer;
    writer.accessor<float>({0, 0, 0, 2, 0, 0, 0, 1, -3}, 3);
    return writer;
}

inline const std::string triangle_mesh = R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], )";
inline const std::string one_node = R"("nodes": [{"mesh": 0}])";
} // namespace amble::testing
