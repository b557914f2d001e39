#include <fmt/format.h>
#include <gtest/gtest.h>

#include "amble/replay/recorder.hpp"
#include "amble/replay/run/penetration.hpp"
#include "amble/replay/run/walk_check.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "testing/box_mesh.hpp"
#include "testing/expect.hpp"
#include "testing/scratch_folder.hpp"

// What walks can say of things that move, and what --verify catches.
namespace amble::testing {
namespace {
WalkResult run_scene(const std::string& walk, const std::function<void(World&)>& build) {
    const auto set_up = [&](Sandbox& made) {
        made.world().create("floor", {{0, -1, 0}}).add<Collider>(Box{{50, 1, 50}});
        build(made.world());
    };
    return check_walk(parse_walk(walk, "a.walk"), nullptr, {.sandbox = {.set_up = set_up}, .verify = true});
}

// Breaks the rules on purpose: it puts the player's mover somewhere else, with no sweep.
struct Cheat : Component {
    explicit Cheat(const DVec3& to) : place(to) {}
    void late_tick() override {
        if (world().ticks() == 5)
            const_cast<Mover&>(world().find("player")->get<Character>()->mover()).set_state({.feet = place});
    }
    DVec3 place;
};

TEST(Verify, FindsABodyThatWentThroughAThinWall) {
    const WalkResult result = run_scene("spawn 0 0 0\nhold 0.2\nexpect grounded", [](World& world) {
        world.create("wall", {{0, 0, -1}}).add<Collider>(box_mesh({5, 5, 0.01}));
        world.create("cheat").add<Cheat>(DVec3{0, 0.001, -2});
    });
    EXPECT_TRUE(contains(describe(result), "tick 5 (0.08 s): the body went through 'wall'"));
}

TEST(Verify, LetsABodyThatIsSpawnedAstrideAFloorComeOutOfIt) {
    for (const double depth : {0.1, 0.35, 0.5, 0.8}) {
        const std::string walk = fmt::format("spawn 0 {} 0\nhold 0.2\nexpect at 0 3 0 0.01", 3 - depth);
        const WalkResult result = run_scene("spawn 9 0 0\nhold 0.1\n" + walk, [](World& world) {
            world.create("deck", {{0, 3, 0}}).add<Collider>(deck_mesh(2, false));
        });
        EXPECT_TRUE(result.passed()) << describe(result);
    }
}

TEST(Verify, FindsABodyThatSankThroughAOneSidedFloor) {
    const WalkResult result = run_scene("spawn 0 3 0\nhold 0.2\nexpect airborne", [](World& world) {
        world.create("deck", {{0, 3, 0}}).add<Collider>(deck_mesh(2, true));
        world.create("cheat").add<Cheat>(DVec3{0, 2.9, 0});
    });
    EXPECT_TRUE(contains(describe(result), "went through 'deck'"));
}

TEST(Verify, FindsABodyThatIsWhollyInsideASolid) {
    Sandbox sandbox(nullptr, {.set_up = [](Sandbox& made) {
                        made.world().create("block", {{9, 0, 0}}).add<Collider>(Box{Vec3(5)});
                    }});
    EXPECT_FALSE(penetration_of(sandbox.player()));
    const_cast<Mover&>(sandbox.player().mover()).set_state({.feet = {9, 0, 0}});
    const std::optional<Penetration> inside = penetration_of(sandbox.player());
    ASSERT_TRUE(inside);
    EXPECT_NEAR(inside->depth, 5, 0.01); // Straight up is the shortest way out.
}

TEST(Verify, AcceptsAFastBodyThatWentRoundACorner) {
    // In one tick the body glances off the slanted wall and passes behind the pillar, which is on the straight line.
    const WalkResult result =
        run_scene("spawn 0 0.5 0\nlaunch 0 0 -900\nhold 0.02\nexpect inside 4 -1 -12 9 1 -9", [](World& world) {
            world.create("wall", {{0, 0, -5.5}, rotation_from(45)}).add<Collider>(Box{{20, 5, 0.1f}});
            world.create("pillar", {{2.4, 0, -4.8}}).add<Collider>(Box{{0.4f, 5, 0.4f}});
        });
    EXPECT_EQ(describe(result), "");
}

TEST(Meetings, ATriggerInPartsIsLeftOnlyWithItsLastPart) {
    const auto build = [](World& world) {
        GameObject& room = world.create("room");
        for (const double z : {-2, -4})
            room.create("part", {{0, 1, z}}).add<Collider>({.shape = Box{Vec3(1)}, .trigger = true});
    };
    EXPECT_EQ(describe(run_scene("spawn 0 0 0\nhold 1.1 forward\nexpect entered room\nexpect never left room\nhold 1 "
                                 "forward\nexpect left room",
                                 build)),
              "");
}

TEST(Meetings, AnyTwoObjectsCanBeAskedAbout) {
    const auto build = [](World& world) {
        for (const auto& [name, height] : {std::pair{"crate", 0.5}, std::pair{"ball", 3.0}}) {
            GameObject& body = world.create(name, {{5, height, 0}});
            body.add<Collider>(Box{});
            body.add<Rigidbody>();
        }
        world.create("wall", {{0, 0, -2}}).add<Collider>(box_mesh({2, 2, 0.1}));
    };
    const std::string walk =
        "spawn 0 0 0\nexpect object ball never entered crate\nhold 2 forward\n"
        "expect object ball entered crate\nexpect object ball never entered floor\nexpect entered wall";
    EXPECT_EQ(describe(run_scene(walk, build)), "");
}

TEST(View, TheRespawnKeyRestoresTheSpawnsFacingInFormat2) {
    const std::string walk =
        "spawn 0 0 0\nlook 90\nhold 0.1\nlook 0\nhold 0.5 forward\nhold 0.1 respawn\nhold 1 forward\n";
    EXPECT_EQ(describe(run_scene("format 2\n" + walk + "expect at -3.95 0 0 0.1", [](World&) {})), "");
    EXPECT_EQ(describe(run_scene(walk + "expect at 0 0 -3.95 0.1", [](World&) {})), "");
}

TEST(View, ARecordingOnATurntableReplaysWhetherOrNotItsDriverFollowedTheView) {
    for (const bool follows : {false, true}) {
        const SandboxOptions options{.spawn = DVec3(1, 0, 0),
                                     .set_up =
                                         [](Sandbox& made) {
                                             GameObject& table = made.world().create("table", {{0, -0.5, 0}});
                                             table.add<Collider>(Box{{9, 0.5f, 9}});
                                             table.add<Rigidbody>({.motion = Motion::kinematic}).set_spin({0, 1, 0});
                                         },
                                     .defaults = Defaults::format_2};
        const ScratchFolder folder;
        const auto path = folder.write("a.walk", "");
        auto sandbox = std::make_unique<Sandbox>(nullptr, options);
        Recorder recorder(path, sandbox);
        for (int tick = 0; tick < 60; ++tick) {
            const Command command{{Key::forward}, follows ? sandbox->player().command().yaw : 0};
            sandbox->step(command);
            recorder.record(command);
        }
        recorder.finish();
        EXPECT_NEAR(sandbox->player().command().yaw, glm::degrees(follows ? 1 : tick_seconds), 0.01);
        EXPECT_TRUE(check_walk(path, nullptr, {.sandbox = {.set_up = options.set_up}, .tolerance = 0}).exact);
    }
}
} // namespace
} // namespace amble::testing
