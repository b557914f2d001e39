#include <algorithm>

#include "amble/audit/finding_json.hpp"
#include "amble/replay/format/walk.hpp"
#include "amble/support/json.hpp"
#include "amble/support/text.hpp"
#include "app/desktop.hpp"
#include "app/levels.hpp"
#include "testing/expect.hpp"
#include "testing/process.hpp"
#include "testing/system.hpp"

// These run the real program in a window, and send it real key and mouse events. They wait for what the
// program writes, never for a time, so that a busy machine only makes them slower.
namespace amble::testing {
namespace {
using Words = std::vector<std::string>;

Words joined(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

class RealWindow : public ::testing::Test {
protected:
    void SetUp() override { folder.write("hall.obj", floor_obj()); }

    void TearDown() override {
        if (program) {
            EXPECT_FALSE(contains(program->errors(), "OpenGL"));
        }
    }

    Words on_display(const Words& command) { return joined(desktop.environment(folder.path()), command); }
    void send(const Words& events) { desktop.send(events); }

    void open(const Words& arguments) { start(joined({AMBLE_PROGRAM, "--size", "240x160"}, arguments), " - amble"); }

    /// Returns once a level is being played, which is when the window gets that title.
    void start(const Words& command, const std::string& title) {
        program.emplace(on_display(command), folder.path());
        ASSERT_TRUE(eventually([&] { return !program->running() || desktop.shows(*program, title); }));
        ASSERT_TRUE(program->running()) << program->errors();
    }

    /// Waits for the recording, as far as it has been written, to satisfy `holds`.
    template <class Predicate>
    bool recorded(std::string_view name, Predicate&& holds) {
        return eventually([&] {
            const std::string text = folder.read(name);
            const Walk walk = parse_walk(text.substr(0, text.rfind('\n') + 1), folder / name);
            return !walk.recording.path.empty() && holds(walk);
        });
    }

    bool says(std::string_view text) {
        return eventually([&] { return contains(program->errors(), text); });
    }

    void expect_exact_replay(const std::string& name) {
        EXPECT_TRUE(read_walk(folder / name).recording.complete);
        Process replay({AMBLE_PROGRAM, "replay", name, "--tolerance", "0"}, folder.path());
        EXPECT_EQ(replay.wait(), 0) << replay.output() << replay.errors();
    }

    ScratchFolder folder;
    Desktop desktop;
    std::optional<Process> program;
};

DVec3 last_feet(const Walk& walk) {
    return walk.recording.path.back();
}

bool looks(const Walk& walk, double yaw, double pitch) {
    return std::ranges::any_of(walk.statements, [&](const Statement& statement) {
        return statement.verb == Statement::Verb::look && statement.numbers == DVec3{yaw, pitch, 0};
    });
}

TEST_F(RealWindow, KeysMoveThePlayerAndTheMouseTurnsThem) {
    ASSERT_NO_FATAL_FAILURE(open({"hall.obj", "--spawn", "0,0,0", "--record", "tour.walk"}));
    send({"keydown", "w"});
    ASSERT_TRUE(recorded("tour.walk", [](const Walk& walk) { return last_feet(walk).z < -1; }));
    EXPECT_EQ(last_feet(read_walk(folder / "tour.walk")).x, 0);

    send({"mousemove_relative", "900", "100", "key", "space"});
    ASSERT_TRUE(recorded("tour.walk", [](const Walk& walk) { return last_feet(walk).x > 3; }));
    EXPECT_TRUE(recorded("tour.walk", [](const Walk& walk) {
        return std::ranges::any_of(walk.recording.path, [](const DVec3& feet) { return feet.y > 0.9; });
    })) << "no jump";
    program->signal(SIGINT);
    EXPECT_EQ(program->wait(), 0) << program->errors();

    const Walk walk = read_walk(folder / "tour.walk");
    EXPECT_TRUE(looks(walk, -90, -10)) << walk.text;
    expect_exact_replay("tour.walk");
}

TEST_F(RealWindow, KeysStartAtTheAimedPointAndSaveALevelFile) {
    folder.write("hall.obj", floor_obj() + wall_obj(-5));
    ASSERT_NO_FATAL_FAILURE(open({"hall.obj", "--spawn", "0,0,0"}));
    ASSERT_TRUE(eventually([&] {
        send({"key", "x"});
        return contains(program->errors(), "starting at 0.00");
    }));
    // The new start arrives a few frames later. It is one radius from the wall.
    int saves = 0;
    EXPECT_TRUE(eventually([&] {
        const std::string name = saves++ == 0 ? "hall.level.json" : fmt::format("hall-{:03}.level.json", saves - 1);
        send({"key", "l"});
        return says("saved " + name) &&
               std::abs(Json::parse(folder.read(name))["player"]["spawn"].numbers(3)[2] + 4.7) < 0.01;
    }));
}

TEST_F(RealWindow, TheRecordKeyBeginsMidPlayWithReboundKeysAndEveryViewOn) {
    folder.write("amble/preferences.json", R"({"mouse-sensitivity": 2, "bindings": {"forward": "i"}})");
    folder.write("hall-001.walk", "mine");
    ASSERT_NO_FATAL_FAILURE(open({"hall.obj", "--spawn", "0,0,0"}));
    send(
        {"keydown", "i", "mousemove_relative", "--", "-450", "0", "key", "F1", "F2", "F3", "F4", "F6", "v", "t", "F9"});
    ASSERT_TRUE(recorded("hall-002.walk", [](const Walk& walk) { return last_feet(walk).x < -1; }));
    send({"key", "Tab", "F12"});
    EXPECT_TRUE(says("saved hall-001.png"));
    program->signal(SIGTERM);
    EXPECT_EQ(program->wait(), 0) << program->errors();

    EXPECT_TRUE(looks(read_walk(folder / "hall-002.walk"), 90, 0));
    expect_exact_replay("hall-002.walk");
    EXPECT_EQ(folder.read("hall-001.walk"), "mine");
    EXPECT_TRUE(folder.read("hall-001.png").starts_with("\x89PNG"));
}

TEST_F(RealWindow, TheExampleGameIsPlayedRecordedAndReplayed) {
    ASSERT_NO_FATAL_FAILURE(start({AMBLE_EXAMPLE_GAME}, "Coins"));
    send({"key", "F9"});
    ASSERT_TRUE(says("recording to amble-001.walk"));
    send({"keydown", "w"});
    ASSERT_TRUE(recorded("amble-001.walk", [](const Walk& walk) { return contains(walk.text, "coins="); }));
    program->signal(SIGTERM);
    EXPECT_EQ(program->wait(), 0) << program->errors();

    Process replay({AMBLE_EXAMPLE_GAME, "replay", "amble-001.walk"}, folder.path());
    EXPECT_EQ(replay.wait(), 0) << replay.output() << replay.errors();
    EXPECT_TRUE(contains(replay.output(), "bit"));
}

TEST_F(RealWindow, TheExampleGameSavesFromItsMenuAndLoadsInALaterRun) {
    const std::string saved = "amble/games/coins/coins.save";
    // Keys that arrive in one frame count as one press, so each is followed by a screenshot, which takes a frame.
    int screenshots = 0;
    const auto press = [&](std::initializer_list<const char*> keys) {
        for (const char* key : keys) {
            send({"key", key, "F12"});
            ASSERT_TRUE(says(fmt::format("saved amble-{:03}.png", ++screenshots)));
        }
    };
    folder.write("amble/games/coins/preferences.json", R"({"resolution": 0.25, "bindings": {"dash": "k"}})");
    ASSERT_NO_FATAL_FAILURE(start({AMBLE_EXAMPLE_GAME}, "Coins"));
    press({"F9", "f", "k"});
    ASSERT_TRUE(eventually([&] { return contains(folder.read("amble-001.walk"), " dash\n"); }));
    press({"Escape", "Down", "Return"});
    ASSERT_TRUE(says("saved coins.save"));
    press({"f", "Escape", "Up"}); // The first lets a frame pass with no menu.
    send({"key", "Return"});
    EXPECT_EQ(program->wait(), 0) << program->errors();
    EXPECT_FALSE(contains(folder.read("amble-001.walk"), " fly\n")) << "the sandbox's keys are off";
    Process replay({AMBLE_EXAMPLE_GAME, "replay", "amble-001.walk"}, folder.path());
    EXPECT_EQ(replay.wait(), 0) << replay.output() << replay.errors();

    ASSERT_NO_FATAL_FAILURE(start({AMBLE_EXAMPLE_GAME}, "Coins"));
    press({"Escape", "Down", "Down", "Return"});
    ASSERT_TRUE(says("loaded coins.save"));
    press({"F9"});
    EXPECT_GE(read_walk(folder / "amble-002.walk").recording.progress.ticks,
              read_walk(folder / saved).recording.progress.ticks);
}

TEST_F(RealWindow, SurvivesABrokenExportAndBrokenPreferences) {
    folder.write("amble/preferences.json", "{oops");
    ASSERT_NO_FATAL_FAILURE(open({"hall.obj", "--record", "tour.walk"}));
    EXPECT_TRUE(says("preferences.json:1"));
    folder.write("hall.obj", "v 0 0");
    EXPECT_TRUE(says("amble: hall.obj"));
    folder.write("hall.obj", floor_obj(-1));
    EXPECT_TRUE(says("reloaded hall.obj"));
    EXPECT_TRUE(read_walk(folder / "tour.walk").recording.complete);
    send({"key", "F10"});
    EXPECT_EQ(program->wait(), 0);
    EXPECT_EQ(folder.read("amble/preferences.json"), "{oops");
}

TEST_F(RealWindow, APlaybackIsTakenOverWhereItIs) {
    folder.write("typed.walk", "level hall.obj\nspawn 40 0 7\nlook 0\nhold 600\n");
    ASSERT_NO_FATAL_FAILURE(open({"--play", "typed.walk", "--record", "rest.walk"}));
    send({"key", "period", "comma", "Return", "keydown", "w"});
    ASSERT_TRUE(recorded("rest.walk", [](const Walk& walk) { return last_feet(walk).z < 6; }));
    program->signal(SIGINT);
    EXPECT_EQ(program->wait(), 0);
    EXPECT_EQ(last_feet(read_walk(folder / "rest.walk")).x, 40);
    expect_exact_replay("rest.walk");
}

TEST_F(RealWindow, GoesThroughAnAuditsFindings) {
    Json findings = Json::array();
    for (const int x : {10, 20}) {
        const Finding finding{
            .position = {x, 0, -3}, .bounds = {DVec3{0}, DVec3{1}}, .walk = fmt::format("hole-{}.walk", x)};
        folder.write("found/" + finding.walk, fmt::format("level ../hall.obj\nspawn {} 0 0\nhold 600\n", x));
        findings.add(to_json(finding));
    }
    folder.write("found/audit.json", Json::object({{"findings", findings}}).dump());
    ASSERT_NO_FATAL_FAILURE(open({"--audit", "found"}));
    EXPECT_TRUE(says(native("playing found/hole-10.walk")));
    send({"key", "n"});
    EXPECT_TRUE(says(native("playing found/hole-20.walk")));
    send({"key", "F9"});
    EXPECT_TRUE(recorded("hall-001.walk", [](const Walk& walk) { return last_feet(walk).x == 20; }));
}

TEST_F(RealWindow, RefusesAnUnreadableLevelAndToOverwriteARecording) {
    folder.write("broken.glb", "glTF");
    folder.write("kept.walk", "mine");
    for (const Words& arguments : {Words{"broken.glb"}, Words{"hall.obj", "--record", "kept.walk"}}) {
        program.emplace(on_display(joined({AMBLE_PROGRAM, "--size", "64x64"}, arguments)), folder.path());
        EXPECT_EQ(program->wait(), 2);
        EXPECT_TRUE(contains(program->errors(), arguments.back()));
    }
    EXPECT_EQ(folder.read("kept.walk"), "mine");
}

TEST(NoDisplay, TheWindowPointsToRender) {
    if (on_windows) GTEST_SKIP() << "Windows always has a desktop";
    const ScratchFolder folder;
    folder.write("hall.obj", floor_obj());
    Process program({"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", AMBLE_PROGRAM, "hall.obj"}, folder.path());
    EXPECT_EQ(program.wait(), 2);
    EXPECT_TRUE(contains(program.errors(), "no display"));
    EXPECT_TRUE(contains(program.errors(), "amble render"));
}
} // namespace
} // namespace amble::testing
