#pragma once
#include "amble/model/model.hpp"

namespace amble {
/// The sum of some placed meshes. Every instance and every triangle without area is counted.
/// Indices must be in range and come in threes, as they do in an imported Model.
struct Statistics {
    std::size_t triangles = 0;
    DBounds bounds;
    double area = 0; ///< Square metres.

    void add(const MeshData& mesh, const Affine& placement);
};

[[nodiscard]] std::size_t triangle_count(const MeshData& mesh);

/// Of the model as its nodes place it.
[[nodiscard]] Statistics statistics_of(const Model& model);
} // namespace amble
