#pragma once
#include <algorithm>
#include <vector>

#include "amble/geometry/random.hpp"
#include "amble/geometry/shapes/shape.hpp"

// Slow and plain answers about shapes, which share no code with the real ones: a shape is a cloud of points and a
// radius, and every direction that any three of those points could give is tried.
namespace amble::testing {
struct Cloud {
    std::vector<DVec3> points;
    double radius = 0;

    [[nodiscard]] double reach(const DVec3& direction) const {
        double most = -1e300;
        for (const DVec3& point : points) most = std::max(most, dot(point, direction));
        return most + radius;
    }
};

/// A shape, and the convex clouds that it is made of. A plane has none.
struct Specimen {
    PlacedShape placed;
    std::vector<Cloud> pieces;

    [[nodiscard]] DVec3 plane_normal() const {
        return normalize(placed.pose.rotation * DVec3(std::get<Plane>(placed.shape).normal));
    }
};

constexpr int shape_kinds = std::variant_size_v<Shape>;

inline std::vector<DVec3> box_corners(const DVec3& half) {
    std::vector<DVec3> corners;
    for (const double x : {-1, 1})
        for (const double y : {-1, 1})
            for (const double z : {-1, 1}) corners.push_back(half * DVec3(x, y, z));
    return corners;
}

inline Specimen unplaced_specimen(int kind, Random& random) {
    const Vec3 half = random.in_cube(0.4) + 0.6;
    switch (kind) {
    case 0: return {{Sphere{half.x}}, {{{DVec3(0)}, half.x}}};
    case 1: return {{Capsule{half.x / 2, half.x / 2 + half.y}}, {{{upward(half.y), upward(-half.y)}, half.x / 2}}};
    case 2: return {{Aabb{half}}, {{box_corners(half)}}};
    case 3: return {{Box{half}}, {{box_corners(half)}}};
    case 4: {
        const Vec3 signs = sign(random.in_cube(1));
        std::vector<DVec3> corners = box_corners(half);
        std::erase_if(corners, [&](const DVec3& c) { return c.y * signs.y > 0 && c.z * signs.z > 0; });
        return {{Wedge{half * signs}}, {{corners}}};
    }
    case 5: {
        std::vector<Vec3> points(8);
        for (Vec3& point : points) point = random.in_cube(1);
        return {{ConvexHull(points)}, {{{points.begin(), points.end()}}}};
    }
    case 6: return {{Plane{random.direction() * 3.0}}, {}};
    default: {
        std::vector<Triangle> triangles;
        std::vector<Cloud> pieces;
        const DVec3 origin = random.in_cube(0.3);
        for (int i = 0; i < 3; ++i) {
            const Triangle t{random.in_cube(1.2), random.in_cube(1.2), random.in_cube(1.2)};
            triangles.push_back(t);
            pieces.push_back({{origin + DVec3(t.a), origin + DVec3(t.b), origin + DVec3(t.c)}});
        }
        return {{TriangleMesh{std::make_shared<CollisionMesh>(triangles, origin)}}, pieces};
    }
    }
}

/// One in three is turned by right angles only, for the parallel faces and edges that chance never gives.
inline Specimen random_specimen(int kind, Random& random, const DVec3& around) {
    Specimen specimen = unplaced_specimen(kind, random);
    Pose& pose = specimen.placed.pose;
    const DVec3 angles = random.in_cube(180);
    const DVec3 turn = random.chance(1.0 / 3) ? glm::round(angles / 90.0) * 90.0 : angles;
    pose = {around + random.in_cube(0.9), rotation_from(turn.x, turn.y, turn.z)};
    const bool turns = !std::holds_alternative<Aabb>(specimen.placed.shape);
    for (Cloud& piece : specimen.pieces)
        for (DVec3& point : piece.points) point = turns ? pose * point : pose.position + point;
    return specimen;
}

/// The distance between two clouds, or minus the shortest move that parts them.
inline double signed_distance(const Cloud& a, const Cloud& b) {
    double best = -1e300;
    const auto consider = [&](const DVec3& direction) {
        if (length(direction) < 1e-9) return;
        const DVec3 unit = normalize(direction);
        best = std::max({best, -a.reach(-unit) - b.reach(unit), -a.reach(unit) - b.reach(-unit)});
    };
    const auto chords = [](const Cloud& cloud) {
        std::vector<DVec3> all;
        for (std::size_t i = 0; i < cloud.points.size(); ++i)
            for (std::size_t j = 0; j < i; ++j) all.push_back(cloud.points[i] - cloud.points[j]);
        return all;
    };
    std::vector<DVec3> all = chords(a);
    for (const DVec3& chord : chords(b)) all.push_back(chord);
    for (std::size_t i = 0; i < all.size(); ++i)
        for (std::size_t j = 0; j < i; ++j) consider(cross(all[i], all[j]));
    // Only when the cores are apart can a corner be nearest to a corner or to an edge.
    if (best > -a.radius - b.radius - 1e-9 || all.size() < 4) {
        for (const DVec3& p : a.points) {
            for (const DVec3& q : b.points) {
                consider(p - q);
                for (const DVec3& chord : all) consider(cross(chord, cross(p - q, chord)));
            }
        }
    }
    return best;
}

/// The least over all pieces. `b` may be a plane.
inline double signed_distance(const Cloud& a, const Specimen& b) {
    if (b.pieces.empty()) return -a.reach(-b.plane_normal()) - dot(b.plane_normal(), b.placed.pose.position);
    double least = 1e300;
    for (const Cloud& piece : b.pieces) least = std::min(least, signed_distance(a, piece));
    return least;
}

/// Not both may be planes.
inline double signed_distance(const Specimen& a, const Specimen& b) {
    if (a.pieces.empty()) return signed_distance(b, a);
    double least = 1e300;
    for (const Cloud& piece : a.pieces) least = std::min(least, signed_distance(piece, b));
    return least;
}
} // namespace amble::testing
