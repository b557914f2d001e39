#include "physics/mover/walker.hpp"

namespace amble::testing {
namespace {
constexpr double speed = MoverSettings{}.speed;
constexpr double radius = MoverSettings{}.radius;

double tangent(double degrees) {
    return sine_cosine(degrees).sine / sine_cosine(degrees).cosine;
}

Terrain ramp(double degrees) {
    return Terrain().profile({{30, 0}, {0, 0}, {-12, 12 * tangent(degrees)}});
}

Terrain ledge(double height) {
    return Terrain().floor().stairs(1, height, 1);
}

TEST(Walk, ReachesItsSpeedAndStopsWithinTheStatedTime) {
    each_variant(8, [](Variant& variant) {
        Walker walker(Terrain().floor(), variant, {0, 0, 0});
        const std::array<std::pair<MoveIntent, double>, 4> substeps{{{{{0, 0, -1}}, speed},
                                                                     {{{0, 0, 1}, true}, speed * 1.75},
                                                                     {{{0, 0, -5}, true}, speed * 1.75},
                                                                     {{{1, 0, 1}, true, true}, speed / 2}}};
        for (const auto& [intent, expected] : substeps) {
            walker.hold(0.15, intent);
            const Watch watch = walker.hold(1, intent);
            EXPECT_NEAR(watch.slowest, expected, 1e-3);
            EXPECT_NEAR(watch.fastest, expected, 1e-3);
            EXPECT_EQ(watch.airborne, 0);
        }
        walker.hold(0.15);
        EXPECT_EQ(walker.hold(1).longest_move, 0);
    });
}

TEST(Walk, KeepsItsHorizontalSpeedAndFootingOnAnyWalkableSlope) {
    each_variant(24, [](Variant& variant) {
        const double degrees = variant.yaw == 0 ? 50 : variant.random.between(1, 49.9);
        const double heading = variant.random.between(-60, 60);
        Walker walker(ramp(degrees), variant, {0, 0, 2});
        walker.walk(0.2, heading);
        const Watch up = walker.walk(2, heading);
        EXPECT_GT(walker.feet().y, tangent(degrees));
        walker.hold(0.15);
        EXPECT_EQ(walker.hold(0.5).longest_move, 0) << "creeps";
        EXPECT_NEAR(walker.mover.ground()->surface_normal.y, sine_cosine(degrees).cosine, 1e-4);
        const Watch down = walker.walk(2, heading + 180, true);
        EXPECT_EQ(up.airborne + down.airborne, 0);
        EXPECT_NEAR(up.slowest, speed, 1e-3);
    });
}

TEST(Walk, TreatsASteepSlopeAsAWall) {
    each_variant(24, [](Variant& variant) {
        Walker walker(ramp(variant.random.between(50.2, 85)), variant, {0, 0, 1});
        const Watch pushing = walker.walk(1, 0, true);
        EXPECT_LT(walker.walk(0.3, 0, true).longest_move, still);
        walker.walk(0.2, 45);
        const Watch skirting = walker.walk(1, 45);
        EXPECT_NEAR(skirting.slowest, speed * std::sqrt(0.5), 0.02);
        EXPECT_LT(std::max(pushing.range.max.y, skirting.range.max.y), 2 * millimetre);
        EXPECT_EQ(pushing.airborne + skirting.airborne, 0);
    });
}

TEST(Slide, KeepsThePartOfTheSpeedThatRunsAlongAWallHoweverItLeans) {
    each_variant(24, [](Variant& variant) {
        const double heading = variant.random.between(5, 85);
        const double lean = variant.random.chance(0.5) ? 0 : variant.random.between(-2, 4);
        Walker walker(Terrain().floor().profile({{0, 0}, {lean, 4}}), variant, {10, 0, 2.5});
        walker.walk(1, 0);
        walker.walk(0.2, heading);
        const Watch watch = walker.walk(2, heading);
        EXPECT_NEAR(watch.slowest, speed * sine_cosine(heading).sine, 0.05);
        EXPECT_LT(watch.range.size().z, millimetre);
        EXPECT_EQ(watch.airborne, 0);
    });
}

TEST(Slide, ComesToRestInACornerOfAnyAngle) {
    each_variant(24, [](Variant& variant) {
        const double half = variant.random.between(4, 80);
        const Terrain corner = Terrain()
                                   .floor()
                                   .wall({0, 0, 0}, look_direction(180 - half) * 20.0)
                                   .wall({0, 0, 0}, look_direction(180 + half) * 20.0);
        Walker walker(corner, variant, {0.1, 0, 8});
        walker.walk(4, 0, true);
        // The body fits until both walls are one radius, and a skin, from its axis.
        EXPECT_NEAR(walker.feet().z * sine_cosine(half).sine, radius, millimetre);
        EXPECT_LT(walker.walk(0.5, 0, true).longest_move, still);
        walker.walk(0.15, 180);
        EXPECT_NEAR(walker.walk(0.3, 180).slowest, speed, 1e-3);
    });
}

TEST(Slide, PassesAlongUprightRibsWithoutCatching) {
    each_variant(16, [](Variant& variant) {
        Terrain ribbed = Terrain().floor().wall({-30, 0, 0}, {30, 0, 0});
        const double spacing = variant.random.between(0.08, 0.3);
        for (int i = 0; i < 10 / spacing; ++i) ribbed.box({-i * spacing, 0, 0}, {-i * spacing + 0.04, 3, 0.03});
        Walker walker(ribbed, variant, {0, 0, 0.34});
        const Watch watch = walker.walk(2, 60);
        EXPECT_LT(walker.feet().x, -0.75 * 2 * speed * sine_cosine(60).sine);
        EXPECT_LT(watch.range.max.y, 2 * millimetre);
    });
}

TEST(Step, TheLimitIsMeasuredFromTheFloorWhateverTheRadiusAndSpeed) {
    each_variant(80, [](Variant& variant) {
        Random& random = variant.random;
        const MoverSettings settings{.radius = random.between(0.1, 0.85),
                                     .step_height = random.between(0.04, 0.6),
                                     .speed = random.chance(0.3) ? 0.4 : random.between(1, 12)};
        const double heading = random.between(-70, 70);
        const double seconds = 2.5 / (settings.speed * sine_cosine(heading).cosine) + 0.2;
        Walker low(ledge(settings.step_height), variant, {0, 0, 1}, settings);
        EXPECT_EQ(low.walk(seconds, heading).airborne, 0);
        EXPECT_NEAR(low.feet().y, settings.step_height, 2 * millimetre);
        EXPECT_EQ(low.walk(seconds, heading + 180).airborne, 0);
        Walker high(ledge(settings.step_height + 0.01), variant, {0, 0, 1}, settings);
        EXPECT_LT(high.walk(seconds, heading).range.max.y, 2 * millimetre);
    });
}

TEST(Step, ALedgeThatIsRefusedAtAGentleAngleStaysFartherOffThanTheFloor) {
    each_variant(12, [](Variant& variant) {
        const double height = variant.random.between(0.06, 0.25);
        Walker walker(ledge(height), variant, {0, 0, 1}, {.radius = 0.8, .step_height = 0.05});
        const double heading = variant.random.between(-70, 70);
        walker.walk(1, heading);
        const DVec3 feet = walker.feet();
        EXPECT_GT(length(DVec2{feet.z, feet.y + 0.8 - height}) - 0.8, feet.y + millimetre / 2);
        EXPECT_LT(walker.walk(0.5, heading).range.size().z, still);
    });
}

TEST(Step, ABallGoesRoundANoseThatItHasTuckedUnder) {
    each_variant(16, [](Variant& variant) {
        const MoverSettings settings{.radius = variant.random.between(0.2, 0.3),
                                     .speed = variant.random.between(0.4, 4)};
        Walker walker(Terrain().floor().profile({{0, 0.34}, {-30, 0.34}}), variant, {0, 0, 0.5}, settings);
        EXPECT_EQ(walker.walk(1.5 / settings.speed, variant.random.between(-45, 45)).airborne, 0);
        EXPECT_NEAR(walker.feet().y, 0.34, 2 * millimetre);
    });
}

TEST(Step, AKerbAtTheTopOfARampIsMeasuredFromTheRamp) {
    each_variant(8, [](Variant& variant) {
        const double top = 3 * tangent(25);
        Walker walker(Terrain().profile({{30, 0}, {0, 0}, {-3, top}, {-3, top + 0.3}, {-30, top + 0.3}}), variant,
                      {0, 0, 1});
        EXPECT_EQ(walker.walk(2).airborne, 0);
        EXPECT_NEAR(walker.feet().y, top + 0.3, 2 * millimetre);
    });
}

TEST(Step, RibsAndRungsAreNoStairs) {
    each_variant(24, [](Variant& variant) {
        Terrain terrain = Terrain().floor();
        const double spacing = variant.random.between(0.1, 0.33);
        const double depth = variant.random.between(0.01, 0.08);
        // Either ledges on an upright wall, or a cliff of treads too shallow for a foot.
        if (variant.random.chance(0.5)) {
            terrain.wall({-30, 0, 0}, {30, 0, 0});
            for (int i = 1; i < 12; ++i) terrain.box({-30, i * spacing - 0.03, 0}, {30, i * spacing, depth});
        } else {
            terrain.stairs(15, spacing + 0.1, depth);
        }
        Walker walker(terrain, variant, {0, 0, 1});
        EXPECT_LT(walker.walk(2, variant.random.between(-50, 50), true).range.max.y, 0.03);
    });
}

void expect_a_smooth_flight(Walker& walker, double height, double length, double heading, MoveIntent pace) {
    const double seconds = (length + 2.5) / (0.75 * sine_cosine(heading).cosine) /
                           (walker.mover.settings().speed * (pace.crouch   ? 0.5
                                                             : pace.sprint ? 1.75
                                                                           : 1));
    pace.direction = look_direction(heading);
    EXPECT_EQ(walker.hold(seconds, pace).airborne, 0) << "going up";
    EXPECT_NEAR(walker.feet().y, height, 2 * millimetre);
    pace.direction = -pace.direction;
    EXPECT_EQ(walker.hold(seconds + 0.3, pace).airborne, 0) << "going down";
    EXPECT_NEAR(walker.feet().y, 0, 2 * millimetre);
}

TEST(Stairs, OfEveryBuildAreClimbedAndDescendedOnFoot) {
    each_variant(80, [](Variant& variant) {
        Random& random = variant.random;
        const double rise = random.between(0.08, 0.34);
        const double run = random.between(0.2, 0.6);
        const int kind = random.below(4);
        SCOPED_TRACE(std::to_string(kind) + ": " + std::to_string(rise) + " by " + std::to_string(run));
        Terrain terrain = Terrain().floor();
        if (kind == 0) terrain.open_stairs(8, rise, run);
        if (kind > 0) terrain.stairs(8, rise, run, (kind - 2) * 0.03);
        Walker walker(terrain, variant, {0, 0, 1}, {.radius = random.chance(0.5) ? radius : random.between(0.15, 0.8)});
        const int pace = random.below(3);
        expect_a_smooth_flight(walker, 8 * rise, 8 * run, random.between(-50, 50),
                               {.sprint = pace == 1, .crouch = pace == 2});
    });
}

TEST(Stairs, AreClimbedWhileRubbingAWallThatLeansAway) {
    each_variant(12, [](Variant& variant) {
        const double lean = variant.random.between(0, 1.5);
        Walker walker(
            Terrain().floor().stairs(8, 0.2, 0.3).quad({1, 0, 9}, {1, 0, -20}, {1 + lean, 4, -20}, {1 + lean, 4, 9}),
            variant, {0.5, 0, 1});
        EXPECT_EQ(walker.walk(2, -30).airborne, 0);
        EXPECT_NEAR(walker.feet().y, 1.6, 2 * millimetre);
    });
}

TEST(Stairs, ASpiralIsClimbedAndDescended) {
    each_variant(16, [](Variant& variant) {
        const double rise = variant.random.between(0.17, 0.24);
        const double degrees = variant.random.between(15, 20);
        const double line = variant.random.between(0.8, 1.4);
        Walker walker(Terrain().floor().spiral(20, rise, degrees, 1.9), variant, look_direction(-50) * line);
        for (const double way : {1.0, -1.0}) {
            const double ticks = (20 * degrees + 80) / 57.3 * line / speed * ticks_per_second;
            for (int tick = 0; tick < ticks + 2; ++tick) {
                const DVec3 goal = look_direction(yaw_of(walker.feet()) + way * 15) * (line + 0.03);
                ASSERT_EQ(walker.walk(tick_seconds, yaw_of(goal - walker.feet())).airborne, 0) << tick;
            }
            EXPECT_NEAR(walker.feet().y, way > 0 ? 20 * rise : 0, 2 * millimetre);
        }
    });
}

TEST(Walk, CrossesRoughGroundOnFoot) {
    each_variant(24, [](Variant& variant) {
        const double cell = variant.random.between(0.15, 0.8);
        const double bump = std::min(cell * variant.random.between(0.1, 0.8), 0.3);
        const auto height = [&](double, double) { return variant.random.between(0, bump); };
        Walker walker(Terrain().grid(static_cast<int>(9 / cell), cell, height), variant, {0, bump, 3});
        walker.hold(0.7);
        const DVec3 start = walker.feet();
        EXPECT_EQ(walker.walk(1.5, variant.random.between(-20, 20)).airborne, 0);
        EXPECT_GT(distance(walker.feet(), start), 0.9 * 1.5 * speed);
        walker.hold(0.15);
        EXPECT_EQ(walker.hold(0.3).longest_move, 0);
    });
}

TEST(Walk, FeelsNoDifferenceBetweenMillimetreAndKilometreTriangles) {
    each_variant(4, [](Variant& variant) {
        variant.cuts = 0;
        Terrain terrain = Terrain().profile({{1000, 0}, {0.04, 0}}, 1000).profile({{-0.04, 0}, {-1000, 0}}, 1000);
        Walker walker(terrain.grid(80, millimetre, [](double, double) { return 0.0; }), variant, {0, 0, 1});
        walker.walk(0.15);
        const Watch watch = walker.walk(0.25);
        EXPECT_NEAR(watch.slowest, speed, 0.01);
        EXPECT_LT(watch.range.size().y, millimetre);
        EXPECT_EQ(watch.airborne, 0);
    });
}

TEST(Crouch, FitsUnderALowRoofAndStandsOnlyWhenClear) {
    each_variant(8, [](Variant& variant) {
        variant.body = BodyShape::capsule;
        Walker walker(Terrain().floor().box({-9, 1.23, -3}, {9, 2, 0}), variant, {0, 0, 1});
        walker.walk(1);
        EXPECT_NEAR(walker.feet().z, radius, millimetre);
        walker.hold(1, {{0, 0, -1}, false, true});
        EXPECT_NEAR(walker.walk(0.3).fastest, speed / 2, 1e-3);
        EXPECT_DOUBLE_EQ(walker.mover.height(), 1.2);
        walker.walk(1);
        EXPECT_DOUBLE_EQ(walker.mover.height(), 1.8);
    });
}
} // namespace
} // namespace amble::testing
