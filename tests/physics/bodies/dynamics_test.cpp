#include <gtest/gtest.h>

#include "amble/geometry/angles.hpp"
#include "amble/geometry/random.hpp"
#include "physics/bodies/yard.hpp"

namespace amble::testing {
namespace {
constexpr double gravity = Yard::gravity;
constexpr BodyDefinition undamped{.angular_damping = 0, .rolling_resistance = 0};

std::vector<Shape> solids() {
    const std::vector<Vec3> gem{{0.3, 0, 0}, {-0.3, 0, 0}, {0, 0.2, 0}, {0, -0.2, 0}, {0, 0, 0.25}, {0, 0, -0.25}};
    return {Sphere{0.25f},           Capsule{0.15f, 0.4f},       Aabb{Vec3(0.2f)},
            Box{{0.3f, 0.1f, 0.2f}}, Wedge{{0.2f, 0.2f, -0.3f}}, ConvexHull(gem)};
}

TEST(Dynamics, ABodyFallsAsGalileoSaid) {
    Yard yard;
    const BodyId stone = yard.add(Box{}, {{7000, 0, 0}});
    const BodyId feather = yard.add(Sphere{}, {}, {.gravity_scale = 0.25f});
    yard.run(2);
    EXPECT_NEAR(yard.velocity(stone).y, -gravity * 2, 1e-3);
    EXPECT_NEAR(yard.position(stone).y, -gravity * 2, 0.05); // Half a substep late, at 19.6 m/s.
    EXPECT_NEAR(yard.position(feather).y, -gravity / 2, 0.02);
}

TEST(Dynamics, DampingTakesItsShareEachSecond) {
    Yard yard;
    const BodyId body = yard.add(Sphere{}, {}, {.gravity_scale = 0, .linear_damping = 0.5f, .angular_damping = 1});
    yard.set_velocity(body, {4, 0, 0}, {0, 3, 0});
    yard.run(1);
    EXPECT_NEAR(yard.velocity(body).x, 4 * std::exp(-0.5), 0.01);
    EXPECT_NEAR(yard.spin(body).y, 3 * std::exp(-1.0), 0.01);
}

TEST(Dynamics, ForcesAndImpulsesActOnTheMassAndInertiaOfTheShapes) {
    Yard yard;
    const BodyId dumbbell = yard.add_body({}, {.mass = 10, .gravity_scale = 0, .angular_damping = 0});
    for (const double x : {1, 3}) yard.add_collider(dumbbell, {Sphere{0.5f}, {{x, 0, 0}}});
    EXPECT_NEAR(yard.center_of_mass(dumbbell).x, 2, 1e-6);

    yard.apply_impulse(dumbbell, {0, 5, 0}, {3, 0, 0});
    const double inertia = 10 * (0.4 * 0.25 + 1);
    EXPECT_NEAR(yard.velocity(dumbbell).y, 0.5, 1e-6);
    EXPECT_NEAR(yard.spin(dumbbell).z, 5 / inertia, 1e-6);
    for (int i = 0; i < 60; ++i) {
        yard.apply_force(dumbbell, {20, 0, 0}, yard.center_of_mass(dumbbell));
        yard.apply_torque(dumbbell, {0, 0, 11});
        yard.step(Yard::tick);
    }
    yard.run(1);
    EXPECT_NEAR(yard.velocity(dumbbell).x, 2, 1e-3);
    EXPECT_NEAR(yard.spin(dumbbell).z, 16 / inertia, 1e-3);
    EXPECT_NEAR(yard.center_of_mass(dumbbell).y, 1, 1e-4);
}

TEST(Dynamics, ABounceRisesByTheSquareOfTheRestitution) {
    for (const Shape& shape : {Shape(Sphere{}), Shape(Box{})}) {
        for (const float restitution : {0.0f, 0.5f, 0.8f, 1.0f}) {
            SCOPED_TRACE(restitution);
            Yard yard;
            yard.add_fixed(Plane{});
            const BodyId body = yard.add(shape, {upward(2.5)}, {}, {.restitution = restitution});
            yard.run(std::sqrt(4 / gravity) + 0.05);
            double highest = 0;
            for (int i = 0; i < 60; ++i) {
                yard.step(Yard::tick);
                highest = std::max(highest, yard.position(body).y - 0.5);
            }
            EXPECT_NEAR(highest, 2 * restitution * restitution, 0.04);
        }
    }
}

TEST(Dynamics, SlidingStartsWhereTheSlopeEqualsTheFriction) {
    for (const float friction : {0.2f, 0.6f}) {
        for (const double beyond : {-1, 1}) {
            SCOPED_TRACE(::testing::Message() << friction << " " << beyond);
            const double degrees = arc_tangent(friction, 1) + beyond;
            const DQuat tilt = rotation_from(25, degrees);
            Yard yard;
            yard.add_fixed(tiled_floor(12), {DVec3(0), tilt}, {.friction = friction});
            const BodyId box = yard.add(Box{{0.5f, 0.2f, 0.3f}}, {tilt * upward(0.2), tilt * rotation_from(30)},
                                        {.can_sleep = false}, {.friction = friction});
            yard.run(0.5);
            const double early = length(yard.velocity(box));
            yard.run(2);
            const auto [sine, cosine] = sine_cosine(degrees);
            EXPECT_NEAR(length(yard.velocity(box)) - early, std::max(2 * gravity * (sine - friction * cosine), 0.0),
                        0.01);
            EXPECT_EQ(length(yard.position(box) - tilt * upward(0.2)) < 0.005, beyond < 0);
        }
    }
}

TEST(Dynamics, ABallRollsDownAtFiveSeventhsOfTheRateOfASlide) {
    Yard yard;
    yard.add_fixed(tiled_floor(16), {DVec3(0), rotation_from(0, 20)});
    const BodyId ball = yard.add(Sphere{}, {rotation_from(0, 20) * upward(0.5)}, undamped);
    yard.run(2);
    EXPECT_NEAR(length(yard.velocity(ball)), 2 * gravity * sine_cosine(20).sine * 5 / 7, 0.03);
}

TEST(Dynamics, CollisionsKeepMomentumAndGainNoEnergy) {
    Random random(1);
    for (const Shape& shape : solids()) {
        Yard yard;
        yard.set_gravity(DVec3(0));
        const BodyId light =
            yard.add(shape, {{-2, 0.1, 0}, rotation_about(random.direction(), 50)}, {.mass = 2}, {.restitution = 0.7f});
        const BodyId heavy = yard.add(Box{}, {DVec3(0), rotation_about(random.direction(), 20)}, {.mass = 6});
        yard.set_velocity(light, {8, 0, 0}, DVec3(0));
        yard.run(1);
        EXPECT_GT(length(yard.velocity(heavy)), 1);
        EXPECT_NEAR(distance(2.0 * yard.velocity(light) + 6.0 * yard.velocity(heavy), DVec3(16, 0, 0)), 0, 1e-3);
        EXPECT_LT(length_squared(yard.velocity(light)) + 3 * length_squared(yard.velocity(heavy)), 64);
    }
}

TEST(Dynamics, EqualElasticBallsSwapVelocities) {
    Yard yard;
    yard.set_gravity(DVec3(0));
    const BodyId first = yard.add(Sphere{}, {{-3, 0, 0}}, {}, {.restitution = 1});
    const BodyId second = yard.add(Sphere{}, {});
    yard.set_velocity(first, {5, 0, 0}, DVec3(0));
    yard.run(1);
    EXPECT_NEAR(yard.velocity(first).x, 0, 0.01);
    EXPECT_NEAR(yard.velocity(second).x, 5, 0.01);
}

TEST(Dynamics, LockedRotationKeepsATiltedBoxOnItsEdge) {
    Yard yard;
    yard.add_fixed(Plane{});
    const Pose tilted{upward(1), rotation_from(0, 30)};
    const BodyId box = yard.add(Box{}, tilted, {.locked_rotation = glm::bvec3(true)});
    yard.run(2);
    EXPECT_EQ(yard.pose(box).rotation, tilted.rotation);
    EXPECT_NEAR(yard.position(box).y, (0.5 + std::sqrt(0.75)) / 2, 0.002);
}

TEST(Dynamics, EverySolidComesToRestOnEveryKindOfGround) {
    const std::vector<Vec3> slab{{-9, 0, -9}, {9, 0, -9}, {9, 0, 9}, {-9, 0, 9}, {0, -5, 0}};
    const std::vector<PlacedShape> grounds{{Plane{}},
                                           {tiled_floor(18)},
                                           {Box{{9, 1, 9}}, {upward(-1)}},
                                           {Aabb{{9, 1, 9}}, {upward(-1)}},
                                           {Wedge{{9, -1, 9}}, {upward(-1)}},
                                           {ConvexHull(slab)}};
    Random random(2);
    for (const PlacedShape& ground : grounds) {
        for (const Shape& shape : solids()) {
            SCOPED_TRACE(::testing::Message() << shape.index() << " on " << ground.shape.index());
            Yard yard;
            yard.add_fixed(ground.shape, ground.pose);
            const BodyId body = yard.add(shape, {upward(1.5), rotation_about(random.direction(), 70)});
            yard.run(10);
            EXPECT_FALSE(yard.is_awake(body));
            EXPECT_NEAR(bounds_of(yard.placed(yard.last_collider)).min.y, 0, 0.001);
        }
    }
}

TEST(Dynamics, APyramidStandsAndFallsAsleep) {
    Yard yard;
    yard.add_fixed(Plane{});
    BodyId top{};
    for (int row = 0; row < 20; ++row)
        for (int k = 0; k < 20 - row; ++k) top = yard.add(Box{}, {{k + row * 0.5 - 9.5, row + 0.5, 0}});
    yard.run(5);
    EXPECT_EQ(yard.awake_count(), 0U);
    EXPECT_LT(length(horizontal(yard.position(top))), 0.01);
    EXPECT_NEAR(yard.position(top).y, 19.5, 0.05);
}

TEST(Dynamics, ATowerStandsAndALightBoxBearsAHeavyOne) {
    Yard yard;
    yard.add_fixed(tiled_floor(12));
    BodyId top{};
    for (int i = 0; i < 10; ++i) top = yard.add(Box{}, {{0.01 * (i % 3), i + 0.5, 0}, rotation_from(i * 10)});
    yard.add(Box{}, {{4, 0.5, 0}}, {.mass = 10});
    const BodyId heavy = yard.add(Box{}, {{4, 1.5, 0}}, {.mass = 500});
    yard.run(10);
    EXPECT_LT(distance(yard.position(top), upward(9.5)), 0.05);
    EXPECT_LT(distance(yard.position(heavy), DVec3(4, 1.5, 0)), 0.02);
    EXPECT_EQ(yard.awake_count(), 0U);
}

TEST(Dynamics, NothingCatchesOnTheSeamsOfAFloor) {
    for (const bool of_boxes : {false, true}) {
        for (const Shape& shape :
             {Shape(Box{Vec3(0.3f)}), Shape(Sphere{0.3f}), Shape(Wedge{Vec3(0.3f)}), Shape(Capsule{0.2f, 0.3f})}) {
            for (const DVec3& velocity : {DVec3(0.5, 0, 0), DVec3(3, 0, 1.3), DVec3(-9, 0, 9)}) {
                SCOPED_TRACE(::testing::Message() << of_boxes << " " << shape.index() << " " << velocity.x);
                Yard yard;
                if (!of_boxes) yard.add_fixed(tiled_floor(20));
                for (int row = -10; of_boxes && row < 10; ++row)
                    for (int column = -10; column < 10; ++column)
                        yard.add_fixed(Box{}, {{column + 0.5, -0.5, row + 0.5}});
                const BodyId body = yard.add(shape, {upward(0.3)}, {.can_sleep = false}, {.friction = 0});
                yard.run(0.2);
                yard.set_velocity(body, velocity, DVec3(0));
                for (int i = 0; i < 9 / length(velocity) * 60; ++i) {
                    yard.step(Yard::tick);
                    ASSERT_LT(distance(yard.velocity(body), velocity), 0.02) << i;
                }
            }
        }
    }
}

TriangleMesh closed_room(float half) {
    std::vector<Triangle> triangles;
    for (int axis = 0; axis < 3; ++axis) {
        const Mat3 axes(half);
        const Vec3 u = axes[(axis + 1) % 3];
        const Vec3 v = axes[(axis + 2) % 3];
        for (const Vec3& middle : {axes[axis], -axes[axis]}) {
            triangles.push_back({middle - u - v, middle + u - v, middle + u + v});
            triangles.push_back({middle - u - v, middle + u + v, middle - u + v});
        }
    }
    return {std::make_shared<CollisionMesh>(triangles)};
}

TEST(Dynamics, NothingThrownOrStruckLeavesARoomOfThinWalls) {
    const DVec3 middle{5000, 0, -7000};
    std::vector<Shape> shapes = solids();
    shapes.insert(shapes.end(), {Box{{0.6f, 0.01f, 0.05f}}, Sphere{0.02f}});
    Random random(3);
    for (int trial = 0; trial < 24; ++trial) {
        Yard yard;
        yard.add_fixed(closed_room(2), {middle});
        std::vector<BodyId> thrown;
        thrown.reserve(shapes.size());
        for (const Shape& shape : shapes)
            thrown.push_back(
                yard.add(shape, {middle + random.in_cube(1.3)}, {}, {.restitution = static_cast<float>(trial % 2)}));
        for (int i = 0; i < 90; ++i) {
            const BodyId next = thrown[i % thrown.size()];
            const DVec3 velocity = random.direction() * std::array{15.0, 60.0, 400.0}[trial % 3];
            if (i < 30) yard.set_velocity(next, velocity, random.in_cube(40));
            yard.step(Yard::tick);
            for (const BodyId body : thrown) {
                const DVec3 offset = abs(yard.center_of_mass(body) - middle);
                ASSERT_LT(std::max({offset.x, offset.y, offset.z}), 2)
                    << trial << " " << i << " " << static_cast<int>(body);
            }
        }
    }
}

TEST(Dynamics, APressDoesNotForceABoxThroughTheFloor) {
    Yard yard;
    yard.add_fixed(tiled_floor(8));
    const BodyId box = yard.add(Box{Vec3(0.2f)}, {upward(0.2)});
    const BodyId press = yard.add(Box{{2, 0.5f, 2}}, {upward(1)}, {.motion = Motion::kinematic});
    yard.set_velocity(press, upward(-0.5), DVec3(0));
    for (int i = 0; i < 120; ++i) {
        yard.step(Yard::tick);
        ASSERT_GT(yard.position(box).y, 0) << i;
    }
}

TEST(Dynamics, AKinematicPlatformWakesAndCarriesWhatRestsOnIt) {
    Yard yard;
    const BodyId platform = yard.add(Box{{3, 0.5f, 3}}, {upward(-0.5)}, {.motion = Motion::kinematic});
    const BodyId box = yard.add(Box{}, {{1, 0.5, 0}});
    yard.run(1);
    ASSERT_FALSE(yard.is_awake(box));
    Pose pose;
    for (int i = 1; i <= 180; ++i) {
        pose = {{0, i * 0.005 - 0.5, i * 0.001}, rotation_from(i * 0.5)};
        yard.steer_to(platform, pose);
        yard.step(Yard::tick);
    }
    EXPECT_EQ(yard.pose(platform), pose);
    EXPECT_LT(distance(yard.position(box), pose * DVec3(1, 1, 0)), 0.05);
    yard.run(2);
    EXPECT_EQ(yard.pose(platform), pose);
    EXPECT_EQ(yard.awake_count(), 0U);
}

TEST(Dynamics, ABodyWithMorePatchesThanColoursBearsThemAll) {
    Yard yard;
    yard.add_fixed(Plane{});
    yard.add(Box{{4, 0.2f, 4}}, {upward(0.2)});
    std::vector<BodyId> load;
    for (int row = 0; row < 7; ++row)
        for (int column = 0; column < 7; ++column)
            load.push_back(yard.add(Box{Vec3(0.3f)}, {{row - 3, 0.7, column - 3}}));
    yard.run(2);
    for (const BodyId box : load) EXPECT_NEAR(yard.position(box).y, 0.7, 0.002);
}
} // namespace
} // namespace amble::testing
