#include <gtest/gtest.h>

#include "world/collision/playground.hpp"

namespace amble::testing {
namespace {
const DVec3& feet_of(const Character& character) {
    return character.mover().feet();
}

Keys& keys_of(const Character& character) {
    return character.object().get<ManualInput>()->command.keys;
}

// Each reaches 1 m from its middle, upwards and towards +Z.
std::vector<Shape> props() {
    const std::vector<Vec3> frustum{{-1, 1, -1}, {1, 1, -1}, {0, 1, 1}, {-1, -1, -1}, {1, -1, -1}, {0, -1, 1}};
    return {Sphere{1}, Capsule{1, 1}, Aabb{Vec3(1)}, Box{Vec3(1)}, Wedge{{1, -1, -1}}, ConvexHull(frustum)};
}

TEST(PlayerAndShapes, StandsOnEachAndIsStoppedByEach) {
    for (const Shape& shape : props()) {
        SCOPED_TRACE(shape.index());
        Playground world;
        const GameObject& prop = world.solid("prop", shape, upward(1));
        const Character& above = world.walker(upward(3));
        const Character& beside = world.walker({0, 0, 4}, {Key::forward});
        world.run(2);
        EXPECT_EQ(above.ground_object(), &prop);
        EXPECT_NEAR(feet_of(above).y, 2, 0.005);
        EXPECT_NEAR(feet_of(beside).z, 1.3, 0.005);
    }
}

TEST(PlayerAndShapes, StepsOntoABoxWalksUpAWedgeAndCrossesAPlane) {
    Playground world;
    world.solid("step", Box{{1, 0.15f, 1}}, {0, 0.15, -2});
    world.solid("ramp", Wedge{{1, 1, 2}}, {0, 1.3, -5});
    const Character& climber = world.walker(DVec3(0), {Key::forward});
    world.run(1.6);
    EXPECT_EQ(climber.ground_object(), world.find("ramp"));
    EXPECT_NEAR(feet_of(climber).y, 0.3 + (-3 - feet_of(climber).z) / 2, 0.05);

    world.solid("sea", Plane{}, upward(-5));
    const Character& sailor = world.walker({7000, -9, -505}, {Key::forward});
    world.run(4);
    EXPECT_NEAR(feet_of(sailor).y, -5, 0.005);
    EXPECT_NEAR(feet_of(sailor).z, -505 - 16, 0.3);
}

TEST(PlayerAndShapes, ASpawnInsideASolidComesOutByTheNearestSide) {
    Playground world;
    world.solid("block", Box{Vec3(4)}, upward(4));
    EXPECT_NEAR(distance(feet_of(world.walker({3, 0, 0})), DVec3(4.3, 0, 0)), 0, 0.01);
    EXPECT_NEAR(distance(feet_of(world.walker({0, 5, 0})), upward(8)), 0, 0.01);
}

TEST(Characters, BlockEachOtherAndObeyLayers) {
    Playground world;
    world.walker({0, 0, -2});
    const Character& blocked = world.walker(DVec3(0), {Key::forward});
    world.create("fence", {.position = {5, 1, -2}}).add<Collider>({.shape = Box{}, .collides_with = character_layer});
    world.create("net", {.position = {10, 1, -2}}).add<Collider>({.shape = Box{}, .collides_with = default_layer});
    const Character& fenced = world.walker({5, 0, 0}, {Key::forward});
    const Character& free = world.walker({10, 0, 0}, {Key::forward});
    const GameObject& crate = world.crate({5, 3, -2});
    world.run(2);
    EXPECT_NEAR(feet_of(blocked).z, -1.4, 0.005);
    EXPECT_NEAR(feet_of(fenced).z, -1.2, 0.005);
    EXPECT_LT(feet_of(free).z, -7);
    EXPECT_NEAR(crate.world_position().y, 0.5, 0.005);
}

TEST(Characters, HearTheFloorAndEvenAtSpeedAThinTrigger) {
    Playground world;
    Character& runner = world.walker(DVec3(0));
    world.run(0.2);
    world.create("line", {.position = {0, 1, -9}}).add<Collider>({.shape = Box{{1, 1, 0.001f}}, .trigger = true});
    const Diary& diary = runner.object().add<Diary>();
    world.run(0.2);
    runner.launch({0, 4, -300});
    world.run(0.2);
    EXPECT_EQ(diary.heard, "+floor -floor +line -line ");
}

TEST(Characters, PushWhatTheirForceCanSlideAndNoMore) {
    for (const double mass : {2.0, 20.0, 90.0, 110.0}) {
        Playground world;
        const GameObject& crate = world.crate({0, 0.5, -1}, {.mass = mass});
        const Character& pusher = world.walker(DVec3(0), {Key::forward});
        world.run(2);
        const double acceleration = std::max(pusher.push_force / mass - 0.6 * 9.81, 0.0);
        const double expected = acceleration < 2 ? 2 * acceleration : 8 - 8 / acceleration;
        EXPECT_NEAR(-1 - crate.world_position().z, expected, 0.2 * expected + 0.002) << mass;
        EXPECT_NEAR(crate.world_position().y, 0.5, 0.01) << mass;
    }
}

TEST(Characters, AreNotMovedByWhatLandsOnThem) {
    Playground world;
    const Character& porter = world.walker(DVec3(0));
    const GameObject& crate = world.crate(upward(4), {.locked_rotation = glm::bvec3(true)});
    world.run(2);
    EXPECT_NEAR(crate.world_position().y, 2.3, 0.005);
    EXPECT_LT(length(feet_of(porter)), 0.002);
    EXPECT_FALSE(porter.crushed());
}

TEST(Platforms, CarryAPlayerWithoutJitter) {
    for (const auto& [velocity, turning] :
         {std::pair(DVec3(3, 0, 1), 0.0), {upward(4), 0}, {upward(-4), 0}, {DVec3(0), 90}, {{1, 1, 0}, -40}}) {
        SCOPED_TRACE(::testing::Message() << velocity.x << " " << velocity.y << " " << turning);
        Playground world;
        GameObject& platform = world.solid("platform", Box{{3, 0.25f, 3}}, upward(20));
        platform.add<Motor>(velocity, turning);
        const Character& rider = world.walker({2, 20.25, 0});
        const auto on_deck = [&] { return inverse(platform.placement()) * feet_of(rider); };
        const DVec3 start = on_deck();
        for (int i = 0; i < 180; ++i) {
            world.step();
            ASSERT_TRUE(rider.mover().grounded()) << i;
            ASSERT_LT(distance(on_deck(), start), 1e-4) << i;
            ASSERT_NEAR(rider.eye().y - feet_of(rider).y, 1.7, 1e-3) << i;
        }
    }
}

TEST(Platforms, AJumpKeepsTheirVelocityAndLandsWhereItLeft) {
    for (const DVec3& velocity : {DVec3(5, 0, 0), DVec3(0, 2, 3), upward(-2)}) {
        SCOPED_TRACE(velocity.y);
        Playground world;
        GameObject& platform = world.solid("platform", Box{{2, 0.25f, 2}}, upward(20));
        platform.add<Rigidbody>({.motion = Motion::kinematic}).set_velocity(velocity);
        const Character& jumper = world.walker(upward(20.25));
        world.run(0.5);
        keys_of(jumper) = {Key::jump};
        double highest = 0;
        for (int i = 0; i < 90; ++i) {
            world.step();
            highest = std::max(highest, feet_of(jumper).y - platform.world_position().y - 0.25);
        }
        EXPECT_NEAR(highest, 1, 0.05);
        EXPECT_EQ(jumper.ground_object(), &platform);
        EXPECT_LT(length(horizontal(feet_of(jumper) - platform.world_position())), 0.1);
    }
}

TEST(Platforms, ShoveAPlayerAsideAndCrushOneThatHasNoRoom) {
    Playground world;
    world.solid("ram", Box{Vec3(1)}, {-2, 1, 9}).add<Motor>(DVec3(1, 0, 0));
    const Character& shoved = world.walker({0, 0, 9});
    world.solid("press", Box{{3, 0.5f, 3}}, upward(3)).add<Motor>(upward(-0.5));
    Character& trapped = world.walker(DVec3(0));
    trapped.respawn_when_crushed = false;
    const Diary& diary = trapped.object().add<Diary>();
    world.run(1.6);
    EXPECT_TRUE(trapped.crushed());
    EXPECT_EQ(diary.heard, "+floor +press !press ");
    for (int i = 0; i < 144; ++i) {
        world.step();
        ASSERT_GE(feet_of(trapped).y, 0) << i;
    }
    EXPECT_NEAR(feet_of(shoved).x, 3.3, 0.005);
    EXPECT_FALSE(shoved.crushed());
}
} // namespace
} // namespace amble::testing
