#include <fmt/format.h>

#include "amble/replay/check.hpp"
#include "amble/replay/record/influence.hpp"
#include "amble/replay/recorder.hpp"
#include "testing/expect.hpp"
#include "testing/scratch_folder.hpp"

namespace amble::testing {
namespace {
class MidPlayStart : public ::testing::Test {
protected:
    /// A floor, and one thing that `keys` describe at that place.
    std::shared_ptr<const Level> level_with(const std::string& keys, const DVec3& at) {
        const std::string text = fmt::format(R"({{"version": 2, "player": {{"spawn": [0, 0, 0]}}, "objects": [
            {{"name": "floor", "position": [0, -0.5, 0], "mesh": {{"shape": "box", "size": [40, 1, 40]}}}},
            {{"name": "thing", "position": [{}, {}, {}], {}}}]}})",
                                             at.x, at.y, at.z, keys);
        return Level::load(folder.write("a.level.json", text), {}, {});
    }

    /// Plays `before` for that long, and then records two seconds of walking along -Z.
    void record(const std::shared_ptr<const Level>& level, int ticks, const Command& before = {}) {
        auto sandbox = std::make_unique<Sandbox>(level);
        for (int tick = 0; tick < ticks; ++tick) sandbox->step(tick < 60 ? before : Command{});
        Recorder recorder(walk, sandbox, true);
        for (int tick = 0; tick < 120; ++tick) {
            sandbox->step({.keys = {Key::forward}});
            recorder.record({.keys = {Key::forward}});
        }
        recorder.finish();
        EXPECT_TRUE(check_walk(walk, level).exact);
    }

    ScratchFolder folder;
    std::filesystem::path walk = folder / "a.walk";
    const std::string cube = R"("mesh": {"shape": "box", "size": 1})";
};

TEST_F(MidPlayStart, WhatPlayDidNotDisturbComesFromTheLevel) {
    const std::vector<std::pair<std::string, double>> things{
        {cube + R"(, "rigidbody": {"mass": 900})", 0.5},
        {cube + R"(, "rigidbody": {"mass": 900})", 2}, // It falls before it lies still.
        {cube +
             R"(, "rail": {"points": [[0, 0.3, 0]], "mode": "hold", "trigger": "thing"}, "collider": {"size": 12, "trigger": true})",
         0.5},
        {cube + R"(, "rigidbody": {"motion": "kinematic"}, "rail": {"points": [[0, 0.3, 0]], "wait": 0.1})", 0.5},
        {R"("character": true)", 0.2},
        {R"("character": true, "patrol": {"points": [[0, 0, -3]], "wait": 99})", 0},
    };
    for (const auto& [keys, height] : things)
        for (const int ticks : {100, 500}) {
            SCOPED_TRACE(fmt::format("{} after {} ticks", keys, ticks));
            record(level_with(keys, {4, height, -4}), ticks);
            const WalkResult blocked = check_walk(walk, level_with(keys, {0, height, -4}));
            EXPECT_TRUE(contains(describe(blocked), "blocked by 'thing'"));
            if (contains(keys, "trigger")) continue; // The player's events would differ.
            EXPECT_EQ(describe(check_walk(walk, level_with(keys, {7, height, -2}))), "");
        }
}

TEST_F(MidPlayStart, WhatPlayMovedStaysWherePlayLeftItWithAWarningIfTheLevelMovesIt) {
    const std::string crate = cube + R"(, "rigidbody": {"mass": 20})";
    record(level_with(crate, {2, 0.5, 0}), 200, {.keys = {Key::right}});
    const WalkResult result = check_walk(walk, level_with(crate, {2, 0.5, -4}));
    EXPECT_TRUE(result.passed());
    ASSERT_EQ(result.warnings.size(), 1U);
    EXPECT_TRUE(contains(result.warnings[0], "the level has moved 'thing'"));
}

TEST_F(MidPlayStart, ARecordingPinsFlagsAndChangesButNotTheLevelsSettings) {
    auto sandbox =
        std::make_unique<Sandbox>(level_with(cube, {5, 0, 0}), SandboxOptions{.settings = {{Setting::speed, 4}}});
    sandbox->step({.change = SettingValue{Setting::gravity, 5}});
    Recorder(walk, sandbox).finish();
    EXPECT_TRUE(contains(folder.read("a.walk"), "a.level.json\nset speed 4\nset gravity 5\nlevel-settings\n"));
}

TEST_F(MidPlayStart, UpdateLeavesAFileThatWasSavedWhileItRan) {
    const std::string edited = "hold 1\n# A second thought.\n";
    folder.write("a.walk", "hold 1\n");
    CheckOptions options{.update = true};
    options.sandbox.set_up = [&](Sandbox&) { folder.write("a.walk", edited); };
    EXPECT_TRUE(contains(error_of([&] { return check_walk(walk, level_with(cube, {5, 0, 0}), options); }),
                         "was edited while it ran"));
    EXPECT_EQ(folder.read("a.walk"), edited);
}

TEST_F(MidPlayStart, OnlyAGamesOwnComponentMakesARecordingCheckEverything) {
    struct Magnet : Component {};
    Sandbox sandbox(level_with(
        cube + R"(, "rigidbody": true, "light": true, "data": {"a": 1}, "goal": true, "target": true)", {5, 1, 0}));
    EXPECT_FALSE(detail::has_game_components(sandbox));
    sandbox.world().create("magnet").add<Magnet>();
    EXPECT_TRUE(detail::has_game_components(sandbox));
}
} // namespace
} // namespace amble::testing
