#pragma once
#include <cstdint>
#include <vector>

#include "amble/model/model.hpp"

namespace amble::gpu {
/// A run of triangles that lie near each other, which can be culled and sorted on its own.
struct Piece {
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    Bounds bounds;
};

struct SplitIndices {
    std::vector<std::uint32_t> indices;
    std::vector<Piece> pieces;
};

/// The same triangles, regrouped into pieces of at most `most_triangles`.
[[nodiscard]] SplitIndices split(const Primitive& primitive, std::size_t most_triangles);

/// `primitive` with each triangle's own normal at its corners.
[[nodiscard]] Primitive with_flat_normals(const Primitive& primitive);
} // namespace amble::gpu
