#pragma once
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "amble/geometry/vector.hpp"

namespace amble::convex {
/// The separating axis test tries every pair of edges, so its time grows with the square of this.
constexpr int most_corners = 64;
constexpr int most_faces = 2 * most_corners - 4; // By Euler's formula.

/// Which corners a polyhedron's faces and edges join.
struct Topology {
    /// Corners, anticlockwise seen from outside.
    using Loop = std::vector<std::uint8_t>;

    /// It runs anticlockwise around the face `left`.
    struct HullEdge {
        std::uint8_t from;
        std::uint8_t to;
        std::uint8_t left;
        std::uint8_t right;
    };

    /// The faces must close up, with every edge in two of them.
    explicit Topology(std::vector<Loop> loops);

    std::vector<Loop> faces;
    std::vector<HullEdge> edges;
    int corner_count = 0;
};

/// A convex solid with flat faces, in arrays so that a placed copy needs no allocation.
struct Polyhedron {
    const Topology* topology;
    std::array<Vec3, most_corners> corner;
    std::array<Vec3, most_faces> normal; ///< Of each face: outwards, and of length 1.

    [[nodiscard]] std::span<const Vec3> corners() const {
        return {corner.data(), static_cast<std::size_t>(topology->corner_count)};
    }
    [[nodiscard]] int face_count() const { return static_cast<int>(topology->faces.size()); }
    [[nodiscard]] const Vec3& corner_of(int face) const { return corner[topology->faces[face][0]]; }
    /// How far `point` is in front of a face's plane.
    [[nodiscard]] float height(int face, const Vec3& point) const { return dot(normal[face], point - corner_of(face)); }

    /// The corner that is furthest along `direction`.
    [[nodiscard]] int support(const Vec3& direction) const;
    /// Of the faces at that corner, the one that most nearly faces `direction`.
    [[nodiscard]] int face_towards(const Vec3& direction) const;

    /// Calls `visitor(a, b, c)` for triangles that cover the faces, anticlockwise seen from outside.
    template <class Visitor>
    void visit_triangles(Visitor&& visitor) const {
        for (const Topology::Loop& loop : topology->faces)
            for (std::size_t i = 2; i < loop.size(); ++i)
                visitor(corner[loop[0]], corner[loop[i - 1]], corner[loop[i]]);
    }
};
} // namespace amble::convex
