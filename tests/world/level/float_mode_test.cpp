#include "testing/odd_float_mode.hpp"
#include "world/level/levels.hpp"

namespace amble::testing {
namespace {
using FloatMode = Levels;

TEST_F(FloatMode, OfTheCallerChangesNoBitOfALevelInPlay) {
    add_model("hall.glb", {ground()});
    const auto play = [&] {
        Sandbox sandbox(load_text(R"({"objects": [{"model": "hall.glb", "rotation": [1.1, 20.3, 0.7], "scale": 1.3},
            {"name": "crate", "position": [3.3, 2.1, 0.7], "rotation": [10.1, 20.2, 30.3],
             "collider": {"shape": "box"}, "rigidbody": true}]})"));
        for (int tick = 0; tick < 90; ++tick) sandbox.step({.keys = {Key::forward}, .yaw = 33});
        return std::pair(sandbox.player().mover().feet(), sandbox.world().find("crate")->world_position());
    };

    const auto expected = play();
    ASSERT_LT(expected.second.y, 2) << "the crate must have fallen";
    for (const int rounding : {FE_UPWARD, FE_DOWNWARD}) {
        const OddFloatMode odd(rounding);
        EXPECT_TRUE(play() == expected) << "rounding mode " << rounding;
    }
}
} // namespace
} // namespace amble::testing
