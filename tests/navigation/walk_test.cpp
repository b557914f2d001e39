#include <gtest/gtest.h>

#include "amble/replay/run/walk_check.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/components/marks.hpp"
#include "testing/expect.hpp"
#include "testing/scratch_folder.hpp"

namespace amble::testing {
namespace {
// A wall with its middle at `wall_x` stands between the spawn and the vault.
CheckOptions yard_with_wall(double wall_x = 0) {
    const auto set_up = [wall_x](Sandbox& made) {
        World& world = made.world();
        world.create("floor", {{0, -1, 0}}).add<Collider>(Box{{8, 1, 8}});
        world.create("wall", {{wall_x, 2, -3}}).add<Collider>(Box{{3, 2, 0.1f}});
        world.create("Bank vault", {{0, 1, -6}}).add<Goal>({});
        world.create("safe", {{5, 0.5, 5}}).add<Collider>(Box{});
    };
    return {.sandbox = {.spawn = DVec3(0), .set_up = set_up}};
}

std::string failures_of(const std::string& text) {
    return describe(check_walk(parse_walk(text, "a.walk"), nullptr, yard_with_wall()));
}

TEST(RouteStatement, TakesAPointOrAName) {
    EXPECT_EQ(failures_of("always grounded\nroute 0 0 -6\nexpect at 0 0 -6 0.26\nroute 0 0 0 9"), "");
    EXPECT_EQ(
        failures_of(
            "route bank vault 9\nexpect inside -0.9 0 -6.9 0.9 1 -5.1\nroute safe\nexpect inside 3.9 0 3.9 6.1 1 6.1"),
        "");
}

TEST(RouteStatement, SaysWhyItFails) {
    EXPECT_TRUE(
        contains(failures_of("route 0 9 0"),
                 "a.walk:1: tick 0 (0.00 s): route 0.000 9.000 0.000 found no way there; the nearest place was"));
    EXPECT_TRUE(contains(failures_of("route 0 0 -6 1"), "ran out of time"));
    EXPECT_TRUE(contains(failures_of("route bank vaul"), "did you mean 'Bank vault'"));
    EXPECT_TRUE(contains(error_of([] { return parse_walk("route 1 2", "a.walk"); }), "route X Y Z [SECONDS]"));
    EXPECT_TRUE(contains(error_of([] { return parse_walk("steer 1 0 0", "a.walk"); }), "must follow a route"));
}

TEST(RouteStatement, ARecordingHoldsItsCommandsUntilItIsUpdated) {
    const ScratchFolder folder;
    const std::filesystem::path walk = folder.write("a.walk", "format 2\nroute 0 0 -6 # To the vault.\nhold 0.5\n");
    const auto run = [&](double wall_x, bool update) {
        CheckOptions options = yard_with_wall(wall_x);
        options.update = update;
        return check_walk(walk, nullptr, options);
    };
    EXPECT_TRUE(run(2, true).passed());
    EXPECT_TRUE(contains(folder.read("a.walk"), "route 0 0 -6 # To the vault.\nsteer "));
    EXPECT_FALSE(run(2, true).updated);
    EXPECT_TRUE(run(2, false).exact);
    EXPECT_TRUE(contains(describe(run(-2, false)), "touching 'wall'"));
    EXPECT_TRUE(run(-2, true).updated);
    EXPECT_TRUE(run(-2, false).exact);
}

TEST(GotoStatement, TakesANameAndSprints) {
    EXPECT_EQ(failures_of("goto safe sprint\nexpect speed 6.9 7.1\ngoto 0 0 0 5 sprint\nexpect speed 6.9 7.1\ngoto "
                          "SAFE 5\nexpect speed 3.9 4.1"),
              "");
}
} // namespace
} // namespace amble::testing
