#include "amble/replay/check.hpp"
#include "amble/replay/recorder.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "testing/expect.hpp"
#include "testing/scratch_folder.hpp"
#include "testing/terrain_level.hpp"

namespace amble::testing {
namespace {
struct Store {
    double gate_z = -2;
    double crate_mass = 10;

    void operator()(Sandbox& sandbox) const {
        World& world = sandbox.world();
        world.create("Front gate", {{0, 1, gate_z}}).add<Collider>({.shape = Box{{2, 1, 0.2f}}, .trigger = true});
        world.create("bay", {{0, 1, -7}}).add<Collider>({.shape = Box{{3, 1, 0.5f}}, .trigger = true});
        GameObject& crate = world.create("crate", {{0, 0.5, -4}});
        crate.add<Collider>(Box{});
        crate.add<Rigidbody>({.mass = crate_mass});
    }
};

class WalkAmongBodies : public ::testing::Test {
protected:
    [[nodiscard]] WalkResult replay(const Store& store, CheckOptions options = {}) const {
        options.sandbox.set_up = store;
        return check_walk(folder / "t.walk", level, options);
    }

    ScratchFolder folder;
    std::shared_ptr<const Level> level = level_of(Terrain().floor(), folder / "floor.obj");
};

TEST_F(WalkAmongBodies, CanExpectTriggersAndObjects) {
    folder.write("t.walk",
                 "spawn 0 0 0\nexpect never entered front gate\nhold 3 forward\nexpect entered Front gate\n"
                 "expect left \"front gate\"\nexpect entered crate\nexpect object crate entered bay\n"
                 "expect object crate inside -2 0 -14  2 1 -6\nexpect object crate never entered front gate\n");
    EXPECT_EQ(describe(replay({}, {.verify = true})), "");
    const WalkResult too_heavy = replay({.crate_mass = 1e5});
    ASSERT_EQ(too_heavy.failures.size(), 2);
    EXPECT_TRUE(contains(describe(too_heavy), "t.walk:7: tick 180 (3.00 s): 'expect object crate entered bay' failed"));
}

TEST_F(WalkAmongBodies, ARecordingNoticesATriggerThatIsMissedThoughThePathIsTheSame) {
    folder.write("t.walk", "spawn 1.5 0 0\nhold 1.2 forward\n");
    ASSERT_TRUE(replay({}, {.update = true}).updated);
    EXPECT_TRUE(contains(folder.read("t.walk"), " enter player \"Front gate\"\n"));
    EXPECT_EQ(describe(replay({.gate_z = -2.2})), "");
    EXPECT_TRUE(contains(describe(replay({.gate_z = 9})), "has 'player' entering 'Front gate', which did not happen"));
}

TEST_F(WalkAmongBodies, ARecordingThatBeginsInMidPushReplaysBitForBit) {
    auto sandbox = std::make_unique<Sandbox>(level, SandboxOptions{.spawn = DVec3{0.3, 0, 0}, .set_up = Store{}});
    const Command push{.keys = {Key::forward}};
    for (int tick = 0; tick < 65; ++tick) sandbox->step(push);
    const DVec3 velocity = sandbox->world().find("crate")->get<Rigidbody>()->velocity();
    ASSERT_GT(length(velocity), 0.1);

    Recorder recorder(folder / "t.walk", sandbox);
    EXPECT_EQ(sandbox->world().find("crate")->get<Rigidbody>()->velocity(), velocity);
    for (int tick = 0; tick < 150; ++tick) {
        sandbox->step(push);
        recorder.record(push);
    }
    recorder.finish();
    EXPECT_TRUE(contains(folder.read("t.walk"), "\nstate crate "));
    EXPECT_EQ(describe(replay({}, {.tolerance = 0})), "");
    EXPECT_FALSE(replay({.crate_mass = 1e3}).passed());
}
} // namespace
} // namespace amble::testing
