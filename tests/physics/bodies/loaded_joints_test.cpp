#include <cmath>
#include <numbers>
#include <vector>

#include <gtest/gtest.h>

#include "amble/geometry/random.hpp"
#include "workshop.hpp"

// Joints under loads that are far greater than their bodies' weights.
namespace amble::testing {
namespace {
constexpr double person = 80; // Kilograms.

/// Hinged planks that begin at rest, in the shape that statics gives with `load` on the middle one.
struct Bridge : Workshop {
    static constexpr double pitch = 0.8;
    std::vector<BodyId> planks;

    Bridge(int count, double plank_mass, double load, double end_degrees) {
        // A plank's slope is the weight between it and the middle, over the level pull that they all share.
        const int half = count / 2;
        const double pull = (half * plank_mass + load / 2) / std::tan(glm::radians(end_degrees));
        const DQuat across = rotation_about({0, 1, 0}, 90);
        DVec3 end(0);
        for (int i = -half; i <= half; ++i) {
            const double angle = std::atan((i * plank_mass + glm::sign(i) * load / 2) / pull);
            const DVec3 run = DVec3(std::cos(angle), std::sin(angle), 0) * pitch;
            const BodyId plank =
                add_loose(Box{{0.37f, 0.04f, 0.6f}}, {end + run / 2.0, rotation_about({0, 0, 1}, glm::degrees(angle))},
                          plank_mass);
            join(plank, planks.empty() ? ground : planks.back(), {end, across}, hinge_joint());
            planks.push_back(plank);
            end += run;
        }
        join(planks.back(), ground, {end, across}, hinge_joint());
    }
    [[nodiscard]] BodyId middle() const { return planks[planks.size() / 2]; }
};

BodyId add_rider(Workshop& shop) {
    return shop.add_body({}, {.motion = Motion::kinematic});
}

TEST(LoadedJoints, ABridgeKeepsTheShapeThatStaticsGives) {
    for (const int count : {7, 13, 21}) {
        for (const double mass : {1.0, 5.0, 20.0}) {
            for (const double slope : {10.0, 25.0}) {
                SCOPED_TRACE(::testing::Message() << count << " planks of " << mass << " kg at " << slope);
                Bridge bridge(count, mass, person, slope);
                const DVec3 start = bridge.position(bridge.middle());
                bridge.set_ride(add_rider(bridge), Ride{bridge.middle(), person, start});
                for (int i = 0; i < 300; ++i) {
                    bridge.step(Yard::tick);
                    ASSERT_NEAR(bridge.position(bridge.middle()).y, start.y, 0.06);
                }
            }
        }
    }
}

TEST(LoadedJoints, ABridgeThatIsLoadedSuddenlyGainsNoEnergy) {
    for (const int count : {7, 13, 21}) {
        for (const double mass : {2.0, 10.0}) {
            Bridge bridge(count, mass, 0, 20);
            bridge.run(1);
            bridge.redefine(bridge.middle(), {.mass = mass + person});
            const auto energy = [&] {
                double sum = 0;
                for (const BodyId plank : bridge.planks)
                    sum += bridge.mass(plank) *
                           (length_squared(bridge.velocity(plank)) / 2 + Yard::gravity * bridge.position(plank).y);
                return sum;
            };
            // Stiffer joints may lift it by what it had sagged.
            const double most = energy() + (count * mass + person) * Yard::gravity * 0.02;
            for (int i = 0; i < 600; ++i) {
                bridge.step(Yard::tick);
                ASSERT_LT(energy(), most) << count << " planks of " << mass << " kg";
            }
        }
    }
}

TEST(LoadedJoints, AHeavyWeightHangsStillFromALightChain) {
    for (const int links : {3, 10, 50}) {
        Workshop shop;
        BodyId last = shop.ground;
        for (int i = 0; i <= links; ++i) {
            const BodyId link = shop.add_loose(Box{{0.1f, 0.45f, 0.1f}}, {upward(-i - 0.5)}, i < links ? 1 : 200);
            shop.join(link, std::exchange(last, link), {upward(-i)}, ball_joint());
        }
        for (int i = 0; i < 180; ++i) {
            shop.step(Yard::tick);
            ASSERT_NEAR(shop.position(last).y, -links - 0.5, links * 0.005);
        }
    }
}

TEST(LoadedJoints, ARiderHasItsWholeWeightOnALightDeck) {
    constexpr float stiffness = 3000;
    for (const double mass : {0.01, 1.0, 30.0}) {
        Workshop shop;
        const BodyId deck = shop.add_loose(Box{{1, 0.1f, 1}}, {}, mass);
        const BodyId rider = add_rider(shop);
        shop.set_ride(rider, Ride{deck, person, upward(0.1)}); // Before the deck has its joint.
        JointDefinition slider = slider_joint();
        slider.drives = {{.stiffness = stiffness, .damping = 1000}};
        shop.join(deck, shop.ground, {{}, rotation_about({0, 0, 1}, 90)}, slider);
        shop.set_ride(rider, Ride{deck, person, upward(0.1)});
        shop.run(4);
        EXPECT_NEAR(shop.position(deck).y, -(person + mass) * Yard::gravity / stiffness, 0.003);
    }
}

TEST(LoadedJoints, ARiderKeepsItsMomentumFromOnePlankToTheNext) {
    constexpr double mass = 2;
    Workshop shop;
    const BodyId rider = add_rider(shop);
    BodyId plank{};
    for (const double speed : {0.0, 10.0}) {
        plank = shop.add_loose(Box{}, {{speed, 0, 0}}, mass);
        shop.join(plank, shop.ground, {shop.position(plank), rotation_about({0, 0, 1}, 90)}, slider_joint());
        shop.set_velocity(plank, upward(speed), DVec3(0));
        shop.set_ride(rider, Ride{plank, person, shop.position(plank)});
    }
    EXPECT_NEAR(shop.velocity(plank).y, 10 * mass / (mass + person), 1e-4);
}

double any_magnitude(Random& random, double least_power, double most_power) {
    return std::pow(10, random.between(least_power, most_power));
}

DVec3 any_offset(Random& random) {
    return {random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
}

TEST(LoadedJoints, ASpringOnALeverGivesNoMoreEnergyThanItStored) {
    for (std::uint64_t seed = 1; seed <= 200; ++seed) {
        Random random(seed);
        const double mass = any_magnitude(random, -2, 2);
        const auto stiffness = static_cast<float>(any_magnitude(random, 1, 9));
        const auto rest = static_cast<float>(any_magnitude(random, -2, 0.5));
        const double half = any_magnitude(random, -1.5, 0);
        const DVec3 anchor = any_offset(random) * (2 * half);
        const DVec3 hook = any_offset(random) * 3.0;
        Workshop shop;
        shop.set_gravity(DVec3(0));
        const BodyId box = shop.add_loose(Box{Vec3(static_cast<float>(half))}, {}, mass);
        shop.add_joint({box, {anchor}}, {shop.ground, {hook}}, spring_joint(rest, stiffness));
        const auto energy = [&] {
            const double stretch = distance(shop.pose(box) * anchor, hook) - rest;
            return (mass * length_squared(shop.velocity(box)) +
                    mass * half * half * 2 / 3 * length_squared(shop.spin(box)) + stiffness * stretch * stretch) /
                   2;
        };
        const double stored = energy();
        for (int i = 0; i < 200; ++i) {
            shop.step(Yard::tick);
            ASSERT_LT(energy(), stored * 1.05) << seed;
        }
    }
}

TEST(LoadedJoints, AStiffSpringOnASmallBodyComesToItsLength) {
    Workshop shop;
    const BodyId box = shop.add_loose(Box{Vec3(0.05f)}, {upward(-2)}, 1);
    const DVec3 anchor{0.05, 0.05, 0};
    shop.add_joint({box, {anchor}}, {shop.ground, {}}, spring_joint(1, 1e5f));
    shop.run(3);
    EXPECT_NEAR(length(shop.pose(box) * anchor), 1, 0.005);
}

TEST(LoadedJoints, NoAcceptedValuesBreakTheSpeedLimit) {
    constexpr double fastest = 500;
    for (std::uint64_t seed = 1; seed <= 500; ++seed) {
        Random random(seed);
        const auto any = [&](double least, double most) {
            return static_cast<float>(any_magnitude(random, least, most));
        };
        const auto any_end = [&](BodyId body) {
            const DVec3 offset = any_offset(random);
            return JointEnd{body, {offset * any_magnitude(random, -3, seed % 5 == 0 ? 6 : 1)}};
        };
        Workshop shop;
        if (seed % 2 == 0) shop.add_fixed(Plane{}, {upward(-2)});
        std::vector<BodyId> ring{shop.ground};
        for (int i = 0; i < 3; ++i) {
            const Box box{{any(-3, 1), any(-3, 1), any(-3, 1)}};
            const DVec3 place = any_offset(random);
            ring.push_back(shop.add_loose(box, {place}, any_magnitude(random, -9, 12)));
        }
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const std::array kinds{hinge_joint(), slider_joint(), weld_joint(), rope_joint(1),
                                   spring_joint(1, any(-3, 12))};
            JointDefinition joint = kinds[random.below(5)];
            if (random.below(2) == 0)
                joint.drives.push_back(
                    {static_cast<Freedom>(random.below(2)), 0, any(-3, 6), any(-3, 6), any(-3, 12), any(-3, 12)});
            const JointEnd measured = any_end(ring[(i + 1) % ring.size()]);
            shop.add_joint(measured, any_end(ring[i]), joint);
        }
        for (int i = 1; i <= 40; ++i) {
            shop.step(Yard::tick);
            for (const BodyId body : ring) {
                ASSERT_LT(length(shop.position(body)), 2 + 1.01 * fastest * i * Yard::tick) << seed;
                ASSERT_TRUE(is_finite(shop.velocity(body) + shop.spin(body))) << seed;
            }
        }
    }
}
} // namespace
} // namespace amble::testing
