#include <algorithm>

#include "amble/geometry/shapes/clipping.hpp"
#include "amble/geometry/shapes/pairs.hpp"

// The pairs of forms with flat faces, by the separating axis test (Gregorius, "The Separating Axis Test between Convex
// Polyhedra", GDC 2013): find the axis of least overlap among the faces and the pairs of edges, then clip along it.
namespace amble::convex {
namespace {
// The square of the sine below which two edges are parallel. A face's axis then does the work of theirs.
constexpr float parallel_edges = 1e-9f;

struct Axis {
    Vec3 normal{0}; // From b towards a.
    float separation = std::numeric_limits<float>::lowest();
    int edge_of_a = 0;
    int edge_of_b = 0;

    void consider(const Axis& other) {
        if (other.separation > separation) *this = other;
    }
};

struct Axes {
    Axis face_of_a;
    Axis face_of_b;
    Axis edges;

    [[nodiscard]] const Axis& best() const {
        const Axis& face = face_of_a.separation > face_of_b.separation ? face_of_a : face_of_b;
        return edges.separation > face.separation ? edges : face;
    }
};

Segment edge_towards(const PlacedBox& box, int axis, const Vec3& direction) {
    Vec3 middle = box.center;
    for (const int other : {(axis + 1) % 3, (axis + 2) % 3})
        middle += box.axes[other] * (dot(box.axes[other], direction) < 0 ? -box.half[other] : box.half[other]);
    return {middle - box.axes[axis] * box.half[axis], middle + box.axes[axis] * box.half[axis]};
}

Segment edge_towards(const Polyhedron& solid, int index, const Vec3&) {
    const Topology::HullEdge& edge = solid.topology->edges[index];
    return {solid.corner[edge.from], solid.corner[edge.to]};
}

Segment edge_towards(const PlacedTriangle& triangle, int index, const Vec3&) {
    return {triangle.corner[index], triangle.corner[(index + 1) % 3]};
}

Manifold without_points(const Axis& axis) {
    Manifold manifold;
    manifold.normal = axis.normal;
    manifold.separation = axis.separation;
    return manifold;
}

template <class A, class B>
Manifold manifold_along(const A& a, const B& b, const Axes& axes, Tolerance tolerance) {
    const Axis& best = axes.best();
    if (best.separation > tolerance.margin) return without_points(best);
    for (const Axis* axis : {&axes.face_of_b, &axes.face_of_a}) {
        if (axis->separation < best.separation - tolerance.face_preference) continue;
        const Polygon of_a = face_towards(a, -axis->normal);
        const Polygon of_b = face_towards(b, axis->normal);
        const bool onto_b = axis == &axes.face_of_b;
        Manifold manifold = onto_b ? clip(of_a, of_b, tolerance.margin) : clip(of_b, of_a, tolerance.margin);
        // Skip a face whose clipped points are shallower than its axis's overlap, as when the other solid overhangs.
        const float deepest = manifold.count > 0 ? manifold.deepest().separation : 0;
        if (manifold.count == 0 || (axis != &best && deepest > best.separation + tolerance.face_preference)) continue;
        if (!onto_b) manifold.flip();
        manifold.separation = axis->separation;
        return manifold;
    }

    Manifold manifold = without_points(best);
    if (&best != &axes.edges) return manifold;
    const NearestPoints points =
        nearest_points(edge_towards(a, best.edge_of_a, -best.normal), edge_towards(b, best.edge_of_b, best.normal));
    // Edges whose closest points lie beyond their ends are further apart than their axis's separation.
    if (best.separation <= 0 || length(points.on_a - points.on_b) <= tolerance.margin)
        manifold.add(points.on_b, best.separation);
    return manifold;
}

// The best of the face axes of `box`, given how far the other solid's middle is and how far it reaches along each.
Axis best_box_face(const PlacedBox& box, const Vec3& towards_a, const Vec3& other_reach) {
    const Vec3 gaps = abs(towards_a) - box.half - other_reach;
    const int axis = gaps.x > gaps.y ? (gaps.x > gaps.z ? 0 : 2) : (gaps.y >= gaps.z ? 1 : 2);
    return {towards_a[axis] < 0 ? -box.axes[axis] : box.axes[axis], gaps[axis]};
}

// The unit vector of one axis, crossed with `v`.
Vec3 cross_axis(int axis, const Vec3& v) {
    if (axis == 0) return {0, -v.z, v.y};
    return axis == 1 ? Vec3(v.z, 0, -v.x) : Vec3(-v.y, v.x, 0);
}

Axis best_face_of(const Polyhedron& solid, const Polyhedron& other) {
    Axis best;
    for (int face = 0; face < solid.face_count(); ++face)
        best.consider({solid.normal[face], solid.height(face, other.corner[other.support(-solid.normal[face])])});
    return best;
}

// Only edges whose arcs cross on the Gauss map make a face of the Minkowski difference.
Axis best_edges_of(const Polyhedron& a, const Polyhedron& b) {
    Axis best;
    for (int i = 0; i < std::ssize(a.topology->edges); ++i) {
        const Topology::HullEdge& edge_a = a.topology->edges[i];
        const Vec3 run_a = a.corner[edge_a.to] - a.corner[edge_a.from];
        std::array<float, most_faces> facing;
        for (int face = 0; face < b.face_count(); ++face) facing[face] = dot(b.normal[face], run_a);
        for (int j = 0; j < std::ssize(b.topology->edges); ++j) {
            const Topology::HullEdge& edge_b = b.topology->edges[j];
            if (facing[edge_b.left] * facing[edge_b.right] >= 0) continue;
            const Vec3 run_b = b.corner[edge_b.to] - b.corner[edge_b.from];
            const float left = dot(a.normal[edge_a.left], run_b);
            if (left * dot(a.normal[edge_a.right], run_b) >= 0 || left * facing[edge_b.left] <= 0) continue;
            const Vec3 across = cross(run_b, left > 0 ? run_a : -run_a);
            if (length_squared(across) <= parallel_edges * length_squared(run_a) * length_squared(run_b)) continue;
            const Vec3 normal = normalize(across);
            if (dot(normal, a.corner[edge_a.from] - b.corner[edge_b.from]) <= best.separation) continue;
            // Rounding can let a false pair through, so the winner is measured on the whole solids.
            best.consider({normal, dot(normal, a.corner[a.support(-normal)] - b.corner[b.support(normal)]), i, j});
        }
    }
    return best;
}
} // namespace

Manifold collide(const PlacedAabb& a, const PlacedAabb& b, Tolerance tolerance) {
    return manifold_along<PlacedBox, PlacedBox>(a, b, {.face_of_b = best_box_face(b, a.center - b.center, a.half)},
                                                tolerance);
}

[[gnu::flatten]] Manifold collide(const PlacedBox& a, const PlacedBox& b, Tolerance tolerance) {
    // In the space of a.
    const Mat3 turn = transpose(a.axes) * b.axes;
    const Mat3 spread{abs(turn[0]), abs(turn[1]), abs(turn[2])};
    const Vec3 apart = (a.center - b.center) * a.axes;
    Axes axes{best_box_face(a, apart, spread * b.half), best_box_face(b, apart * turn, a.half * spread)};
    if (axes.best().separation > tolerance.margin) return without_points(axes.best());

#pragma GCC unroll 3
    for (int i = 0; i < 3; ++i) {
        for (int j = 0; j < 3; ++j) {
            const Vec3 across = cross_axis(i, turn[j]);
            if (length_squared(across) <= parallel_edges) continue;
            const float along = dot(apart, across);
            const float gap = std::abs(along) - dot(abs(across), a.half) - dot(abs(across * turn), b.half);
            const float scale = 1 / length(across);
            axes.edges.consider({across * (along < 0 ? -scale : scale), gap * scale, i, j});
        }
    }
    axes.edges.normal = a.axes * axes.edges.normal;
    return manifold_along(a, b, axes, tolerance);
}

Manifold collide(const PlacedBox& a, const PlacedTriangle& b, Tolerance tolerance) {
    Axes axes;
    const float height = dot(a.center - b.corner[0], b.normal);
    const Vec3 normal = b.normal * a.axes; // This and what follows are in the space of the box.
    axes.face_of_b = {height < 0 ? -b.normal : b.normal, std::abs(height) - dot(abs(normal), a.half)};
    if (axes.face_of_b.separation > tolerance.margin) return without_points(axes.face_of_b);

    const std::array corner{(b.corner[0] - a.center) * a.axes, (b.corner[1] - a.center) * a.axes,
                            (b.corner[2] - a.center) * a.axes};
    for (int axis = 0; axis < 3; ++axis) {
        const auto [low, high] = std::minmax({corner[0][axis], corner[1][axis], corner[2][axis]});
        axes.face_of_a.consider({-a.axes[axis], low - a.half[axis]});
        axes.face_of_a.consider({a.axes[axis], -high - a.half[axis]});
    }
    if (axes.face_of_a.separation > tolerance.margin) return without_points(axes.face_of_a);

    for (int j = 0; j < 3; ++j) {
        const Vec3 run = corner[(j + 1) % 3] - corner[j];
        const Vec3 inwards = corner[(j + 2) % 3] - corner[j];
#pragma GCC unroll 3
        for (int i = 0; i < 3; ++i) {
            const Vec3 across = cross_axis(i, run);
            if (length_squared(across) <= parallel_edges * length_squared(run)) continue;
            const Vec3 outwards = across * ((dot(across, inwards) > 0 ? -1.0f : 1.0f) / length(across));
            axes.edges.consider({outwards, -dot(outwards, corner[j]) - dot(abs(outwards), a.half), i, j});
        }
    }
    axes.edges.normal = a.axes * axes.edges.normal;
    return manifold_along(a, b, axes, tolerance);
}

Manifold collide(const Polyhedron& a, const Polyhedron& b, Tolerance tolerance) {
    Axes axes{.face_of_b = best_face_of(b, a)};
    if (axes.face_of_b.separation > tolerance.margin) return without_points(axes.face_of_b);
    axes.face_of_a = best_face_of(a, b);
    axes.face_of_a.normal = -axes.face_of_a.normal;
    if (axes.face_of_a.separation > tolerance.margin) return without_points(axes.face_of_a);
    axes.edges = best_edges_of(a, b);
    return manifold_along(a, b, axes, tolerance);
}

Manifold collide(const Polyhedron& a, const PlacedBox& b, Tolerance tolerance) {
    return collide(a, polyhedron_of(b), tolerance);
}

Manifold collide(const Polyhedron& a, const PlacedTriangle& b, Tolerance tolerance) {
    return collide(a, polyhedron_of(b), tolerance);
}

Manifold collide(const PlacedTriangle& a, const PlacedTriangle& b, Tolerance tolerance) {
    return collide(polyhedron_of(a), polyhedron_of(b), tolerance);
}

Manifold collide(const Polyhedron& a, const HalfSpace& b, Tolerance tolerance) {
    Manifold manifold = without_points({b.normal, dot(a.corner[a.support(-b.normal)], b.normal) - b.offset});
    manifold.on_face_of_b = true;
    std::array<Manifold::Point, most_corners> candidates;
    std::size_t count = 0;
    for (const Vec3& corner : a.corners()) {
        const float height = dot(corner, b.normal) - b.offset;
        if (height <= tolerance.margin) candidates[count++] = {corner - b.normal * height, height};
    }
    manifold.set_points({candidates.data(), count});
    return manifold;
}

Manifold collide(const PlacedBox& a, const HalfSpace& b, Tolerance tolerance) {
    return collide(polyhedron_of(a), b, tolerance);
}

Manifold collide(const PlacedTriangle& a, const HalfSpace& b, Tolerance tolerance) {
    return collide(polyhedron_of(a), b, tolerance);
}

Manifold collide(const HalfSpace& a, const HalfSpace& b, Tolerance tolerance) {
    const Vec3 line = cross(a.normal, b.normal);
    const bool crossing = length_squared(line) > parallel_edges;
    const bool facing = !crossing && dot(a.normal, b.normal) < 0;
    Manifold manifold = without_points({b.normal, facing ? -a.offset - b.offset : -static_cast<float>(world_extent)});
    const Vec3 point =
        crossing ? cross(b.normal * a.offset - a.normal * b.offset, line) / length_squared(line) : b.normal * b.offset;
    if (manifold.separation <= tolerance.margin) manifold.add(point, manifold.separation);
    return manifold;
}
} // namespace amble::convex
