#include "physics/mover/walker.hpp"

// Mover::move(), driven as another engine would drive it: at its own rate, with its own gravity.
namespace amble::testing {
namespace {
// Steps of one length from 20 to 240 Hz, or of a new length each time.
class FrameClock {
public:
    explicit FrameClock(Random& random)
        : random_(random), rate_(std::array{0, 20, 30, 60, 144, 240}.at(random.below(6))) {}

    double next() { return 1 / (rate_ == 0 ? random_.between(20, 240) : rate_); }

private:
    Random& random_;
    int rate_;
};

// Returns the seconds that were spent in the air.
double run_for(Walker& walker, FrameClock& clock, double seconds, const DVec3& wish) {
    double airborne = 0;
    while (seconds > 0 && !::testing::Test::HasFailure()) {
        const double step = std::min(clock.next(), seconds);
        walker.move(wish + upward(walker.velocity().y - 9.81 * step), step);
        airborne += walker.mover.grounded() ? 0 : step;
        seconds -= step;
    }
    return airborne;
}

TEST(Move, GoesExactlyAsFarAsItIsAsked) {
    each_variant(6, [](Variant& variant) {
        Walker walker(Terrain().floor(), variant, {0, 0, 0});
        double z = walker.feet().z;
        for (const double metres : {0.02, 0.06, 0.01, 0.05, 1.5}) {
            walker.move({0, -3, -metres * 60}, 1.0 / 60);
            EXPECT_NEAR(walker.feet().z, z -= metres, 1e-6);
            EXPECT_NEAR(walker.velocity().z, -metres * 60, 1e-4);
            EXPECT_EQ(walker.velocity().y, 0);
        }
    });
}

TEST(Move, AddsNoGravityAndLeavesTheGroundOnlyUpwards) {
    each_variant(2, [](Variant& variant) {
        Walker walker(Terrain().floor().wall({-9, 0, -1}, {9, 0, -1}), variant, {0, 0, 0});
        walker.move({0, 2, 0}, 0.5);
        walker.move({0, 0, 0}, 5);
        EXPECT_FALSE(walker.mover.grounded());
        EXPECT_NEAR(walker.feet().y, 1, millimetre);
        walker.move({1, 0.5, -3}, 1);
        EXPECT_LT(distance(walker.velocity(), {1, 0.5, 0}), 1e-6) << "the wall takes only the part that runs into it";
    });
}

TEST(Move, ClimbsAndDescendsStairsAtAnyRateWithoutLeavingThem) {
    each_variant(36, [](Variant& variant) {
        const double rise = variant.random.between(0.1, 0.34);
        const double pace = variant.random.between(1, 12);
        Walker walker(Terrain().floor().stairs(8, rise, 0.3), variant, {0, 0, 1});
        FrameClock clock(variant.random);
        EXPECT_EQ(run_for(walker, clock, 6 / pace, {0, 0, -pace}), 0);
        EXPECT_NEAR(walker.feet().y, 8 * rise, 2 * millimetre);
        EXPECT_NEAR(walker.feet().z, -5, 0.25);
        EXPECT_EQ(run_for(walker, clock, 6 / pace, {0, 0, pace}), 0);
        EXPECT_NEAR(walker.feet().y, 0, 2 * millimetre);
    });
}

TEST(Move, KeepsItsSpeedOnAWalkableSlopeAndIsStoppedByASteepOneAtAnyRate) {
    each_variant(36, [](Variant& variant) {
        const bool steep = variant.random.chance(0.5);
        const SineCosine slope = sine_cosine(steep ? variant.random.between(52, 80) : variant.random.between(5, 48));
        Walker walker(Terrain().floor().profile({{0, 0}, {-20 * slope.cosine, 20 * slope.sine}}), variant, {0, 0, 1});
        FrameClock clock(variant.random);
        EXPECT_EQ(run_for(walker, clock, 1.5, {0, 0, -4}), 0);
        EXPECT_NEAR(steep ? walker.feet().y : walker.feet().z, steep ? 0 : -5, 0.01);
    });
}

TEST(Move, AmongJunkNeverOverlapsOrLeavesAtAnyRate) {
    each_variant(24, [](Variant& variant) {
        Random& random = variant.random;
        variant.cuts = std::min(variant.cuts, 1);
        Terrain terrain;
        terrain.grid(12, 0.9, [&](double, double) { return random.between(-0.8, 0); });
        Walker walker(terrain.rubble(random, 40, 4).box({-5, -2, -5}, {5, 8, 5}), variant, {0, 4, 0});
        FrameClock clock(random);
        for (int bout = 0; bout < 16; ++bout) {
            if (random.chance(0.3)) walker.move(random.in_cube(random.chance(0.5) ? 8 : 300), clock.next());
            run_for(walker, clock, 0.5, look_direction(random.between(0, 360)) * random.between(0, 15));
            ASSERT_TRUE((DBounds{{-5, -2, -5}, {5, 8, 5}}.contains(walker.feet())));
        }
    });
}

TEST(Move, WithSnappingOffLeavesGroundThatFallsAwayButStillClimbsSteps) {
    each_variant(8, [](Variant& variant) {
        Walker walker(Terrain().floor().stairs(1, 0.2, 0.3), variant, {0, 0, 1});
        walker.mover.set_ground_snapping(false);
        for (int step = 0; step < 30; ++step) walker.move({0, 0, -4}, 1.0 / 60);
        EXPECT_TRUE(walker.mover.grounded());
        for (int step = 0; step < 30; ++step) walker.move({0, 0, 4}, 1.0 / 60);
        EXPECT_FALSE(walker.mover.grounded());
        EXPECT_NEAR(walker.feet().y, 0.2, 0.01);
    });
}

TEST(Move, TellsASteepSlopeFromFreeFall) {
    each_variant(4, [](Variant& variant) {
        Walker walker(Terrain().profile({{5, -10}, {-5, 10}}), variant, {0, 3, 0});
        walker.move(upward(-1), 0.1);
        EXPECT_FALSE(walker.mover.steep_contact());
        walker.move(upward(-10), 0.5);
        EXPECT_FALSE(walker.mover.grounded());
        ASSERT_TRUE(walker.mover.steep_contact());
        EXPECT_NEAR(walker.mover.steep_contact()->normal.y, 1 / std::sqrt(5), 1e-4);
    });
}

TEST(Move, PassesThroughWhatItsFilterRefuses) {
    const TriangleObstacles level(Terrain().floor().wall({-9, 0, -1}, {9, 0, -1}).triangles);
    Mover mover(level);
    ASSERT_TRUE(mover.spawn({0, 0, 0}));
    bool open = false;
    mover.set_filter([&](const Facet& facet) { return !open || facet.id.triangle < 2; });
    for (int push = 0; push < 3; ++push) mover.move({0, 0, -1}, 2);
    EXPECT_NEAR(mover.feet().z, -0.7, millimetre);
    open = true;
    mover.move({0, 0, -1}, 2);
    EXPECT_NEAR(mover.feet().z, -2.7, millimetre);
}

TEST(Move, RefusesNumbersThatAreOutOfRange) {
    const TriangleObstacles level(Terrain().floor().triangles);
    Mover mover(level);
    EXPECT_THROW(mover.move({std::nan(""), 0, 0}, 1), std::invalid_argument);
    EXPECT_THROW(mover.move({1, 0, 0}, -1), std::invalid_argument);
}

TEST(Carry, IsStoppedByAWallThatSharesTheCarriersCollider) {
    for (const double stride : {0.05, 2.0}) {
        const TriangleObstacles level(Terrain().floor().wall({-9, 0, -1}, {9, 0, -1}).triangles);
        Mover mover(level);
        ASSERT_TRUE(mover.spawn({0, 0, 0}));
        for (int tick = 0; tick < 40; ++tick) mover.carry({0, 0, -stride}, mover.ground()->contact.facet.collider);
        EXPECT_NEAR(mover.feet().z, -0.7, millimetre);
    }
}

TEST(Feel, AccelerationAndBrakingAreInMetresASecondEachSecond) {
    each_variant(2, [](Variant& variant) {
        Walker walker(Terrain().floor(), variant, {0, 0, 0}, {.acceleration = 2, .braking = 8, .sprint_speed = 5});
        walker.walk(1, 0, true);
        EXPECT_NEAR(walker.velocity().z, -2, 1e-6);
        walker.walk(2, 0, true);
        EXPECT_NEAR(walker.velocity().z, -5, 1e-6);
        walker.hold(0.5);
        EXPECT_NEAR(walker.velocity().z, -1, 1e-6);
    });
}

TEST(Feel, CrouchingAirControlAndTheGracesAreAsSet) {
    each_variant(1, [](Variant& variant) {
        Walker walker(Terrain().floor(2), variant, {0, 0, 0},
                      {.air_control = 0, .crouch_speed = 1, .crouch_height = 0.9, .late_jump = 0.5});
        walker.hold(0.5, {.direction = {0, 0, -1}, .crouch = true});
        EXPECT_NEAR(walker.velocity().z, -1, 1e-6);
        EXPECT_EQ(walker.mover.height(), 0.9);
        while (walker.mover.grounded()) walker.walk(tick_seconds);
        walker.walk(0.4, 90);
        EXPECT_EQ(walker.velocity().x, 0);
        walker.hold(tick_seconds, {.jump = true});
        EXPECT_GT(walker.velocity().y, 4);
    });
}

TEST(Feel, WithNoAirBrakeHoldingForwardCostsAFastFlightNothing) {
    each_variant(2, [](Variant& variant) {
        Walker walker(Terrain().floor(), variant, {0, 0, 0}, {.air_brake = false});
        walker.launch({0, 5, -12});
        walker.walk(0.5);
        EXPECT_NEAR(walker.velocity().z, -12, 1e-6);
    });
}

TEST(Feel, ChangingASettingOnEveryTickChangesNoBitOfAClimb) {
    const TriangleObstacles level(Terrain().floor().stairs(8, 0.3, 0.3).triangles);
    Mover steady(level);
    Mover tuned(level);
    ASSERT_TRUE(steady.spawn({0, 0, 1}) && tuned.spawn({0, 0, 1}));
    for (int tick = 0; tick < 90; ++tick) {
        tuned.set_settings({.jump_height = 1 + tick * 0.01});
        for (Mover* mover : {&steady, &tuned}) mover->tick({{0, 0, -1}});
        ASSERT_EQ(tuned.feet(), steady.feet()) << tick;
    }
}

TEST(Move, LeavesNoVelocityIntoAWallThatItMetPartOfTheWay) {
    each_variant(6, [](Variant& variant) {
        Walker walker(Terrain().floor().wall({-9, 0, -1}, {9, 0, -1}), variant, {0, 0, 0});
        walker.move({1, 0, -4}, 0.25);
        EXPECT_LT(distance(walker.velocity(), {1, 0, 0}), 0.01);
    });
}

TEST(Move, AFallingBodyThatPushesIntoACliffStillComesDown) {
    each_variant(12, [](Variant& variant) {
        Walker walker(Terrain().profile({{9, 0}, {-1, 0}, {-3, 5.5}}), variant, {0, 1.5, -1});
        FrameClock clock(variant.random);
        run_for(walker, clock, 8, {0, 0, -4});
        EXPECT_LT(walker.feet().y, 2 * millimetre);
    });
}

TEST(Feel, BrakingDoesNotLimitTurning) {
    each_variant(2, [](Variant& variant) {
        Walker walker(Terrain().floor(), variant, {0, 0, 0}, {.acceleration = 50, .braking = 0});
        walker.hold(1, {.direction = {0, 0, -1}});
        walker.hold(1, {.direction = {1, 0, 0}});
        EXPECT_LT(distance(walker.velocity(), {4, 0, 0}), 0.01);
    });
}
} // namespace
} // namespace amble::testing
