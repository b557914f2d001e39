#pragma once
#include <algorithm>
#include <array>
#include <vector>

#include "amble/geometry/angles.hpp"
#include "amble/geometry/bounds.hpp"
#include "amble/geometry/random.hpp"
#include "amble/geometry/triangle.hpp"

// Geometry that is hard on character controllers, for the tests and the benchmark. Walks go towards -Z.
namespace amble::testing {
struct Terrain {
    std::vector<DTriangle> triangles;

    Terrain& quad(const DVec3& a, const DVec3& b, const DVec3& c, const DVec3& d) {
        triangles.push_back({a, b, c});
        triangles.push_back({a, c, d});
        return *this;
    }

    Terrain& floor(double half = 30, double y = 0) {
        return quad({-half, y, half}, {half, y, half}, {half, y, -half}, {-half, y, -half});
    }

    /// An upright wall between two places on the floor.
    Terrain& wall(const DVec3& from, const DVec3& to, double height = 4) {
        return quad(from, to, to + upward(height), from + upward(height));
    }

    /// The outline through (z, y) points, drawn out along X.
    Terrain& profile(const std::vector<DVec2>& points, double half_width = 30) {
        for (std::size_t i = 1; i < points.size(); ++i) {
            const DVec2 a = points[i - 1];
            const DVec2 b = points[i];
            quad({-half_width, a.y, a.x}, {half_width, a.y, a.x}, {half_width, b.y, b.x}, {-half_width, b.y, b.x});
        }
        return *this;
    }

    /// A closed box, wound outwards.
    Terrain& box(const DVec3& low, const DVec3& high) {
        const std::array<DVec3, 4> base{
            {{low.x, low.y, high.z}, {high.x, low.y, high.z}, {high.x, low.y, low.z}, {low.x, low.y, low.z}}};
        const DVec3 rise = upward(high.y - low.y);
        for (std::size_t i = 0; i < 4; ++i) wall(base[i], base[(i + 1) % 4], rise.y);
        return quad(base[3], base[2], base[1], base[0])
            .quad(base[0] + rise, base[1] + rise, base[2] + rise, base[3] + rise);
    }

    /// A flight from z = 0, and a landing. Each riser leans back by `lean`; a negative one makes a nosing.
    Terrain& stairs(int steps, double rise, double run, double lean = 0) {
        std::vector<DVec2> points;
        for (int i = 0; i < steps; ++i) {
            points.emplace_back(-i * run, i * rise);
            points.emplace_back(-i * run - lean, (i + 1) * rise);
        }
        points.emplace_back(-30, steps * rise);
        return profile(points);
    }

    /// The same with planks for treads and nothing between them.
    Terrain& open_stairs(int steps, double rise, double run) {
        for (int i = 1; i <= steps; ++i)
            box({-30, i * rise - 0.04, i < steps ? -i * run - 0.02 : -30}, {30, i * rise, -(i - 1) * run});
        return *this;
    }

    /// Treads round a post at the origin, from yaw 0 onwards. The last is a third of a turn long.
    Terrain& spiral(int steps, double rise, double degrees, double radius) {
        for (int i = 0; i < steps + static_cast<int>(120 / degrees); ++i) {
            const DVec3 top = upward(std::min(i + 1, steps) * rise);
            const DVec3 front = look_direction(i * degrees);
            const DVec3 back = look_direction((i + 1) * degrees);
            quad(top + front * 0.15, top + front * radius, top + back * radius, top + back * 0.15);
            if (i < steps) wall(top + front * 0.15, top + front * radius, -rise);
            wall(front * 0.15, back * 0.15, top.y + 2);
        }
        return *this;
    }

    /// A pit with its point `depth` under the origin.
    Terrain& funnel(int sides, double degrees, double depth) {
        const SineCosine slope = sine_cosine(degrees);
        const double reach = depth * slope.cosine / slope.sine / sine_cosine(180.0 / sides).cosine;
        for (int i = 0; i < sides; ++i)
            triangles.push_back({upward(-depth), look_direction(360.0 * i / sides) * reach,
                                 look_direction(360.0 * (i + 1) / sides) * reach});
        return *this;
    }

    /// A grid of `cells` squared, centred on the origin, whose heights `height(x, z)` gives.
    template <class Height>
    Terrain& grid(int cells, double cell, Height height) {
        const auto row_at = [&](int row) {
            std::vector<DVec3> points;
            for (int column = 0; column <= cells; ++column) {
                const double x = (column - cells / 2.0) * cell;
                const double z = (cells / 2.0 - row) * cell;
                points.emplace_back(x, height(x, z), z);
            }
            return points;
        };
        std::vector<DVec3> near = row_at(0);
        for (int row = 1; row <= cells; ++row) {
            std::vector<DVec3> far = row_at(row);
            for (int i = 0; i < cells; ++i) quad(near[i], near[i + 1], far[i + 1], far[i]);
            near = std::move(far);
        }
        return *this;
    }

    /// Loose triangles of many sizes, slivers and collapsed ones among them, over a square of the floor.
    Terrain& rubble(Random& random, int count, double half) {
        for (int i = 0; i < count; ++i) {
            const DVec3 corner{random.between(-half, half), random.between(-0.2, 1.2), random.between(-half, half)};
            const DVec3 second = corner + random.in_cube(random.chance(0.2) ? 0.002 : 1.5);
            const DVec3 third = corner + random.in_cube(1.5);
            triangles.push_back({corner, second, random.chance(0.1) ? glm::mix(corner, second, 0.3) : third});
        }
        return *this;
    }

    /// Cuts triangles at random, leaving T-junctions, and turns some over. The surface stays the same.
    Terrain& recut(Random& random, int passes) {
        for (int pass = 0; pass < passes; ++pass) {
            const std::size_t count = triangles.size();
            for (std::size_t i = 0; i < count; ++i) {
                DTriangle t = triangles[i];
                for (int turns = random.below(3); turns > 0; --turns) t = {t.b, t.c, t.a};
                const DVec3 middle = glm::mix(t.a, t.b, random.between(0.3, 0.7));
                triangles[i] = {t.a, middle, t.c};
                triangles.push_back(random.chance(0.5) ? DTriangle{middle, t.b, t.c} : DTriangle{t.b, middle, t.c});
            }
        }
        return *this;
    }
};

/// One piece of aimless play: a heading, keys, and how long.
struct Bout {
    double yaw = 0;
    int ticks = 0;
    bool move = true;
    bool sprint = false;
    bool crouch = false;
    bool jump = false;
};

/// The next bout of someone who keeps within `leash` of home, and is now `from_home` away.
inline Bout next_bout(Random& random, const DVec3& from_home, double leash) {
    Bout bout{.yaw = random.between(-180, 180), .ticks = 20 + random.below(100)};
    if (length(horizontal(from_home)) > leash) bout.yaw = yaw_of(-from_home) + bout.yaw / 4;
    bout.move = random.chance(0.88);
    bout.sprint = random.chance(0.3);
    bout.crouch = random.chance(0.08);
    bout.jump = random.chance(0.2);
    return bout;
}
} // namespace amble::testing
