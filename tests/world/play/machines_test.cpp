#include <numbers>

#include "amble/geometry/angles.hpp"
#include "amble/support/error.hpp"
#include "amble/world/play/audio_source.hpp"
#include "amble/world/play/jump_pad.hpp"
#include "amble/world/play/ladder.hpp"
#include "amble/world/play/npc.hpp"
#include "amble/world/play/rail.hpp"
#include "amble/world/play/spline.hpp"
#include "testing/expect.hpp"
#include "world/play/playroom.hpp"

namespace amble::testing {
namespace {
TEST(Spline, FollowsACircleAtAnEvenSpeed) {
    std::vector<DVec3> points;
    for (const double degrees : {0, 20, 45, 70, 100, 130, 150, 180, 210, 240, 270, 300, 330})
        points.push_back(look_direction(degrees) * 5.0);
    const Spline circle(points, true);
    EXPECT_NEAR(circle.length(), 10 * std::numbers::pi, 0.05);
    EXPECT_EQ(circle.at(circle.length()), points[0]);
    for (int step = 0; step < 310; ++step) {
        EXPECT_NEAR(length(circle.at(step * 0.1)), 5, 0.03);
        EXPECT_NEAR(distance(circle.at(step * 0.1), circle.at(step * 0.1 + 0.1)), 0.1, 0.002);
    }
}

TEST(Spline, IsStraightThroughTwoPointsAndRefusesOne) {
    const Spline line({{0, 0, 0}, {0, 0, 0}, {3, 4, 0}});
    EXPECT_NEAR(distance(line.at(1), DVec3{0.6, 0.8, 0}), 0, 1e-9);
    EXPECT_TRUE(contains(error_of([] { return Spline({{1, 1, 1}, {1, 1, 1}}); }), "two different points"));
}

TEST(Rail, ShuttlesWithinItsSpeedAndAcceleration) {
    Playroom ground;
    const Rail& rail = ground.block({0, 3, 0}, Vec3(0.5f))
                           .add<Rail>({.points = {{6, 0, 0}}, .speed = 2, .acceleration = 4, .wait = 1});
    // Three seconds at full speed, and half of one lost in starting and stopping.
    constexpr double trip = 6 / 2.0 + 2 / 4.0;
    ground.hold(1 + trip - 0.15);
    EXPECT_TRUE(rail.moving());
    ground.hold(0.3);
    EXPECT_EQ(rail.object().world_position(), DVec3(6, 3, 0));
    ground.hold(1 + trip);
    EXPECT_EQ(rail.object().world_position(), DVec3(0, 3, 0));
}

TEST(Rail, CarriesThePlayerRoundALoopAndTurns) {
    Playroom ground;
    GameObject& cart = ground.block({0, 2, 0}, {1, 0.1f, 1});
    const Rail& rail =
        cart.add<Rail>({.points = {{4, 1, -4}, {8, 0, 0}, {4, 0, 4}}, .mode = Rail::Mode::loop, .turn = true});
    ground.player.spawn({0, 2.101, 0});
    ground.hold(rail.length() / 2 / 2 + 0.25);
    EXPECT_NEAR((cart.world_rotation() * DVec3{0, 0, -1}).z, 1, 0.02);
    ground.hold(rail.length() / 2);
    EXPECT_NEAR(rail.travelled(), rail.length() / 2, 0.1);
    EXPECT_LT(distance(ground.feet(), cart.world_position() + upward(0.1)), 0.05);
}

TEST(Rail, HoldsADoorOpenWhileSomeoneIsInItsTrigger) {
    Playroom ground;
    ground.block({0, 1, -5}, {1, 1, 2}, true, "mat");
    GameObject& door = ground.block({0, 1, -5}, {1, 1, 0.1f});
    const AudioSource& sound = door.add<AudioSource>({.autoplay = false});
    door.add<Rail>({.points = {{2, 0, 0}}, .mode = Rail::Mode::hold, .wait = 0.2, .trigger = "mat"});
    ground.hold(2);
    EXPECT_EQ(door.world_position().x, 0);
    ground.hold(1, {Key::forward});
    ground.hold(3);
    EXPECT_EQ(door.world_position().x, 2);
    ground.hold(1.5, {Key::forward});
    ground.hold(2);
    EXPECT_LT(ground.feet().z, -9);
    EXPECT_EQ(door.world_position().x, 0);
    EXPECT_EQ(sound.plays(), 2U);
}

TEST(Rail, CanWaitForTheUseKey) {
    Playroom ground;
    // It has two triggers, and one press still counts once.
    ground.block({0, 1, 0}, Vec3(1), true, "lever").add<Collider>({.shape = Sphere{1}, .trigger = true});
    const Rail& gate =
        ground.block({0, 1, -5}, Vec3(1))
            .add<Rail>({.points = {{2, 0, 0}}, .mode = Rail::Mode::hold, .trigger = "lever", .use = true});
    ground.hold(3);
    EXPECT_EQ(gate.travelled(), 0);
    ground.hold(3, {Key::use});
    EXPECT_EQ(gate.travelled(), gate.length());
    ground.hold(3, {Key::use});
    EXPECT_EQ(gate.travelled(), 0);
}

TEST(Rail, RidesOnceForEachCall) {
    Playroom ground;
    Rail& rail = ground.block({0, 3, 0}, Vec3(0.5f))
                     .add<Rail>({.points = {{2, 0, 0}, {2, 0, 2}, {0, 0, 0}}, .mode = Rail::Mode::ride, .speed = 5});
    for (int ride = 0; ride < 2; ++ride) {
        rail.call(true);
        ground.hold(1.8);
        EXPECT_GT(rail.object().world_position().x, 1);
        EXPECT_LT(rail.object().world_position().z, 0.5) << "goes round the same way each time";
        for (int second = 0; second < 6; ++second) {
            ground.hold(1);
            EXPECT_TRUE(second < 2 || !rail.moving());
        }
        rail.call(false);
        ground.hold(0);
    }
}

TEST(Rail, RefusesBadValuesWithAnError) {
    EXPECT_THROW(Rail({.points = {}}), Error);
    EXPECT_THROW(Rail({.points = {{1, 0, 0}}, .speed = 0}), Error);
}

TEST(Sandbox, GoesOnWhenAGameReplacesThePlayersInputOrDestroysThePlayer) {
    Playroom ground;
    GameObject& player = ground.player.object();
    player.remove(*player.get<ManualInput>());
    player.add<Patrol>({.points = {{3, 0, 0}}, .wait = 10});
    ground.hold(4, {Key::back});
    EXPECT_LT(distance(ground.feet(), DVec3(3, 0, 0)), 0.5);
    player.destroy();
    ground.hold(1, {Key::back});
    EXPECT_TRUE(ground.sandbox.player().object().destroyed());
}

TEST(Rail, NamesATriggerThatIsNotThere) {
    Playroom ground;
    const auto add = [&] { return &ground.world.create("door").add<Rail>({.points = {{1, 0, 0}}, .trigger = "flor"}); };
    EXPECT_TRUE(contains(error_of(add), "no object is named 'flor'; did you mean 'floor'?"));
}

// A wall 4 m high at z = -2.
struct Climb : Playroom {
    explicit Climb(const std::vector<SettingValue>& body) : Playroom(body) {
        block({0, 2, -7}, {5, 2, 5});
        world.create("ladder", {{0, 0, -2}}).add<Ladder>({.height = 4});
    }
};

TEST(Ladder, LeadsUpOntoTheFloorAboveAndDownAgain) {
    for (const auto& body : both_bodies()) {
        Climb climb(body);
        double highest = 0;
        for (int tick = 0; tick < 170; ++tick) {
            climb.hold(0, {Key::forward});
            highest = std::max(highest, climb.feet().y);
        }
        EXPECT_TRUE(climb.player.mover().grounded());
        EXPECT_NEAR(climb.feet().y, 4, 0.01);
        EXPECT_LT(highest, 4.3) << "leaps off the top";

        double fastest_fall = 0;
        for (int tick = 0; tick < 240; ++tick) {
            climb.hold(0, {Key::back});
            fastest_fall = std::max(fastest_fall, -climb.player.mover().velocity().y);
        }
        EXPECT_LT(fastest_fall, 3.5) << "a fall would reach 8.8";
        EXPECT_NEAR(climb.feet().y, 0, 0.01);
        EXPECT_GT(climb.feet().z, 0) << "walks away at the bottom";
    }
}

TEST(Ladder, HoldsAnIdleClimberUntilAJump) {
    for (const auto& body : both_bodies()) {
        Climb climb(body);
        climb.hold(1.2, {Key::forward});
        const DVec3 hanging = climb.feet();
        climb.hold(1);
        EXPECT_GT(hanging.y, 1.5);
        EXPECT_EQ(climb.feet(), hanging);

        const auto saved = climb.world.snapshot();
        climb.hold(1.5, {Key::jump});
        EXPECT_TRUE(climb.player.mover().grounded());
        EXPECT_GT(climb.feet().z, hanging.z + 2);

        climb.world.restore(*saved);
        climb.pitch = -60;
        climb.hold(0.3, {Key::forward});
        EXPECT_NEAR(climb.feet().y, hanging.y - 0.3 * 2.8, 0.15) << "looking down, forward descends";
    }
}

TEST(Ladder, LetsOneWalkPastItsFoot) {
    Climb climb({});
    climb.player.spawn({-3, 0, -1.68});
    climb.yaw = -90;
    climb.hold(1.5, {Key::forward});
    EXPECT_NEAR(climb.feet().x, 2.8, 0.2);
}

TEST(JumpPad, LandsEitherBodyOnItsTarget) {
    for (const auto& body : both_bodies()) {
        Playroom ground(body);
        ground.block({8, 1.5, 0}, {2, 1.5f, 2});
        ground.block({0, 0, 0}, {0.5f, 0.2f, 0.5f}, true).add<JumpPad>({.height = 2, .target = DVec3{8, 3, 0}});
        double highest = 0;
        for (int tick = 0; tick < 150; ++tick) {
            ground.hold(0);
            highest = std::max(highest, ground.feet().y);
        }
        EXPECT_NEAR(highest, 3 + 2, 0.02);
        EXPECT_LT(distance(ground.feet(), DVec3{8, 3, 0}), 0.3);
    }
}

GameObject& add_walker(Playroom& ground, const DVec3& feet) {
    GameObject& walker = ground.world.create("walker", {feet});
    walker.add<Character>();
    return walker;
}

TEST(Npc, PatrolsItsPointsInOrderRoundAPost) {
    Playroom ground;
    ground.block({5, 1, -3}, {0.3f, 1, 0.3f});
    GameObject& guard = add_walker(ground, {5, 0, 0});
    guard.add<Patrol>({.points = {{0, 0, -6}, {4, 0, -6}}});
    const std::array<DVec3, 4> stops{{{5, 0, -6}, {9, 0, -6}, {5, 0, 0}, {5, 0, -6}}};
    std::size_t reached = 0;
    for (int tick = 0; tick < 25 * ticks_per_second && reached < stops.size(); ++tick) {
        ground.hold(0);
        if (distance(guard.world_position(), stops[reached]) < 0.25) ++reached;
    }
    EXPECT_EQ(reached, stops.size());
}

TEST(Npc, FollowsToItsDistanceButNotOverADrop) {
    Playroom ground;
    GameObject& near = add_walker(ground, {8, 0, 0});
    near.add<Follow>({.distance = 2});
    GameObject& far = add_walker(ground, {0, 0, 18});
    far.add<Follow>({.range = 15});
    ground.block({-8, 1.5, 0}, {2, 1.5f, 2});
    GameObject& high = add_walker(ground, {-8, 3, 0});
    high.add<Follow>({});
    ground.hold(8);
    EXPECT_NEAR(length(near.world_position()), 2, 0.1);
    EXPECT_NEAR(far.world_position().z, 18, 1e-9);
    EXPECT_NEAR(high.world_position().y, 3, 0.01);
    EXPECT_GT(high.world_position().x, -7);
}

TEST(Npc, WandersWithinItsRangeAndRepeatsFromASnapshot) {
    Playroom ground;
    GameObject& tourist = add_walker(ground, {10, 0, 0});
    tourist.add<Wander>({.range = 4, .wait = 0.5});
    ground.hold(5);
    const auto saved = ground.world.snapshot();
    double walked = 0;
    for (int second = 0; second < 60; ++second) {
        const DVec3 before = tourist.world_position();
        ground.hold(1);
        walked += distance(before, tourist.world_position());
        EXPECT_LT(distance(tourist.world_position(), DVec3{10, 0, 0}), 4.3);
    }
    EXPECT_GT(walked, 30);
    const DVec3 end = tourist.world_position();
    ground.world.restore(*saved);
    ground.hold(60);
    EXPECT_EQ(tourist.world_position(), end);
}
} // namespace
} // namespace amble::testing
