#include <cmath>
#include <numbers>
#include <vector>

#include <gtest/gtest.h>

#include "amble/geometry/random.hpp"
#include "workshop.hpp"

namespace amble::testing {
namespace {
constexpr double pi = std::numbers::pi;
const DQuat x_to_y = rotation_about({0, 0, 1}, 90);

TEST(Joints, APendulumHasThePeriodOfItsLengthAndKeepsItsSwing) {
    for (const double length : {0.3, 2.0, 10.0}) {
        for (const JointDefinition& joint : {ball_joint(), hinge_joint()}) {
            SCOPED_TRACE(length);
            constexpr double swing = 0.2;
            constexpr float radius = 0.1f;
            Workshop shop;
            const DVec3 hook{5000, 20, -3000};
            const BodyId bob =
                shop.add_loose(Sphere{radius}, {hook + DVec3(0, -std::cos(swing), std::sin(swing)) * length}, 3);
            shop.join(bob, shop.ground, {hook}, joint);
            const double reduced = length + 0.4 * radius * radius / length;
            const double period = 2 * pi * std::sqrt(reduced / Yard::gravity) * (1 + swing * swing / 16);
            EXPECT_NEAR(shop.period_of([&] { return shop.position(bob).z - hook.z; }), period, period * 0.005);
            shop.run(period / 4);
            EXPECT_NEAR(shop.position(bob).z - hook.z, length * std::sin(swing), length * swing * 0.03);
        }
    }
}

TEST(Joints, ASpringSagsByItsLoadAndOscillatesAtItsNaturalFrequency) {
    constexpr double mass = 4;
    constexpr float stiffness = 160;
    Workshop shop;
    const BodyId weight = shop.add_loose(Box{}, {{0, -1, 0}}, mass);
    const JointId joint = shop.add_joint({weight, {}}, {shop.ground, {}}, spring_joint(1, stiffness));
    const double rest = -1 - mass * Yard::gravity / stiffness;
    EXPECT_NEAR(shop.period_of([&] { return shop.position(weight).y - rest; }), 2 * pi * std::sqrt(mass / stiffness),
                0.01);
    shop.redefine(joint, spring_joint(1, stiffness, 40));
    shop.run(3);
    EXPECT_NEAR(shop.position(weight).y, rest, 0.002);
    EXPECT_NEAR(shop.report(joint).force, mass * Yard::gravity, 0.3);
    EXPECT_FALSE(shop.is_awake(weight));
}

TEST(Joints, ARopeIsSlackUntilItsLengthAndASoftOneThenStretches) {
    for (const std::optional<float> stiffness : {std::optional<float>(), std::optional(500.0f)}) {
        Workshop shop;
        const BodyId ball = shop.add_loose(Sphere{0.2f}, {}, 2);
        JointDefinition rope = rope_joint(3);
        rope.limits[0].stiffness = stiffness;
        rope.limits[0].damping = 60;
        shop.add_joint({ball, {}}, {shop.ground, {}}, rope);
        shop.run(0.5);
        EXPECT_NEAR(shop.velocity(ball).y, -Yard::gravity * 0.5, 1e-4);
        shop.run(4);
        EXPECT_NEAR(shop.position(ball).y, -3 - (stiffness ? 2 * Yard::gravity / *stiffness : 0), 0.002);
    }
}

TEST(Joints, ASliderRunsAtGravitysShareAndStopsAtEitherLimit) {
    for (const double slope : {-30.0, 50.0}) {
        Workshop shop;
        const DQuat tilt = rotation_from(40, 0, slope);
        const DVec3 along = tilt * DVec3(1, 0, 0);
        const BodyId block = shop.add_loose(Box{}, {}, 5);
        shop.join(block, shop.ground, {{0, 1, 1}, tilt}, slider_joint(-2, 1.5f));
        shop.run(0.4);
        EXPECT_LT(distance(shop.velocity(block), along * (-Yard::gravity * along.y * 0.4)), 0.005);
        shop.run(2);
        EXPECT_LT(distance(shop.position(block), along * (slope > 0 ? -2 : 1.5)), 0.002);
        EXPECT_GT(shop.pose(block).rotation.w, 0.99999);
    }
}

TEST(Joints, AHingeOnALongArmDoesNotSagAndStopsAtItsLimits) {
    for (const float limit : {-0.5f, 1.0f, 3.5f}) {
        Workshop shop;
        const BodyId ball = shop.add_loose(Sphere{0.05f}, {{3, 0, 0}}, 20);
        shop.join(ball, shop.ground, {{}, x_to_y}, hinge_joint(std::min(limit, 0.0f), std::max(limit, 0.0f)));
        for (int i = 0; i < 240; ++i) {
            shop.apply_torque(ball, upward(std::copysign(200, limit)));
            shop.step(Yard::tick);
            ASSERT_NEAR(shop.position(ball).y, 0, 0.003);
        }
        EXPECT_NEAR(shop.yaw(ball), limit, 0.003);
    }
}

TEST(Joints, AMotorHoldsItsSpeedOrGivesItsGreatestTorque) {
    Workshop shop;
    const BodyId wheel = shop.add(Box{}, {}, {.mass = 10, .angular_damping = 0, .inertia = DVec3(4)});
    JointDefinition hinge = hinge_joint();
    hinge.drives = {joint_motor(Freedom::angular, 5, 8)};
    const JointId joint = shop.join(wheel, shop.ground, {{}, x_to_y}, hinge);
    shop.run(1);
    EXPECT_NEAR(shop.spin(wheel).y, 8.0 / 4, 0.01);
    EXPECT_NEAR(shop.report(joint).torque, 8, 0.05);
    shop.run(3);
    EXPECT_NEAR(shop.spin(wheel).y, 5, 0.001);

    hinge.drives = {joint_motor(Freedom::angular, 0.005f)};
    shop.redefine(joint, hinge);
    shop.run(3);
    EXPECT_NEAR(shop.spin(wheel).y, 0.005, 1e-4) << "a slow motor must not fall asleep";
}

TEST(Joints, AnAccelerationDriveMovesAnyMassAlike) {
    for (const double mass : {0.1, 1000.0}) {
        Workshop shop;
        const BodyId deck = shop.add_loose(Box{}, {}, mass);
        JointDefinition slider = slider_joint();
        slider.drives = {{.position_target = 1, .stiffness = 50, .damping = 14, .acceleration = true}};
        shop.join(deck, shop.ground, {{}, x_to_y}, slider);
        shop.run(3);
        EXPECT_NEAR(shop.position(deck).y, 1 - Yard::gravity / 50, 0.002);
    }
}

TEST(Joints, AConeAndAWholeRotationAreLimited) {
    for (const glm::bvec3 axes : {glm::bvec3(false, true, true), glm::bvec3(true)}) {
        Workshop shop;
        const BodyId arm = shop.add_loose(Box{{0.5f, 0.1f, 0.1f}}, {{0.5, 0, 0}}, 2);
        JointDefinition joint = ball_joint(0.6f);
        joint.limits.back().axes = axes;
        shop.join(arm, shop.ground, {}, joint);
        shop.run(2);
        EXPECT_NEAR(shop.position(arm).y, -0.5 * std::sin(0.6), 0.002);
    }
}

TEST(Joints, ATwoAxisLinearLimitIsACylinder) {
    Workshop shop;
    const BodyId ball = shop.add_loose(Sphere{0.1f}, {}, 1);
    shop.join(ball, shop.ground, {}, {.limits = {{Freedom::linear, {false, true, true}, -unlimited, 0.5f}}});
    shop.set_velocity(ball, {2, 0, 0}, DVec3(0));
    shop.run(2);
    EXPECT_LT(distance(shop.position(ball), {4, -0.5, 0}), 0.002);
}

TEST(Joints, AWeldCarriesItsLoadUntilItBreaks) {
    constexpr double weight = 10 * Yard::gravity;
    for (const float share : {0.9f, 1.5f}) {
        for (const bool by_torque : {false, true}) {
            Workshop shop;
            const BodyId beam = shop.add_loose(Box{}, {{2, 0, 0}}, 10);
            JointDefinition weld = weld_joint();
            (by_torque ? weld.break_torque : weld.break_force) =
                share * static_cast<float>(weight) * (by_torque ? 2.0f : 1.0f);
            const JointId joint = shop.join(beam, shop.ground, {}, weld);
            shop.run(1);
            EXPECT_EQ(shop.report(joint).broken, share < 1);
            EXPECT_EQ(shop.position(beam).y < -0.002, share < 1);
            EXPECT_NEAR(shop.report(joint).torque, share < 1 ? 0 : weight * 2, 0.5);
        }
    }
}

TEST(Joints, JointedBodiesCollideOnlyIfToldToOrOnceTheJointIsGone) {
    Workshop shop;
    const BodyId floor = shop.add_fixed(Box{}, {{0, -0.5, 0}});
    const BodyId box = shop.add_loose(Box{}, {{0, 0.5, 0}}, 1);
    JointDefinition rope = rope_joint(0.3f);
    rope.collide = true;
    const JointId joint = shop.join(box, floor, {{0, 0.5, 0}}, rope);
    shop.run(1);
    EXPECT_NEAR(shop.position(box).y, 0.5, 0.002);
    shop.redefine(joint, rope_joint(0.3f));
    shop.run(1);
    EXPECT_NEAR(shop.position(box).y, 0.2, 0.002);
    shop.remove_joint(joint);
    shop.run(2);
    EXPECT_NEAR(shop.position(box).y, 0.5, 0.002);
}

TEST(Joints, JointedBodiesSleepAndWakeTogether) {
    Workshop shop;
    const BodyId hook = shop.add_body({}, {.motion = Motion::kinematic});
    const BodyId upper = shop.add_loose(Sphere{0.1f}, {{0, -1, 0}}, 1);
    const BodyId lower = shop.add_loose(Sphere{0.1f}, {{0, -2, 0}}, 1);
    shop.join(upper, hook, {}, ball_joint());
    shop.join(lower, upper, {{0, -1.5, 0}}, ball_joint());
    shop.run(1);
    EXPECT_EQ(shop.awake_count(), 0U);
    shop.wake(lower);
    EXPECT_TRUE(shop.is_awake(upper));
    shop.run(1);
    shop.set_velocity(hook, upward(0.01), DVec3(0));
    shop.run(5);
    EXPECT_NEAR(shop.position(lower).y, -1.95, 0.002);
    shop.remove_body(hook);
    shop.run(1);
    EXPECT_LT(shop.position(lower).y, -6);
}

TEST(Joints, AChainWithAHeavyWeightStretchesUnderTwoPerCent) {
    for (const double link : {0.05, 0.2, 1.0}) {
        SCOPED_TRACE(link);
        constexpr int links = 50;
        Workshop shop;
        std::vector<BodyId> chain{shop.ground};
        const auto half = static_cast<float>(link / 2);
        for (int i = 0; i <= links; ++i) {
            chain.push_back(
                shop.add_loose(Box{{half, half / 4, half / 4}}, {{(i + 0.5) * link, 0, 0}}, i < links ? 1 : 20));
            shop.join(chain[i + 1], chain[i], {{i * link, 0, 0}}, ball_joint());
        }
        double worst = 0;
        for (int tick = 0; tick < 600; ++tick) {
            shop.step(Yard::tick);
            double gaps = 0;
            for (int i = 0; i <= links; ++i)
                gaps += distance(shop.pose(chain[i + 1]) * DVec3(-half, 0, 0),
                                 shop.pose(chain[i]) * DVec3(i > 0 ? half : 0, 0, 0));
            worst = std::max(worst, gaps / (links * link));
        }
        EXPECT_LT(worst, 0.02);
    }
}

JointDefinition any_joint(Random& random) {
    const auto pick = [&](int count) { return random.below(count); };
    // A twist is undefined for a half turn, so the whole rotation stays well short of one.
    JointDefinition joint{.limits = {{.freedom = Freedom::angular, .max = 2}}};
    for (int i = pick(6); i > 0; --i) {
        const int axes = 1 + pick(7);
        const float max = pick(2) == 0 ? 0 : static_cast<float>(random.between(0, 1));
        joint.limits.push_back({static_cast<Freedom>(pick(2)),
                                {(axes & 1) != 0, (axes & 2) != 0, (axes & 4) != 0},
                                -max,
                                max,
                                pick(3) == 0 ? std::optional(1000.0f) : std::nullopt,
                                10});
    }
    for (int i = pick(3); i > 0; --i)
        joint.drives.push_back({.freedom = static_cast<Freedom>(pick(2)),
                                .axis = pick(3),
                                .stiffness = 100,
                                .damping = 10,
                                .max_force = 500,
                                .acceleration = pick(2) == 0});
    return joint;
}

// No drive or spring has a target away from the start, so nothing but gravity should add energy.
TEST(Joints, MixturesOfLimitsStayStableAndACopyBehavesIdentically) {
    constexpr double two_centimetres_of_lift = 5 * 2 * Yard::gravity * 0.02;
    for (std::uint64_t seed = 1; seed <= 400; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Workshop shop;
        std::vector<BodyId> chain{shop.ground};
        for (int i = 0; i < 5; ++i) {
            const BodyDefinition body{.mass = 2, .locked_rotation = glm::bvec3(seed % 10 == 0), .inertia = DVec3(0.1)};
            chain.push_back(shop.add(Sphere{0.1f}, {{i + 0.5, 0, 0}}, body));
            const DQuat turn = rotation_from(random.between(0, 360), 30, 10);
            shop.join(chain[i + 1], chain[i], {{i, 0, 0}, turn}, any_joint(random));
        }
        shop.run(1);
        Yard copy = static_cast<const Yard&>(shop);
        double most_energy = 0;
        for (int tick = 0; tick < 120; ++tick) {
            shop.step(Yard::tick);
            double energy = 0;
            for (const BodyId body : std::span(chain).subspan(1))
                energy += length_squared(shop.velocity(body)) + 0.05 * length_squared(shop.spin(body)) +
                          2 * Yard::gravity * shop.position(body).y;
            most_energy = std::max(most_energy, energy);
        }
        EXPECT_LT(most_energy, two_centimetres_of_lift);
        copy.run(2);
        EXPECT_EQ(copy.hash(), shop.hash());
    }
}

TEST(Joints, RefiningOneIslandLeavesTheBitsOfAnother) {
    const auto tumble = [](bool with_chain) {
        Workshop shop;
        shop.add_fixed(Plane{});
        const BodyId box = shop.add_loose(Box{}, {{0, 2, 0}, rotation_from(10, 20, 30)}, 1);
        BodyId last = shop.ground;
        for (int i = 0; with_chain && i < 10; ++i) {
            const BodyId link = shop.add_loose(Sphere{0.1f}, {{10.5 + i, 20, 0}}, i < 9 ? 1 : 100);
            shop.join(link, std::exchange(last, link), {{10 + i, 20, 0}}, ball_joint());
        }
        shop.run(1.5);
        return shop.pose(box);
    };
    EXPECT_EQ(tumble(true), tumble(false));
}

TEST(Joints, RefusesBadDefinitions) {
    Workshop shop;
    const BodyId box = shop.add_loose(Box{}, {}, 1);
    const JointLimit no_axes{.axes = glm::bvec3(false)};
    for (const JointDefinition& bad : std::vector<JointDefinition>{hinge_joint(1, -1),
                                                                   rope_joint(-1),
                                                                   rope_joint(NAN),
                                                                   spring_joint(1, -5),
                                                                   {.limits = {no_axes}},
                                                                   {.limits = std::vector<JointLimit>(13)},
                                                                   {.drives = {{.axis = 3}}},
                                                                   {.break_force = 0}})
        EXPECT_THROW(shop.join(box, shop.ground, {}, bad), std::invalid_argument);
    EXPECT_THROW(shop.join(box, box, {}, weld_joint()), std::invalid_argument);
    EXPECT_THROW(shop.remove_joint(JointId{0}), std::invalid_argument);
}
} // namespace
} // namespace amble::testing
