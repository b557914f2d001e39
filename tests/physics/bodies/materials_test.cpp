#include <cmath>
#include <limits>

#include <gtest/gtest.h>

#include "yard.hpp"

namespace amble::testing {
namespace {
TEST(Materials, FrictionIsCombinedByTheEarlierRule) {
    for (const auto& [rule, friction] : {std::pair(Combine::average, 0.5),
                                         {Combine::minimum, 0.2},
                                         {Combine::maximum, 0.8},
                                         {Combine::multiply, 0.16},
                                         {Combine::standard, 0.16}}) {
        Yard yard;
        yard.add_fixed(Plane{}, {}, {.friction = 0.8f, .friction_combine = Combine::multiply});
        const BodyId puck =
            yard.add(Box{{0.3f, 0.05f, 0.3f}}, {upward(0.05)}, {}, {.friction = 0.2f, .friction_combine = rule});
        yard.set_velocity(puck, {4, 0, 0}, DVec3(0));
        yard.run(3);
        EXPECT_NEAR(yard.position(puck).x, 4 * 4 / (2 * friction * Yard::gravity), 0.03);
    }
}

TEST(Materials, RestitutionIsCombinedByTheEarlierRule) {
    for (const auto& [rule, restitution] : {std::pair(Combine::average, 0.7),
                                            {Combine::minimum, 0.5},
                                            {Combine::multiply, 0.45},
                                            {Combine::standard, 0.9}}) {
        Yard yard;
        yard.set_gravity(DVec3(0));
        yard.add_fixed(Plane{}, {}, {.restitution = 0.9f});
        const BodyId ball = yard.add(Sphere{0.5f}, {upward(1)}, {}, {.restitution = 0.5f, .restitution_combine = rule});
        yard.set_velocity(ball, upward(-4), DVec3(0));
        yard.run(0.5);
        EXPECT_NEAR(yard.velocity(ball).y, 4 * restitution, 0.01);
    }
}

TEST(Materials, AConveyorCarriesABodyAlongItsOwnAxisAtAnySpeed) {
    for (const float speed : {0.01f, 2.0f}) {
        Yard yard;
        const DQuat heading = rotation_from(35);
        yard.add_fixed(tiled_floor(30), {{}, heading}, {.surface_velocity = {speed, 0, 0}});
        const BodyId crate = yard.add(Box{}, {upward(0.5)});
        yard.run(4);
        // It slips until friction has brought it up to speed.
        const double travel = speed * 4 - speed * speed / (2 * 0.6 * Yard::gravity);
        EXPECT_LT(distance(horizontal(yard.position(crate)), heading * DVec3(travel, 0, 0)), travel * 0.01);
    }
    EXPECT_THROW(validate(ColliderDefinition{.surface_velocity = {NAN, 0, 0}}), std::invalid_argument);
}

TEST(Materials, AGivenCentreOfMassDecidesWhetherASlabTips) {
    for (const double center : {-0.75, 0.75}) {
        Yard yard;
        yard.add_fixed(Box{Vec3(2)}, {{-2, -2, 0}});
        const BodyId slab =
            yard.add(Box{{1, 0.1f, 0.5f}}, {{-center * 0.4, 0.1, 0}}, {.center_of_mass = DVec3(center, 0, 0)});
        yard.run(3);
        EXPECT_EQ(yard.position(slab).y < 0, center > 0);
    }
}

TEST(Materials, AFarCentreOfMassDoesNotWhipTheBodyAbout) {
    for (const double reach : {100.0, 1e3, 1e5}) {
        Yard yard;
        yard.add_fixed(Plane{});
        const BodyId box = yard.add(Box{}, {upward(0.6)}, {.center_of_mass = DVec3(reach)});
        // The centre falls freely at most, and the end of the lever is not much faster.
        for (int i = 1; i <= 120; ++i) {
            const DVec3 before = yard.position(box);
            yard.step(Yard::tick);
            ASSERT_LT(distance(yard.position(box), before) / Yard::tick, 5 * Yard::gravity * i * Yard::tick) << reach;
        }
    }
}

TEST(Materials, AGivenInertiaDecidesTheSpinThatATorqueGives) {
    Yard yard;
    const DVec3 moments{2, 5, std::numeric_limits<double>::infinity()};
    const BodyId body = yard.add(
        Box{}, {}, {.angular_damping = 0, .inertia = moments, .inertia_rotation = rotation_about({0, 0, 1}, 90)});
    yard.apply_torque(body, DVec3(60));
    yard.step(Yard::tick);
    EXPECT_LT(distance(yard.spin(body), {1.0 / 5, 1.0 / 2, 0}), 1e-5);
    EXPECT_THROW(validate(BodyDefinition{.inertia = DVec3(1, 0, 1)}), std::invalid_argument);
}
} // namespace
} // namespace amble::testing
