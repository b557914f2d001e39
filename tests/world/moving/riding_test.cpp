#include "amble/world/play/hands.hpp"
#include "amble/world/play/ladder.hpp"
#include "amble/world/play/water.hpp"
#include "world/moving/yard.hpp"

namespace amble::testing {
namespace {
// A closed cabin, far above the floor, with the player in it.
struct Cabin : MachineYard {
    explicit Cabin(const DVec3& velocity) : cabin(machine({0, 503, 0}, box_mesh({6, 3, 6}), velocity)) {
        player.spawn({0, 500, 4});
        hold(0.1);
    }
    [[nodiscard]] DVec3 aboard(const DVec3& point) const { return point - cabin.world_position() + upward(3); }

    GameObject& cabin;
};

// Galilean relativity: nothing that one does inside tells how fast the cabin goes.
TEST(Riding, PlayInACabinIsTheSameAtAnySteadyVelocity) {
    const auto play = [](const DVec3& velocity) {
        Cabin yard(velocity);
        std::vector<DVec3> path;
        for (const Keys keys : {Keys{Key::forward}, Keys{Key::forward, Key::jump}, Keys{Key::right},
                                Keys{Key::forward, Key::sprint, Key::jump}, Keys{Key::forward}, Keys{}}) {
            yard.hold(0.6, keys);
            path.push_back(yard.aboard(yard.feet()));
        }
        return path;
    };
    const std::vector<DVec3> at_rest = play(DVec3(0));
    for (const DVec3& velocity : {DVec3(0, 0, -6), DVec3(40, 0, 25), upward(30), upward(-45)}) {
        const std::vector<DVec3> moving = play(velocity);
        for (std::size_t i = 0; i < moving.size(); ++i)
            EXPECT_LT(distance(moving[i], at_rest[i]), 0.002) << velocity.y << ", leg " << i;
    }
}

TEST(Riding, ADroppedCrateLandsAtOnesFeet) {
    Cabin yard({9, 0, 0});
    yard.pitch = -30;
    Rigidbody& crate = yard.crate(yard.feet() + DVec3(0, 0.31, -2.4));
    crate.set_velocity({9, 0, 0});
    yard.hold(0.2);
    yard.hold(1, {Key::grab});
    ASSERT_EQ(yard.player.object().get<Hands>()->held(), &crate.object());
    yard.hold(1, {Key::grab});
    EXPECT_NEAR(crate.object().world_position().x, yard.feet().x, 0.1);
}

TEST(Riding, ALadderTakesItsClimberAlong) {
    Cabin yard({7, 0, 0});
    yard.cabin.create("ladder", {{0, -3, -6}}).add<Ladder>({.height = 4});
    yard.hold(3.3, {Key::forward});
    EXPECT_TRUE(yard.player.climbing());
    EXPECT_GT(yard.aboard(yard.feet()).y, 1.5);
    EXPECT_NEAR(yard.aboard(yard.feet()).x, 0, 0.01);
}

TEST(Riding, ATeleportForgetsTheCarrier) {
    Cabin yard({9, 0, 0});
    yard.player.teleport({0, 0, 0});
    yard.hold(1.2, {Key::jump});
    EXPECT_LT(length(yard.feet()), 0.001);
    EXPECT_EQ(yard.player.home(), DVec3(0, 500, 4));
}

// The plank tips if the player's moment is the greater.
TEST(Weight, BalancesACounterweightAsAMassOf80KilogramsWould) {
    for (const double counterweight : {60, 100}) {
        MachineYard yard;
        yard.solid({0, 0.25, 0}, Box{{1, 0.25f, 0.02f}});
        yard.block({0, 0.55, 0}, {0.5f, 0.05f, 2}).add<Rigidbody>({.mass = 10, .friction = 1});
        yard.block({0, 0.8, -1.6}, Vec3(0.2f)).add<Rigidbody>({.mass = counterweight, .friction = 1});
        yard.player.spawn({0, 0.6, 1.6});
        yard.hold(2);
        EXPECT_EQ(yard.feet().y < 0.6, counterweight < 80) << yard.feet().y;
    }
}

TEST(Weight, ALightCrateComesToRestUnderThePlayer) {
    for (const double mass : {0.2, 3.0, 40.0}) {
        MachineYard yard;
        const Rigidbody& crate = yard.crate({3, 0.3, 0}, mass);
        yard.player.spawn({3.1, 2.5, 0.05});
        yard.hold(3);
        EXPECT_FALSE(crate.awake()) << mass;
        EXPECT_LT(distance(yard.feet(), {3.1, 0.6, 0.05}), 0.02) << mass;
        EXPECT_NEAR(crate.mass(), mass, mass * 1e-4);
    }
}

TEST(Weight, AHeavyBodySharesItsMomentumWithThePlayer) {
    MachineYard yard;
    yard.player.push_force = 0; // So that the player's feet do not resist.
    Rigidbody& block = yard.block({0, 1.1, 2}, Vec3(1)).add<Rigidbody>({.mass = 240, .gravity_scale = 0});
    block.set_velocity({0, 0, -4});
    yard.hold(1);
    EXPECT_NEAR(block.velocity().z, -4 * 240 / (240 + 80.0), 0.05);
    EXPECT_NEAR(yard.feet().z, block.object().world_position().z - 1.3, 0.01);
}

TEST(Surfaces, AConveyorCarriesAPlayerWhoStandsOrHops) {
    MachineYard yard;
    yard.world.create("belt", {{0, 0, 0}, rotation_from(90)})
        .add<Collider>({.shape = Box{{15, 0.1f, 15}}, .surface_velocity = {0, 0, -2}});
    yard.player.spawn({0, 0.1, 0});
    yard.hold(1);
    EXPECT_NEAR(yard.feet().x, -2, 1e-6);
    yard.hold(2, {Key::jump});
    EXPECT_NEAR(yard.feet().x, -6, 0.01);
}

TEST(Surfaces, SlipperyGroundLengthensAStopByItsShareOfTheGrip) {
    MachineYard yard({parse_setting("braking", "20")});
    yard.world.create("ice").add<Collider>({.shape = Box{{19, 0.1f, 19}}, .slipperiness = 0.9f});
    yard.player.spawn({0, 0.1, 10});
    yard.hold(1, {Key::forward});
    const double from = yard.feet().z;
    yard.hold(3);
    EXPECT_NEAR(from - yard.feet().z, 4 * 4 / (2 * 20 * 0.1), 0.05);
}

struct Pool : MachineYard {
    Pool() { block({0, 2.5, 0}, {10, 2.5f, 10}, true).add<Water>(); }
};

TEST(Water, APlayerFloatsWithTheHeadOutDivesAndLeapsOut) {
    Pool pool;
    pool.hold(8);
    EXPECT_TRUE(pool.player.swimming());
    EXPECT_NEAR(pool.feet().y, 5 - 0.75 * 1.8, 0.01);
    pool.hold(1, {Key::crouch});
    EXPECT_LT(pool.player.head().y, 4);
    pool.hold(6);
    pool.hold(0.6, {Key::jump});
    EXPECT_NEAR(pool.feet().y, 5.5, 0.03); // Half of a jump above the surface.
}

// Archimedes: a body sinks until it displaces its own weight.
TEST(Water, ABodyFloatsAtTheDepthThatItsDensityGives) {
    Pool pool;
    const Rigidbody& raft = pool.block({5, 6, 5}, {1, 0.25f, 1}).add<Rigidbody>({.mass = 2 * 2 * 0.5 * 300});
    const Rigidbody& stone = pool.crate({-5, 6, 5}, 0.6 * 0.6 * 0.6 * 2500);
    pool.hold(20);
    EXPECT_NEAR(raft.object().world_position().y, 5 + 0.25 - 0.5 * 0.3, 0.01);
    EXPECT_NEAR(stone.object().world_position().y, 0.3, 0.01);
}

struct Doorman : Component, CollisionListener {
    void on_object_enter(const CollisionEvent& /*event*/) override { log += '+'; }
    void on_object_leave(const CollisionEvent& /*event*/) override { log += '-'; }
    std::string log;
};

TEST(Listener, HearsATriggerInSeveralPartsAsOne) {
    MachineYard yard;
    GameObject& room = yard.world.create("room");
    for (const double z : {-2, -4, -6})
        room.create("part", {{0, 1, z}}).add<Collider>({.shape = Box{Vec3(1)}, .trigger = true});
    const Doorman& doorman = room.add<Doorman>();
    yard.hold(1.6, {Key::forward});
    EXPECT_EQ(doorman.log, "+");
    yard.hold(1, {Key::forward});
    EXPECT_EQ(doorman.log, "+-");
}

TEST(Weight, ARollingBoulderOfAnySizeShovesEitherBody) {
    for (const char* body : {"capsule", "sphere"}) {
        for (int size = 0; size < 40; ++size) { // Each also arrives at another moment of a tick.
            const float radius = 0.5f + 0.063f * static_cast<float>(size);
            MachineYard yard({parse_setting("body", body)});
            Rigidbody& boulder = yard.solid({0, radius, 5}, Sphere{radius}).add<Rigidbody>({.mass = 4000});
            boulder.set_velocity({0, 0, -5});
            boulder.set_spin({-5 / radius, 0, 0});
            yard.hold(2);
            EXPECT_LT(boulder.velocity().z, -3.5) << body << ' ' << radius;
            EXPECT_LT(yard.feet().z, boulder.object().world_position().z) << body << ' ' << radius;
        }
    }
}

TEST(Carrying, ACrateNeitherShovesItsCarrierInAnAboutTurnNorBlocksASprint) {
    MachineYard yard({parse_setting("speed", "6")});
    yard.pitch = -30;
    yard.crate({0, 0.31, -2.4});
    yard.hold(1, {Key::grab});
    ASSERT_NE(yard.player.object().get<Hands>()->held(), nullptr);
    yard.pitch = 0;
    yard.hold(0.5);
    yard.yaw = 180;
    yard.hold(1);
    EXPECT_LT(length(yard.feet()), 0.002);
    yard.hold(1.5, {Key::forward, Key::sprint});
    EXPECT_NEAR(yard.player.mover().velocity().z, 6 * 1.75, 0.01);
}
} // namespace
} // namespace amble::testing
