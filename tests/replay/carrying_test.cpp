#include "amble/replay/check.hpp"
#include "amble/replay/recorder.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "amble/world/play/hands.hpp"
#include "testing/expect.hpp"
#include "testing/scratch_folder.hpp"
#include "testing/terrain_level.hpp"

namespace amble::testing {
namespace {
void hang_a_parcel_ahead(Sandbox& sandbox) {
    GameObject& parcel = sandbox.world().create("parcel", {{0, 1.6, -2}});
    parcel.add<Collider>(Box{Vec3(0.3f)});
    parcel.add<Rigidbody>({.mass = 5, .gravity_scale = 0});
}

std::string name_of_held(const Sandbox& sandbox) {
    const GameObject* held = sandbox.player().object().get<Hands>()->held();
    return held != nullptr ? held->name() : "nothing";
}

// The parcel is one of the level's own objects. The box is made in play, so the recording has to make it again.
TEST(RecordingWhileCarrying, KeepsTheHoldAndReplaysBitForBit) {
    for (const auto& [name, yaw] : {std::pair{"parcel", 0.0f}, std::pair{"box", 90.0f}}) {
        SCOPED_TRACE(name);
        const ScratchFolder folder;
        const auto level = level_of(Terrain().floor(), folder / "floor.obj");
        const SandboxOptions options{.spawn = DVec3(0), .set_up = hang_a_parcel_ahead};
        auto sandbox = std::make_unique<Sandbox>(level, options);
        if (yaw != 0) sandbox->step({{Key::spawn_box}, yaw});
        sandbox->step({{Key::grab}, yaw});
        const Command carry{{Key::forward}, 180};
        for (int tick = 0; tick < 10; ++tick) sandbox->step(carry);
        ASSERT_EQ(name_of_held(*sandbox), name);

        Recorder recorder(folder / "t.walk", sandbox);
        const auto play = [&](const Command& command, int ticks) {
            for (int tick = 0; tick < ticks; ++tick) {
                sandbox->step(command);
                recorder.record(command);
            }
        };
        EXPECT_EQ(name_of_held(*sandbox), name);
        play(carry, 40);
        EXPECT_EQ(name_of_held(*sandbox), name);
        play({{Key::throw_held}, 180}, 1);
        EXPECT_GT(sandbox->world().find(name)->get<Rigidbody>()->velocity().z, Hands::Definition{}.throw_speed);
        play({.yaw = 180}, 40);
        recorder.finish();

        CheckOptions exactly{.tolerance = 0};
        exactly.sandbox.set_up = hang_a_parcel_ahead;
        EXPECT_EQ(describe(check_walk(folder / "t.walk", level, exactly)), "");
    }
}
} // namespace
} // namespace amble::testing
