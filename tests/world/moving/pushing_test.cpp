#include <algorithm>

#include "world/moving/yard.hpp"

namespace amble::testing {
namespace {
struct CrushLog : Component, CollisionListener {
    void on_crushed(const CollisionEvent& event) override { by.push_back(&event.other->object()); }
    std::vector<const GameObject*> by;
};

TEST(Pushing, AThinWallAtAnySpeedSweepsThePlayerBeforeIt) {
    for (const double speed : {1, 19, 50, 400}) {
        for (const Shape& shape : box_and_mesh({5, 5, 0.005f})) {
            MachineYard yard;
            const GameObject& wall = yard.machine({0, 0, 1}, shape, {0, 0, -speed});
            yard.hold(std::max(3 / speed, 2 * tick_seconds));
            EXPECT_NEAR(yard.feet().z, wall.world_position().z - 0.305, 0.002) << speed;
            EXPECT_EQ(yard.player.respawns(), 0U);
        }
    }
}

TEST(Pushing, AFastArmDoesNotPassThroughThePlayer) {
    MachineYard yard;
    yard.player.spawn({4, 0, -1});
    GameObject& arm = yard.machine({0, 0, 0}, box_mesh({15, 5, 0.01}), DVec3(0));
    arm.get<Rigidbody>()->set_spin({0, 30, 0}); // Two metres a tick, where the player is.
    yard.hold(2 * tick_seconds);
    EXPECT_NEAR((conjugate(arm.world_rotation()) * yard.feet()).z, -0.31, 0.002);
}

TEST(Pushing, ARisingOneSidedDeckPicksThePlayerUp) {
    for (const double speed : {0.5, 40.0}) {
        MachineYard yard;
        const GameObject& deck = yard.machine({0, -0.2, 0}, deck_mesh(2, true), upward(speed));
        yard.hold(1);
        EXPECT_NEAR(yard.feet().y, deck.world_position().y, 0.005);
    }
}

TEST(Pushing, APlayerGoesOverAKerbThatTheyCouldWalkOver) {
    MachineYard yard;
    yard.solid({0, 0, -6}, Box{{5, 0.34f, 5}});
    yard.machine({0, 0, 1}, Box{{5, 5, 0.1f}}, {0, 0, -2});
    yard.hold(2);
    EXPECT_EQ(yard.player.respawns(), 0U);
    EXPECT_NEAR(yard.feet().y, 0.34, 0.005);
}

TEST(Pushing, APushedCharacterPushesTheNext) {
    for (const double speed : {2, 40}) {
        MachineYard yard;
        const Character& other = yard.world.create("other", {{0, 0, -0.7}}).add<Character>();
        const GameObject& wall = yard.machine({0, 0, 1}, Box{{5, 5, 0.1f}}, {0, 0, -speed});
        yard.hold(4 / speed);
        EXPECT_EQ(yard.player.respawns() + other.respawns(), 0U);
        EXPECT_LT(std::max(yard.feet().z, other.mover().feet().z), wall.world_position().z - 0.4);
        EXPECT_GE(distance(yard.feet(), other.mover().feet()), 0.6);
    }
}

TEST(Crush, EndsInThatTickWithOneEventAndARespawn) {
    for (const Shape& shape : box_and_mesh({1, 1, 1})) {
        MachineYard yard;
        const CrushLog& log = yard.player.object().add<CrushLog>();
        yard.player.set_home({5, 0, 0});
        const GameObject& press = yard.machine({0, 3.005, 0}, shape, upward(-0.6));
        yard.hold(20 * tick_seconds); // Its underside is then 1.805 m up.
        EXPECT_EQ(yard.player.respawns(), 0U);
        yard.hold(tick_seconds);
        EXPECT_EQ(log.by, std::vector{&press});
        EXPECT_NEAR(yard.feet().x, 5, 1e-9);
        EXPECT_FALSE(yard.player.crushed());
    }
}

TEST(Crush, AGameMayChooseNotToRespawn) {
    MachineYard yard;
    const CrushLog& log = yard.player.object().add<CrushLog>();
    yard.player.respawn_when_crushed = false;
    yard.machine({0, 3, 0}, Box{Vec3(1)}, upward(-0.6));
    yard.hold(0.6);
    EXPECT_TRUE(yard.player.crushed());
    EXPECT_EQ(log.by.size(), 1U);
    EXPECT_EQ(yard.player.respawns(), 0U);
}

TEST(Crush, NeverComesFromOnesOwnProjectileEvenInACupboard) {
    MachineYard yard;
    yard.solid({0, 0.9, 0}, box_mesh({0.305, 0.905, 0.305}));
    for (const float pitch : {-90.0f, -30.0f, 0.0f, 90.0f}) {
        yard.pitch = pitch;
        yard.hold(0.5, {Key::fire});
    }
    EXPECT_EQ(yard.player.respawns(), 0U);
    EXPECT_LT(length(yard.feet()), 0.01);
}

TEST(Relocation, ARespawnOntoACrateStaysOnThisSideOfTheWall) {
    MachineYard yard;
    yard.solid({0.5, 0, 0}, box_mesh({0.01, 9, 9}));
    yard.player.teleport({-5, 0, 0});
    yard.block({-0.8, 1.5, 0}, {1.25f, 1.5f, 3}).add<Rigidbody>({.mass = 500});
    yard.press(Key::respawn);
    EXPECT_LT(yard.feet().x, 0.5 - 0.3);
}

TEST(Relocation, ARespawnIsNotInsideAMeshThatHasMovedOverTheSpawn) {
    MachineYard yard;
    yard.player.teleport({9, 0, 9});
    GameObject& block = yard.machine({-4, 1, 0}, box_mesh({1.5, 1.5, 1.5}), {4, 0, 0});
    yard.hold(1);
    block.get<Rigidbody>()->set_velocity(DVec3(0));
    yard.press(Key::respawn);
    EXPECT_GE(std::max({std::abs(yard.feet().x) - 1.8, std::abs(yard.feet().z) - 1.8, yard.feet().y - 2.5}), 0);
}

TEST(Relocation, ASwapWithNoRoomIsRefused) {
    MachineYard yard({parse_setting("body", "sphere")});
    yard.solid({0, 0.7, 0}, deck_mesh(19));
    yard.press(Key::swap_body);
    EXPECT_EQ(yard.player.settings().mover.body, BodyShape::sphere);
    EXPECT_LT(yard.feet().y, 0.01);
}

TEST(Relocation, GrowingUnderAShelfDoesNotSinkIntoAOneSidedFloor) {
    MachineYard yard({parse_setting("body", "sphere")});
    yard.solid({0, 5, 0}, deck_mesh(9, true));
    yard.solid({0, 5.65, 0}, deck_mesh(9));
    yard.player.teleport({0, 5, 0});
    Settings bigger = yard.player.settings();
    bigger.mover.radius = 0.4;
    yard.player.set_settings(bigger);
    yard.press(Key::swap_body);
    yard.hold(1);
    EXPECT_EQ(yard.player.mover().height(), 0.6);
    EXPECT_NEAR(yard.feet().y, 5, 0.002);
}

TEST(Relocation, OnlyAMeshThatTheSpawnFittedInsideIsACabin) {
    for (const double half_height : {2.0, 0.5}) {
        MachineYard yard;
        yard.machine({0, half_height - 0.1, 0}, box_mesh({2, half_height, 2}), DVec3(0));
        yard.player.spawn({0, 0, 0});
        yard.player.teleport({9, 0, 9});
        yard.press(Key::swap_body);
        yard.press(Key::respawn);
        EXPECT_EQ(length(yard.feet()) < 0.01, half_height == 2) << "only the sphere would fit in the low one";
    }
}

TEST(Relocation, ASolidThatAppearsRoundThePlayerPutsThemOutAtOnce) {
    MachineYard yard;
    yard.hold(0.1);
    yard.solid({0.5, 0, 0}, Box{{2, 9, 9}});
    yard.hold(0);
    EXPECT_NEAR(yard.feet().x, -1.8, 0.002);
}

TEST(Shapes, WhatIsDrawnFlattenedCollidesFlattened) {
    MachineYard yard;
    yard.world.create("mound", {.position = {0, 0, -5}, .scale = {3, 0.5, 3}}).add<Collider>(Sphere{1});
    yard.player.spawn({0, 4, -5});
    yard.hold(1.5);
    EXPECT_NEAR(yard.feet().y, 0.5, 0.002);
}

TEST(Relocation, ADeckThatJumpsToAnyHeightOfTheBodyCrushesNobodyInTheOpen) {
    for (const Shape& shape : box_and_mesh({1, 0.1f, 1})) {
        for (const double height : {0.5, 1.2, 1.7}) {
            MachineYard yard;
            GameObject& deck = yard.solid({0.3, 9, 0.2}, shape);
            yard.hold(0.1);
            deck.set_position({0.3, height, 0.2});
            yard.hold(1);
            EXPECT_EQ(yard.player.respawns(), 0) << height;
            EXPECT_TRUE(yard.feet().y > height || length(horizontal(yard.feet())) > 0.9) << height;
        }
    }
}

TEST(Relocation, ASpawnAmongStaticSolidsTakesTheShortestWayOut) {
    MachineYard yard;
    for (const double roll : {72, -72})
        yard.world.create("slab", {{0, 0, 0}, rotation_from(0, 0, roll)}).add<Collider>(Box{{1.2f, 0.075f, 0.8f}});
    yard.player.spawn({0, 0, 0});
    EXPECT_LT(yard.feet().y, 0.002) << "the V between the slabs is farther";
}
} // namespace
} // namespace amble::testing
