#pragma once
#include <array>
#include <span>
#include <vector>

#include "amble/geometry/vector.hpp"

namespace amble {
/// Where two convex pieces, a and b, touch or nearly do.
struct Manifold {
    static constexpr int most_points = 4; ///< Once it is reduced: enough to hold a face steady.
    static constexpr int capacity = 8;    ///< Until then, so that joining manifolds loses no corner of the whole.

    struct Point {
        Vec3 position;    ///< On the surface of b.
        float separation; ///< From there to a, along the normal. Negative where they overlap.
    };

    Vec3 normal{0};       ///< From b towards a, of length 1.
    float separation = 0; ///< Of the whole pieces along the normal.
    float fraction = 0;   ///< The share of a's motion after which this manifold was taken.
    bool on_face_of_a = false;
    bool on_face_of_b = false; ///< Whether the normal is that of a face of b, rather than of an edge or a curve.
    Vec3 nearest{0}; ///< The point of b nearest to the origin, if on a face of b and ContactSearch::for_seams is set.
    int count = 0;
    std::array<Point, capacity> point;

    [[nodiscard]] std::span<const Point> points() const { return {point.data(), static_cast<std::size_t>(count)}; }
    void add(const Vec3& position, float gap) { point[count++] = {position, gap}; }

    /// Takes `candidates` as its points, or if there are too many, chooses among them.
    void set_points(std::span<const Point> candidates);
    /// Takes up to most_points of `candidates`: one of the deepest, and those that span the most area with it.
    void choose_points(std::span<const Point> candidates);
    /// Chooses among its own points.
    void reduce() { choose_points(Manifold(*this).points()); }
    [[nodiscard]] const Point& deepest() const;
    /// Swaps the roles of a and b.
    void flip();
};

/// Where pieces of a floor meet, a body on one piece also finds the rim of the next, which would trip it. This empties
/// each manifold that lies in or behind the face of another; one that faces nearly the same way takes that face's
/// normal instead. All must have the same convex a, and be relative to the same origin, which is inside a.
void hide_seams(std::span<Manifold> manifolds);

/// Hides seams, joins manifolds that face the same way, keeps the deepest few, and reduces them.
void simplify(std::vector<Manifold>& manifolds);
} // namespace amble
