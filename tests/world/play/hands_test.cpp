#include "amble/world/play/target.hpp"
#include "amble/world/play/toys.hpp"
#include "world/play/playroom.hpp"

namespace amble::testing {
namespace {
struct Handling : Playroom {
    using Playroom::Playroom;

    [[nodiscard]] const Hands& hands() const { return *player.object().get<Hands>(); }
    [[nodiscard]] std::size_t toys() const {
        std::size_t count = 0;
        world.each<Toy>([&](const Toy&) { ++count; });
        return count;
    }
    /// On a table, level with the head.
    Rigidbody& crate_ahead(double metres, double mass = 10) {
        const double height = player.head().y;
        block({0, height - 0.4, -metres}, {0.3f, 0.1f, 0.3f});
        return crate({0, height, -metres}, mass);
    }
};

TEST(Hands, CarryABodyRoundATurnAndThrowIt) {
    for (const auto& body : both_bodies()) {
        Handling play(body);
        const Rigidbody& crate = play.crate_ahead(2.5);
        play.press(Key::grab);
        EXPECT_EQ(play.hands().held(), &crate.object());
        play.yaw = 90;
        play.hold(1, {Key::forward});
        play.hold(0.5);
        const DVec3 offset = crate.object().world_position() - play.player.head();
        EXPECT_NEAR(normalize(offset).x, -1, 0.01);
        EXPECT_LT(length(offset), 2);

        play.press(Key::throw_held);
        EXPECT_EQ(play.hands().held(), nullptr);
        EXPECT_NEAR(crate.velocity().x, -Hands::Definition{}.throw_speed, 0.2);
    }
}

TEST(Hands, LeaveWhatIsTooHeavyOrTooFar) {
    for (const auto& [metres, mass] : {std::pair{2.0, 61.0}, std::pair{4.0, 1.0}}) {
        Handling play;
        play.crate_ahead(metres, mass);
        play.press(Key::grab);
        EXPECT_EQ(play.hands().held(), nullptr);
    }
}

TEST(Hands, CannotPushWhatTheyHoldThroughAWall) {
    Handling play;
    const Rigidbody& crate = play.crate({0, play.player.head().y, -1.5});
    play.block({0, 3, -5}, {10, 3, 0.02f});
    play.press(Key::grab);
    play.hold(3, {Key::forward, Key::sprint});
    EXPECT_GT(crate.object().world_position().z, -5);
    EXPECT_GT(play.feet().z, -5);
}

TEST(Hands, KeepTheirHoldAcrossASnapshotAndLoseItWithTheBody) {
    Handling play;
    GameObject& crate = play.crate_ahead(2).object();
    play.press(Key::grab);
    const auto saved = play.world.snapshot();
    play.press(Key::grab);
    EXPECT_EQ(play.hands().held(), nullptr);
    play.world.restore(*saved);
    play.hold(0.5);
    EXPECT_EQ(play.hands().held(), &crate);
    crate.destroy();
    play.press(Key::throw_held);
    EXPECT_EQ(play.hands().held(), nullptr);
}

TEST(Hands, ShootWithTheirImpulseWhateverTheEyeHeight) {
    for (const char* eye : {"auto", "0.5"}) {
        Handling play({parse_setting("eye-height", eye)});
        const Rigidbody& crate = play.crate({0, play.player.head().y, -10}, 20);
        play.press(Key::shoot);
        EXPECT_NEAR(crate.velocity().z, -Hands::Definition{}.shot_impulse / 20, 0.02);
    }
}

TEST(Hands, FireAProjectileThatPushesAndThenGoes) {
    Handling play;
    const Rigidbody& crate = play.crate_ahead(4);
    play.press(Key::fire);
    play.hold(0.2);
    EXPECT_LT(crate.velocity().z, -4) << "2 kg at 35 m/s, shared with 10 kg, is 5.8 m/s";
    EXPECT_EQ(play.toys(), 1U);
    play.hold(4);
    EXPECT_EQ(play.toys(), 0U);
}

TEST(Hands, MakeToysOnTheNearSideOfAWall) {
    for (const auto& [key, recipe] :
         {std::pair{Key::spawn_box, "box"}, {Key::spawn_ball, "ball"}, {Key::spawn_wedge, "wedge"}}) {
        Handling play;
        play.block({0, 3, -1.6}, {10, 3, 0.02f});
        play.press(key);
        play.hold(4);
        const GameObject* toy = play.world.find(recipe);
        ASSERT_NE(toy, nullptr);
        EXPECT_EQ(toy->recipe(), recipe);
        EXPECT_GT(toy->world_position().z, -1.6);
        EXPECT_NEAR(toy->world_position().y, 0.25, 0.25);

        play.player.spawn({5, 0, -1.2});
        play.press(key);
        EXPECT_EQ(play.toys(), 1U) << "there is no room between the player and the wall";
    }
}

TEST(Toys, MakeWayForNewOnesOldestFirst) {
    Handling play;
    const Handle first = spawn_toy(play.world, "box", {{5, 1, 5}});
    const Handle second = spawn_toy(play.world, "box", {{5, 1, 7}});
    for (std::size_t i = 1; i < Toy::most; ++i) spawn_toy(play.world, "ball", {{-5, 1 + i, 0}});
    EXPECT_EQ(play.toys(), Toy::most);
    EXPECT_FALSE(first);
    EXPECT_TRUE(second);
}

TEST(Target, ReactsOnceToARayOrAProjectileAndReturns) {
    for (const Key key : {Key::shoot, Key::fire}) {
        Handling play;
        GameObject& object = play.world.create("target", {play.player.head() + DVec3{0, 0, -6}});
        GameObject& face = object.create("face");
        face.add<Collider>(Sphere{0.5f});
        GameObject& star = object.create("star");
        star.set_active(false);
        const Target& target = object.add<Target>({.reset = 2});
        play.press(key);
        play.hold(1);
        EXPECT_EQ(target.hits(), 1U);
        EXPECT_TRUE(star.active() && !face.active());
        play.hold(1.5);
        EXPECT_TRUE(face.active() && !star.active());
    }
}
} // namespace
} // namespace amble::testing
