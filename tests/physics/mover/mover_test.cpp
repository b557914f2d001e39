#include <algorithm>

#include "amble/physics/mover/eye.hpp"
#include "physics/mover/walker.hpp"
#include "testing/expect.hpp"

namespace amble::testing {
namespace {
/// A level and one more mesh, collider 1, that a test moves about.
class WithMovingPart final : public Obstacles {
public:
    WithMovingPart(const Terrain& fixed, const Terrain& moving) : fixed_(fixed.triangles), moving_(moving.triangles) {}

    void move(const DVec3& by) {
        place_ += by;
        ++moves_;
    }
    void gather(const Region& region, FacetSink& sink) const override {
        if (gather_mesh({fixed_}, region, sink))
            gather_mesh({.mesh = moving_, .position = place_, .collider = 1}, region, sink);
    }
    [[nodiscard]] std::uint64_t revision(const DBounds& /*box*/) const override { return moves_; }

private:
    CollisionMesh fixed_;
    CollisionMesh moving_;
    DVec3 place_{0};
    std::uint64_t moves_ = 0;
};

TEST(Mover, RefusesSenselessSettingsByName) {
    const auto error_for = [](const MoverSettings& settings) { return error_of([&] { validate(settings); }); };
    EXPECT_EQ(error_for({.radius = 0}), "radius must be from 0.01 to 100, not 0");
    EXPECT_TRUE(contains(error_for({.height = NAN}), "height must be"));
    EXPECT_TRUE(contains(error_for({.step_height = -1}), "step-height must be"));
    EXPECT_TRUE(contains(error_for({.max_slope = 90}), "max-slope must be"));
    EXPECT_TRUE(contains(error_for({.speed = INFINITY}), "speed must be"));
    EXPECT_TRUE(contains(error_for({.jump_height = -1}), "jump-height must be"));
    EXPECT_TRUE(contains(error_for({.gravity = -9.81}), "gravity must be"));
}

TEST(Mover, KeepsNonFiniteNumbersOutOfItsState) {
    const TriangleObstacles floor(Terrain().floor().triangles);
    Mover mover(floor);
    ASSERT_TRUE(mover.spawn({0, 0, 0}));
    const DVec3 feet = mover.feet();
    EXPECT_THROW(mover.launch({NAN, 0, 0}), std::invalid_argument);
    EXPECT_THROW(static_cast<void>(mover.spawn({0, INFINITY, 0})), std::invalid_argument);
    EXPECT_THROW(mover.set_state({.stride = {1e300, 0, 0}}), std::invalid_argument);
    MoverState damaged = mover.state();
    damaged.ground->level = NAN;
    EXPECT_THROW(mover.set_state(damaged), std::invalid_argument);
    mover.tick({{NAN, 0, 1}});
    mover.carry({NAN, 0, 0}, 1);
    mover.carry({1e100, 0, 0}, 1);
    EXPECT_EQ(mover.feet(), feet);
}

TEST(Mover, ASphereGivenACrouchedStateWalksAtFullSpeed) {
    const TriangleObstacles floor(Terrain().floor().triangles);
    Mover mover(floor, {.body = BodyShape::sphere});
    mover.set_state({.feet = upward(0.01), .crouched = true});
    for (int tick = 0; tick < 30; ++tick) mover.tick({{0, 0, -1}});
    EXPECT_FALSE(mover.state().crouched);
    EXPECT_NEAR(length(mover.velocity()), mover.settings().speed, 1e-9);
}

TEST(Mover, ReportsItsGroundAndWhatItTouched) {
    const TriangleObstacles level(Terrain().floor().stairs(1, 0.3, 1).wall({-1, 0, 9}, {-1, 0, -9}).triangles);
    Mover mover(level);
    ASSERT_TRUE(mover.spawn({-0.69, 0, 1}));
    while (mover.feet().y < 0.05) mover.tick({{-0.3, 0, -0.3}});

    ASSERT_TRUE(mover.ground());
    EXPECT_EQ(mover.ground()->support, Support::step);
    EXPECT_LT(distance(mover.ground()->contact.point, DVec3{mover.feet().x, 0.3, 0}), 1e-6);
    EXPECT_LT(distance(mover.ground()->surface_normal, upward(1)), 1e-3);
    // The wall's two triangles are the last of eight.
    EXPECT_TRUE(std::ranges::any_of(mover.contacts(), [](const MoverContact& contact) {
        return contact.facet.triangle >= 6 && contact.normal == DVec3{1, 0, 0};
    }));
}

TEST(Mover, AOneSidedFloorIsJumpedThroughAndLandedOn) {
    const TriangleObstacles floors(Terrain().floor().floor(30, 0.8).triangles, true);
    Mover mover(floors, {.body = BodyShape::sphere});
    ASSERT_TRUE(mover.spawn({0, -0.1, 0}));
    EXPECT_NEAR(mover.feet().y, 0, millimetre);
    for (int tick = 0; tick < 90; ++tick) mover.tick({.jump = tick == 0});
    EXPECT_NEAR(mover.feet().y, 0.8, millimetre);
}

TEST(Mover, AOneSidedWallStopsOnlyFromTheFront) {
    const TriangleObstacles level(Terrain().floor().wall({-9, 0, 0}, {9, 0, 0}).triangles, true);
    Mover mover(level);
    ASSERT_TRUE(mover.spawn({0, 0, -2}));
    for (int tick = 0; tick < 60; ++tick) mover.tick({{0, 0, 1}});
    EXPECT_GT(mover.feet().z, 1.5);
    for (int tick = 0; tick < 60; ++tick) mover.tick({{0, 0, -1}});
    EXPECT_NEAR(mover.feet().z, 0.3, millimetre);
}

TEST(Spawn, ComesOutByTheShortestWay) {
    each_variant(12, [](Variant& variant) {
        const Terrain corner = Terrain().floor().wall({0, 0, 0}, {9, 0, 0}).wall({0, 0, 0}, {0, 0, 9});
        Walker walker(corner, variant, {0.1, -0.2, 0.25});
        EXPECT_LT(distance(walker.feet(), DVec3{0.3, 0, 0.3}), 2 * millimetre);
        EXPECT_TRUE(walker.mover.grounded());
        // With its axis in a wall's plane or through the floor, no contact points the way.
        ASSERT_TRUE(walker.spawn({4, 0.001, 0}));
        EXPECT_NEAR(std::abs(walker.feet().z), 0.3, millimetre);
        ASSERT_TRUE(walker.spawn({4, variant.body == BodyShape::capsule ? -0.7 : -0.29, 4}));
        EXPECT_LT(distance(walker.feet(), DVec3{4, 0, 4}), 2 * millimetre);
    });
}

TEST(Spawn, FailsAndChangesNothingWhereThereIsNoRoomButFlightStillLands) {
    each_variant(2, [](Variant& variant) {
        Terrain shelves;
        for (int i = -15; i <= 15; ++i) shelves.floor(30, i * 0.5);
        Walker walker(shelves, variant, {0, 7.5, 0});
        EXPECT_FALSE(walker.spawn({0, 0, 0}));
        EXPECT_NEAR(walker.feet().y, 7.5, millimetre);

        walker.mover.set_flying(true);
        walker.hold(1, {upward(-1)});
        EXPECT_LT(walker.feet().y, 0);
        walker.mover.set_flying(false);
        walker.hold(1);
        EXPECT_NEAR(walker.feet().y, 7.5, millimetre);
    });
}

TEST(Mover, IsCarriedByItsPlatformAndFallsWhenThatLeaves) {
    WithMovingPart world(Terrain().floor(30, -5), Terrain().box({-1, -1, -1}, {1, 0, 1}));
    Mover mover(world);
    ASSERT_TRUE(mover.spawn({0, 0, 0}));
    const DVec3 move{0.05, 0.02, 0};
    for (int tick = 0; tick < 50; ++tick) {
        world.move(move);
        mover.carry(move, 1);
        mover.tick({});
        ASSERT_TRUE(mover.grounded());
    }
    EXPECT_LT(distance(mover.feet(), move * 50.0), millimetre);
    world.move({9, 0, 0});
    mover.tick({});
    EXPECT_FALSE(mover.grounded());
}

TEST(Mover, IsPushedAlongByAWallButNeverThroughTheLevel) {
    WithMovingPart world(Terrain().floor().wall({-9, 0, -1}, {9, 0, -1}), Terrain().wall({-9, 0, 1}, {9, 0, 1}));
    Mover mover(world);
    ASSERT_TRUE(mover.spawn({0, 0, 0}));
    for (int tick = 1; tick <= 50; ++tick) {
        world.move({0, 0, -0.03});
        const std::optional<MoverContact> crusher = mover.push_clear();
        EXPECT_EQ(crusher.has_value(), 2 - 0.03 * tick < 0.6) << tick;
        EXPECT_NEAR(mover.feet().z, std::clamp(0.7 - 0.03 * tick, -0.7, 0.0), millimetre);
        mover.tick({});
    }
}

TEST(Eye, GlidesOverStepsAndCrouches) {
    each_variant(4, [](Variant& variant) {
        Walker walker(Terrain().floor().stairs(6, 0.3, 0.9), variant, {0, 0, 1}, {.radius = 0.15});
        const double height = walker.mover.height() - Eye::clearance(walker.mover.settings());
        Eye eye;
        eye.snap(walker.mover, height);
        double body_jolt = 0;
        double eye_jolt = 0;
        for (int tick = 0; tick < 240; ++tick) {
            const double feet_before = walker.feet().y;
            walker.hold(tick_seconds, {{0, 0, -1}, false, tick >= 150 && tick < 170});
            eye.follow(walker.mover, height);
            const auto level_at = [&](double blend) { return eye.position(walker.mover, walker.obstacles(), blend).y; };
            body_jolt = std::max(body_jolt, std::abs(walker.feet().y - feet_before));
            eye_jolt = std::max(eye_jolt, std::abs(level_at(1) - level_at(0)));
        }
        EXPECT_LT(eye_jolt, body_jolt * 0.6);
        EXPECT_NEAR(eye.position(walker.mover, walker.obstacles(), 1).y - walker.mover.feet().y, height, 1e-4);
    });
}

TEST(Eye, TheNearPlaneNeverReachesASurfaceAtAnyFieldOfViewOrEyeHeight) {
    each_variant(8, [](Variant& variant) {
        Random& random = variant.random;
        const Terrain room =
            Terrain().box({-3, 0, -3}, {3, 2.2, 3}).box({-3, 1.21, -3}, {3, 1.3, 0}).rubble(random, 10, 3);
        Walker walker(room, variant, {0, 0, 2});
        const double height = random.between(0.1, 3);
        const double fov = random.between(20, 179);
        const SineCosine half = sine_cosine(fov / 2);
        const double near = Eye::near_plane(walker.mover.settings(), fov, 3);
        const double corner = length(DVec3{3 * half.sine / half.cosine, half.sine / half.cosine, 1}) * near;
        Eye eye;
        eye.snap(walker.mover, height);
        Bout bout;
        for (int tick = 0; tick < 1000; ++tick) {
            if (bout.ticks-- == 0) bout = next_bout(random, walker.feet(), 2);
            walker.mover.tick({look_direction(bout.yaw), bout.sprint, tick % 100 < 50, bout.jump});
            eye.follow(walker.mover, height);
            ASSERT_GE(walker.clearance(eye.position(walker.mover, walker.obstacles(), random.between(0, 1)), 0, 1),
                      corner);
        }
    });
}
} // namespace
} // namespace amble::testing
