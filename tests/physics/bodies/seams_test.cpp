#include <cmath>
#include <functional>
#include <vector>

#include <gtest/gtest.h>

#include "amble/geometry/random.hpp"
#include "yard.hpp"

namespace amble::testing {
namespace {
using Height = std::function<double(double x, double z)>;

// A square of `cells` by `cells` cells, centred on the origin.
TriangleMesh gridded(int cells, double cell, const Height& height) {
    const auto point = [&](int i, int k) {
        const DVec3 place = DVec3(i - cells / 2.0, 0, k - cells / 2.0) * cell;
        return Vec3(place + upward(height(place.x, place.z)));
    };
    std::vector<Triangle> triangles;
    for (int i = 0; i < cells; ++i) {
        for (int k = 0; k < cells; ++k) {
            triangles.push_back({point(i, k), point(i, k + 1), point(i + 1, k + 1)});
            triangles.push_back({point(i, k), point(i + 1, k + 1), point(i + 1, k)});
        }
    }
    return {std::make_shared<CollisionMesh>(triangles)};
}

double flat(double /*x*/, double /*z*/) {
    return 0;
}

TEST(Seams, AThinBodyDroppedOnASeamComesToLieOnTheFloor) {
    const std::vector<Shape> shapes{Box{{0.025f, 1.2f, 0.05f}}, Box{{0.01f, 0.75f, 0.01f}}, Box{{0.6f, 0.005f, 1}},
                                    Capsule{0.015f, 1}};
    const std::vector<TriangleMesh> floors{gridded(1, 40, flat), gridded(80, 0.5, flat)};
    Random random(1);
    for (int drop = 0; drop < 480; ++drop) {
        SCOPED_TRACE(drop);
        const Shape& shape = shapes[drop % 4];
        Yard yard;
        yard.set_precise_contacts(drop / 4 % 2 == 1);
        yard.add_fixed(floors[drop / 8 % 2], {{}, rotation_from(drop)});
        const DVec3 start = horizontal(random.in_cube(0.05)) + upward(random.between(1.3, 4));
        const DVec3 axis = random.direction();
        const BodyId body = yard.add(shape, {start, rotation_about(axis, random.between(0, 360))});
        yard.run(6);
        EXPECT_NEAR(yard.bounds(yard.last_collider).min.y, 0, 0.002);
        EXPECT_LT(std::abs(yard.velocity(body).y), 0.1);
    }
}

TEST(Seams, ARodThatLeansOnTheRimOfAMeshIsNotLiftedOnToIt) {
    Yard yard;
    yard.set_precise_contacts(true);
    yard.set_gravity(DVec3(0));
    yard.add_fixed(gridded(4, 0.5, flat));
    const DQuat lean = rotation_about({0, 0, 1}, 20);
    // Its side is 5 mm into the rim at x = 1, and its centre is above that.
    const DVec3 center = DVec3(1, 0, 0) + lean * DVec3(0.015, 0.15, 0);
    const BodyId rod = yard.add(Box{{0.02f, 1.2f, 0.02f}}, {center, lean});
    yard.run(0.2);
    EXPECT_LT(distance(yard.position(rod), center), 0.02);
}

TEST(Seams, ABallOrACapsuleRollsStraightDownAGriddedRampAtAnyHeading) {
    const double slope = 0.2;
    Random random(2);
    for (int run = 0; run < 24; ++run) {
        SCOPED_TRACE(run);
        const auto radius = static_cast<float>(random.between(0.05, 0.5));
        const double cell = random.between(0.15, 1);
        // The fall line runs across the grid.
        const DQuat heading = rotation_from(random.between(0, 360));
        const DVec3 down = heading * DVec3(1, 0, 0);
        Yard yard;
        yard.set_precise_contacts(true);
        yard.add_fixed(gridded(static_cast<int>(14 / cell), cell,
                               [&](double x, double z) { return -slope * dot(down, {x, 0, z}); }));
        const DVec3 start = normalize(upward(1) + down * slope) * double{radius};
        const Pose lying{start, heading * rotation_about({1, 0, 0}, 90)};
        const BodyId body = run % 3 == 0 ? yard.add(Capsule{radius, 2 * radius}, lying, {.rolling_resistance = 0})
                                         : yard.add(Sphere{radius}, lying, {.rolling_resistance = 0});
        yard.run(2.5);
        const DVec3 travel = conjugate(heading) * (yard.position(body) - start);
        EXPECT_GT(travel.x, 3.5);
        EXPECT_LT(std::abs(travel.z), 0.01);
    }
}

TEST(DenseMeshes, EveryShapeComesToRestOnAScannedFloorWithNoCornerOfItInside) {
    Random noise(3);
    std::vector<double> bumps(301);
    for (double& bump : bumps) bump = noise.between(-0.001, 0.001);
    const auto bump_at = [&](double along) { return bumps[std::lround(along / 0.005) + 150]; };
    const TriangleMesh scan = gridded(300, 0.005, [&](double x, double z) {
        return 0.01 * std::sin(5 * x) * std::cos(4 * z) + (bump_at(x) + bump_at(z)) / 2;
    });
    const Pose placing{{3000, 7, -2000}, rotation_from(33)};
    for (const Shape& shape :
         {Shape(Box{Vec3(0.2f)}), Shape(Wedge{Vec3(0.2f)}), Shape(Capsule{0.1f, 0.3f}), Shape(Sphere{0.2f})}) {
        SCOPED_TRACE(shape.index());
        Yard yard;
        yard.add_fixed(scan, placing);
        const BodyId body = yard.add(
            shape, {placing * upward(0.8), rotation_from(10, 0, shape.index() == Shape(Capsule{}).index() ? 90 : 4)},
            {.rolling_resistance = 0.2f});
        yard.run(4);
        EXPECT_FALSE(yard.is_awake(body));
        // check_collision() tries every triangle.
        const PlacedShape resting = yard.placed(yard.last_collider);
        const auto touches_if_raised = [&](double height) {
            return check_collision({shape, {resting.pose.position + upward(height), resting.pose.rotation}},
                                   PlacedShape{scan, placing})
                .has_value();
        };
        EXPECT_FALSE(touches_if_raised(0.003));
        EXPECT_TRUE(touches_if_raised(-0.003));
    }
}

TEST(DenseMeshes, AFastBoxIsStoppedByAScannedWall) {
    Yard yard;
    yard.set_gravity(DVec3(0));
    yard.add_fixed(gridded(200, 0.005, flat), {{}, rotation_about({0, 0, 1}, 90)});
    const BodyId box = yard.add(Box{Vec3(0.2f)}, {{-3, 0, 0}});
    yard.set_velocity(box, {40, 0, 0}, DVec3(0));
    for (int tick = 0; tick < 10; ++tick) {
        yard.step(Yard::tick);
        ASSERT_LT(yard.position(box).x, -0.19);
    }
}
} // namespace
} // namespace amble::testing
