#include "amble/geometry/shapes/polyhedron.hpp"

#include <algorithm>

namespace amble::convex {
Topology::Topology(std::vector<Loop> loops) : faces(std::move(loops)) {
    std::array<std::array<std::uint8_t, most_corners>, most_corners> face_left_of{};
    const auto visit_sides = [&](auto&& visitor) {
        for (std::size_t face = 0; face < faces.size(); ++face)
            for (std::size_t i = 0; i < faces[face].size(); ++i)
                visitor(faces[face][i], faces[face][(i + 1) % faces[face].size()], static_cast<std::uint8_t>(face));
    };
    visit_sides([&](std::uint8_t from, std::uint8_t to, std::uint8_t face) {
        face_left_of[from][to] = face;
        corner_count = std::max(corner_count, from + 1);
    });
    visit_sides([&](std::uint8_t from, std::uint8_t to, std::uint8_t face) {
        if (from < to) edges.push_back({from, to, face, face_left_of[to][from]});
    });
}

int Polyhedron::support(const Vec3& direction) const {
    int best = 0;
    float furthest = dot(corner[0], direction);
    for (int i = 1; i < topology->corner_count; ++i) {
        const float along = dot(corner[i], direction);
        if (along <= furthest) continue;
        furthest = along;
        best = i;
    }
    return best;
}

int Polyhedron::face_towards(const Vec3& direction) const {
    const int tip = support(direction);
    int best = -1;
    for (const Topology::HullEdge& edge : topology->edges) {
        if (edge.from != tip && edge.to != tip) continue;
        const int face = edge.from == tip ? edge.left : edge.right;
        if (best < 0 || dot(normal[face], direction) > dot(normal[best], direction)) best = face;
    }
    return best;
}
} // namespace amble::convex
