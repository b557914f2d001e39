#include "amble/model/statistics.hpp"

#include "amble/geometry/boxes.hpp"
#include "amble/model/placement.hpp"

namespace amble {
void Statistics::add(const MeshData& mesh, const Affine& placement) {
    triangles += triangle_count(mesh);
    for (const Primitive& primitive : mesh.primitives) {
        const auto corner = [&](std::size_t i) { return placement * DVec3(primitive.positions[primitive.indices[i]]); };
        for (std::size_t i = 0; i < primitive.indices.size(); i += 3) {
            const DVec3 a = corner(i), b = corner(i + 1), c = corner(i + 2);
            bounds.add(box_around(DTriangle{a, b, c}));
            area += glm::length(glm::cross(b - a, c - a)) / 2;
        }
    }
}

std::size_t triangle_count(const MeshData& mesh) {
    std::size_t count = 0;
    for (const Primitive& primitive : mesh.primitives) count += primitive.indices.size() / 3;
    return count;
}

Statistics statistics_of(const Model& model) {
    Statistics statistics;
    const std::vector<Affine> placements = node_placements(model);
    for (std::size_t i = 0; i < model.nodes.size(); ++i)
        if (model.nodes[i].mesh) statistics.add(*model.nodes[i].mesh, placements[i]);
    return statistics;
}
} // namespace amble
