#include "amble/render/gpu/mesh_preparation.hpp"

#include <algorithm>
#include <span>

namespace amble::gpu {
namespace {
struct Centroid {
    Vec3 position;
    std::uint32_t first_index;
};

void add_piece(const Primitive& primitive, std::span<Centroid> triangles, SplitIndices& result) {
    // The file's order shares the most vertices between neighbours, and decides which of two coplanar faces shows.
    std::ranges::sort(triangles, {}, &Centroid::first_index);
    Piece piece{.first_index = static_cast<std::uint32_t>(result.indices.size()),
                .index_count = static_cast<std::uint32_t>(3 * triangles.size())};
    for (const Centroid& triangle : triangles) {
        for (const std::uint32_t index : std::span(primitive.indices).subspan(triangle.first_index, 3)) {
            result.indices.push_back(index);
            piece.bounds.add(primitive.positions[index]);
        }
    }
    result.pieces.push_back(piece);
}

void halve(const Primitive& primitive, std::span<Centroid> triangles, std::size_t most, SplitIndices& result) {
    if (triangles.size() <= most) return add_piece(primitive, triangles, result);
    Bounds spread;
    for (const Centroid& triangle : triangles) spread.add(triangle.position);
    const Vec3 size = spread.size();
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    const std::size_t half = triangles.size() / 2;
    std::ranges::nth_element(triangles, triangles.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [axis](const Centroid& triangle) { return triangle.position[axis]; });
    halve(primitive, triangles.first(half), most, result);
    halve(primitive, triangles.subspan(half), most, result);
}

void copy_vertex(const Primitive& from, std::uint32_t index, Primitive& to) {
    to.positions.push_back(from.positions[index]);
    if (!from.colors.empty()) to.colors.push_back(from.colors[index]);
    for (std::size_t set = 0; set < from.uvs.size(); ++set) {
        if (!from.uvs[set].empty()) to.uvs[set].push_back(from.uvs[set][index]);
    }
}
} // namespace

SplitIndices split(const Primitive& primitive, std::size_t most_triangles) {
    std::vector<Centroid> triangles;
    triangles.reserve(primitive.indices.size() / 3);
    for (std::uint32_t first = 0; first + 2 < primitive.indices.size(); first += 3) {
        const auto corner = [&](std::uint32_t i) { return primitive.positions[primitive.indices[first + i]]; };
        triangles.push_back({(corner(0) + corner(1) + corner(2)) / 3.0f, first});
    }
    SplitIndices result;
    result.indices.reserve(primitive.indices.size());
    if (!triangles.empty()) halve(primitive, triangles, most_triangles, result);
    return result;
}

Primitive with_flat_normals(const Primitive& primitive) {
    constexpr std::uint32_t none = ~0U;
    constexpr float same_direction = 0.99999f; // The cosine of a quarter of a degree, which shading does not show.
    Primitive flat{.material = primitive.material, .deformation = primitive.deformation};
    std::vector<std::uint32_t> latest_copy(primitive.positions.size(), none);
    for (std::size_t first = 0; first + 2 < primitive.indices.size(); first += 3) {
        const auto corners = std::span(primitive.indices).subspan(first, 3);
        const auto corner = [&](std::size_t i) { return DVec3(primitive.positions[corners[i]]); };
        const Vec3 normal = unit_or_zero(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
        for (const std::uint32_t index : corners) {
            std::uint32_t& copy = latest_copy[index];
            if (copy == none || glm::dot(flat.normals[copy], normal) < same_direction) {
                copy = static_cast<std::uint32_t>(flat.positions.size());
                copy_vertex(primitive, index, flat);
                flat.normals.push_back(normal);
            }
            flat.indices.push_back(copy);
        }
    }
    return flat;
}
} // namespace amble::gpu
