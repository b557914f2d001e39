#include "page/desktop/writer.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "amble/model/material_textures.hpp"
#include "page/columns.hpp"
#include "page/format.hpp"

namespace amble::page {
namespace {
// Steps in one unit. Powers of two leave trailing zeros, which cost nothing.
constexpr float normal_steps = 128;  // A quarter of a degree at worst.
constexpr float uv_steps = 16'384;   // An eighth of a texel at worst, in the largest image.
constexpr float color_steps = 4'096; // Linear, so dark colours need this many.

/// Coordinates that a texture's transform magnifies are kept as they are.
bool magnifies_coordinates(const Material* material) {
    if (material == nullptr) return false;
    return std::ranges::any_of(material_textures, [&](const Texture Material::* texture) {
        const glm::mat3x2& transform = (material->*texture).uv_transform;
        return std::max(glm::length(transform[0]), glm::length(transform[1])) > 2;
    });
}

/// The mirror of BundleReader.
class BundleWriter {
public:
    WrittenBundle write(const Bundle& bundle) && {
        put(bundle);
        return std::move(written_);
    }

private:
    ByteWriter& to(std::size_t stream) { return written_.streams[stream]; }

    void put(const std::string& text) { to(stream::text).put_text(text); }
    void put(const std::vector<std::filesystem::path>& /*sources*/) {}

    // Most corners are either the first vertex not yet used, or one that was used a moment ago.
    void put(const std::vector<std::uint32_t>& indices) {
        to(stream::structure).put_unsigned(indices.size());
        std::uint32_t next = 0;
        for (const std::uint32_t index : indices) {
            to(stream::indices).put_signed(std::int64_t{next} - index);
            next = std::max(next, index + 1);
        }
    }

    template <std::floating_point Real>
    void put(const std::vector<Real>& values) {
        to(stream::structure).put_unsigned(values.size());
        put_column<Real>(values, to(stream::tables), to(stream::ranks));
    }

    /// With `steps`, each number is rounded to that many in one.
    template <FloatVector Vector>
    void put(const std::vector<Vector>& values, std::size_t ranks = stream::ranks, float steps = 0) {
        to(stream::structure).put_unsigned(values.size());
        std::vector<float> column(values.size());
        for (int axis = 0; axis < Vector::length(); ++axis) {
            for (std::size_t i = 0; i < values.size(); ++i)
                column[i] = steps > 0 ? std::round(values[i][axis] * steps) / steps + 0.0f : values[i][axis];
            put_column<float>(column, to(stream::tables), to(ranks));
        }
    }

    void put(const Primitive& primitive) {
        const auto& [positions, normals, uvs, colors, indices, material, deformation] = primitive;
        put(positions);
        put(normals, stream::normal_ranks, normal_steps);
        for (const std::vector<Vec2>& set : uvs)
            put(set, stream::uv_ranks, magnifies_coordinates(material.get()) ? 0 : uv_steps);
        put(colors, stream::ranks, color_steps);
        put_all(indices, material, deformation);
        written_.triangles += indices.size() / 3;
    }

    // Its number, from 1, and the first time also its value.
    template <class Value>
    void put(const std::shared_ptr<const Value>& shared) {
        const auto [known, added] = numbers_.try_emplace(shared.get(), numbers_.size());
        to(stream::structure).put_unsigned(known->second);
        if (!added) return;
        if constexpr (std::is_same_v<Value, Image>) {
            to(stream::structure).put_unsigned(shared->pixels.empty() ? 0 : 1);
            if (!shared->pixels.empty()) written_.images.push_back(shared);
        } else {
            put(*shared);
        }
    }

    template <class Value>
    void put(const Value& value) {
        ByteWriter& structure = to(stream::structure);
        if constexpr (std::is_same_v<Value, float>) {
            structure.put_unsigned(reversed_bytes(std::uint64_t{std::bit_cast<std::uint32_t>(value)} << 32));
        } else if constexpr (std::is_same_v<Value, double>) {
            structure.put_unsigned(reversed_bytes(std::bit_cast<std::uint64_t>(value)));
        } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
            structure.put_signed(static_cast<std::int64_t>(value));
        } else if constexpr (GlmType<Value>) {
            for (int i = 0; i < Value::length(); ++i) put(value[i]);
        } else if constexpr (is_instance_of<Value, std::optional>) {
            structure.put_unsigned(value ? 1 : 0);
            if (value) put(*value);
        } else if constexpr (is_instance_of<Value, std::vector>) {
            structure.put_unsigned(value.size());
            for (const auto& item : value) put(item);
        } else {
            visit_bundle_members(value, [this](const auto&... members) { this->put_all(members...); });
        }
    }

    void put_all(const auto&... values) { (put(values), ...); }

    WrittenBundle written_{.streams = std::vector<ByteWriter>(stream::count)};
    std::map<const void*, std::size_t> numbers_{{nullptr, 0}};
};
} // namespace

WrittenBundle write_bundle(const Bundle& bundle) {
    return BundleWriter().write(bundle);
}
} // namespace amble::page
