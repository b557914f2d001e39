#include "physics/mover/walker.hpp"

namespace amble::testing {
namespace {
constexpr MoveIntent jump{.jump = true};
constexpr double gravity = MoverSettings{}.gravity;

Terrain cliff() {
    return Terrain().profile({{30, 0}, {0, 0}, {0, -9}, {-30, -9}});
}

TEST(Jump, LiftsTheFeetByItsHeight) {
    each_variant(8, [](Variant& variant) {
        const MoverSettings settings{.jump_height = variant.random.between(0.2, 3),
                                     .gravity = variant.random.between(3, 30)};
        Walker walker(Terrain().floor(), variant, {0, 0, 0}, settings);
        const Watch watch = walker.hold(3, jump);
        EXPECT_NEAR(watch.range.max.y, settings.jump_height, 3 * millimetre);
        EXPECT_NEAR(watch.airborne * tick_seconds, std::sqrt(8 * settings.jump_height / settings.gravity),
                    tick_seconds);
    });
}

TEST(Jump, PressedJustBeforeLandingCountsAndEarlierDoesNot) {
    each_variant(2, [](Variant& variant) {
        const int falling = static_cast<int>(std::sqrt(2 / gravity) * ticks_per_second) + 1;
        for (const int early : {1, 4, 7, 12}) {
            Walker walker(Terrain().floor(), variant, {0, 1, 0});
            walker.hold((falling - early) * tick_seconds);
            walker.hold(0.5, jump);
            EXPECT_EQ(walker.mover.grounded(), early > 6) << early;
        }
    });
}

TEST(Jump, WorksJustAfterWalkingOffALedgeButOnlyOnce) {
    each_variant(2, [](Variant& variant) {
        for (const int late : {0, 4, 6}) {
            Walker walker(cliff(), variant, {0, 0, 1});
            while (walker.mover.grounded()) walker.walk(tick_seconds);
            walker.hold(late * tick_seconds);
            walker.hold(tick_seconds, jump);
            const double rising = walker.mover.velocity().y;
            EXPECT_EQ(rising > 0, late < 6) << late;
            walker.hold(tick_seconds, jump);
            EXPECT_LT(walker.mover.velocity().y, rising);
        }
    });
}

TEST(Jump, ALaunchOrASpawnForgetsGraceAndBuffer) {
    each_variant(2, [](Variant& variant) {
        Walker walker(cliff(), variant, {0, 0, 1});
        while (walker.mover.grounded()) walker.walk(tick_seconds);
        walker.launch({0, -1, -4});
        walker.hold(tick_seconds, jump);
        EXPECT_LT(walker.mover.velocity().y, 0);
        ASSERT_TRUE(walker.spawn({0, 0, 5}));
        EXPECT_EQ(walker.hold(0.3).airborne, 0);
    });
}

TEST(Jump, LeavesTheGroundEvenAtASprintUphill) {
    each_variant(6, [](Variant& variant) {
        Walker walker(Terrain().profile({{10, -10}, {-20, 20}}), variant, {0, 0.2, 0});
        walker.walk(0.5, 0, true);
        EXPECT_EQ(walker.hold(0.2, {{0, 0, -1}, true, false, true}).airborne, 12);
    });
}

TEST(Jump, GainsNothingOnASteepSlope) {
    each_variant(12, [](Variant& variant) {
        Walker walker(Terrain().profile({{30, 0}, {0, 0}, {-variant.random.between(1, 7.5), 9}}), variant, {0, 0, 3});
        for (int i = 0; i < 12; ++i) EXPECT_LT(walker.hold(0.3, {{0, 0, -1}, true, false, true}).range.max.y, 1.01);
    });
}

TEST(Air, ALaunchFollowsItsParabolaAndSteeringIsModest) {
    each_variant(4, [](Variant& variant) {
        Walker walker(Terrain().floor(), variant, {0, 1, 0});
        walker.launch({3, 12, -5});
        walker.hold(2);
        EXPECT_LT(distance(walker.feet(), DVec3{6, 1 + 24 - 2 * gravity, -10}), 1e-6);
        ASSERT_TRUE(walker.spawn({0, 20, 0}));
        EXPECT_LT(walker.walk(0.15).fastest, 2);
        EXPECT_NEAR(walker.walk(1).fastest, 4, 1e-6);
    });
}

TEST(Air, AFunnelHoldsTheBodyStillAndItCanJump) {
    each_variant(24, [](Variant& variant) {
        const double degrees = variant.random.between(55, 84);
        Walker walker(Terrain().funnel(3 + variant.random.below(14), degrees, 9), variant, {0.1, 0, 0.2});
        walker.hold(5);
        // Every face is one radius from the lower sphere's centre.
        const double rest = -9 + 0.3 / sine_cosine(degrees).cosine - 0.3;
        EXPECT_NEAR(walker.feet().y, rest, 4 * millimetre / sine_cosine(degrees).cosine);
        const Watch resting = walker.hold(0.5);
        EXPECT_EQ(resting.airborne, 0);
        EXPECT_EQ(resting.longest_move, 0);
        EXPECT_LT(walker.walk(1, variant.random.between(0, 360)).range.max.y, rest + 0.05) << "climbs out";
        EXPECT_GT(walker.hold(0.5, jump).range.max.y, rest + 0.99);
    });
}

TEST(Air, ATroughIsWalkedAlong) {
    each_variant(16, [](Variant& variant) {
        const Terrain trough =
            Terrain().profile({{variant.random.between(1.2, 3), 4}, {0, 0}, {-variant.random.between(0, 3), 4}});
        Walker walker(trough, variant, {0, 3, 0.4});
        walker.hold(2);
        const double heading = variant.random.between(60, 120);
        walker.walk(0.2, heading);
        const Watch watch = walker.walk(1, heading);
        EXPECT_EQ(watch.airborne, 0);
        EXPECT_NEAR(watch.slowest, 4 * sine_cosine(heading).sine, 0.1);
    });
}

TEST(Air, NoSpeedEscapesAClosedRoom) {
    each_variant(12, [](Variant& variant) {
        Walker walker(Terrain().box({-4, 0, -4}, {4, 4, 4}).rubble(variant.random, 12, 3), variant, {0, 2.1, 0});
        for (int shot = 0; shot < 20; ++shot) {
            const DVec3 direction = variant.random.direction();
            walker.launch(direction * variant.random.between(10, shot % 4 == 0 ? 9999 : 1000));
            ASSERT_TRUE((DBounds{{-3.7, 0, -3.7}, {3.7, 3.4, 3.7}}.contains(walker.hold(0.2).range)));
        }
    });
}

TEST(Air, ASkidLosesTheSpeedThatAWallTakes) {
    each_variant(4, [](Variant& variant) {
        Walker walker(Terrain().floor(200).wall({-1, 0, 0}, {9, 0, 0}), variant, {0, 0, 2});
        walker.launch({-60, -9, -900});
        walker.hold(2 * tick_seconds);
        walker.hold(0.3);
        EXPECT_GT(walker.feet().z, -3);
    });
}

TEST(Air, AFastLandingIsAShortSkid) {
    each_variant(4, [](Variant& variant) {
        Walker walker(Terrain().floor(200), variant, {0, 0.5, 0});
        walker.launch({0, -100, -1000});
        walker.hold(0.3);
        EXPECT_TRUE(walker.mover.grounded());
        EXPECT_EQ(walker.hold(0.2).longest_move, 0);
    });
}
} // namespace
} // namespace amble::testing
