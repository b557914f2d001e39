#include "amble/replay/check.hpp"
#include "amble/replay/recorder.hpp"
#include "amble/replay/run/playback.hpp"
#include "amble/world/archive.hpp"
#include "testing/expect.hpp"
#include "testing/scratch_folder.hpp"
#include "testing/system.hpp"
#include "testing/terrain_level.hpp"

namespace amble::testing {
namespace {
Terrain yard() {
    Random random(1);
    return Terrain().floor().rubble(random, 30, 8);
}

/// A game's own component: it paces to and fro, and leaves a crumb that soon vanishes.
struct Pacer : Component {
    int ticks = 0;

    void tick() override {
        object().set_position({std::abs(++ticks % 200 - 100) * 0.05, 9, 0});
        if (ticks % 70 == 0) world().spawn("crumb", {.position = object().world_position()});
    }
    void exchange(Archive& archive) override { archive.field("ticks", ticks); }
};

struct Fleeting : Component {
    int left = 100;

    void tick() override {
        --left == 0 ? object().destroy() : object().set_position(object().world_position() - upward(0.01));
    }
    void exchange(Archive& archive) override { archive.field("left", left); }
};

void add_game(Sandbox& sandbox) {
    sandbox.world().define("crumb", [](GameObject& crumb) { crumb.create("the \"crust\" #1").add<Fleeting>(); });
    sandbox.world().create("pacer").add<Pacer>();
    sandbox.world().create("firefly").add<Fleeting>();
}

class Recorded : public ::testing::Test {
protected:
    // A player who never lets go of the mouse, and tries everything.
    void play(int ticks, Recorder* recorder) {
        for (int tick = 0; tick < ticks; ++tick) {
            if (bout.ticks-- == 0) bout = next_bout(random, sandbox->player().mover().feet(), 6);
            Command command{.keys = {Key::forward}};
            command.yaw = static_cast<float>(std::round((bout.yaw + random.between(-3, 3)) * 1000) / 1000);
            command.pitch = static_cast<float>(std::round(random.between(-30, 30) * 1000) / 1000);
            command.keys.set(Key::sprint, bout.sprint);
            command.keys.set(Key::crouch, bout.crouch);
            command.keys.set(Key::jump, random.chance(0.01));
            command.keys.set(Key::swap_body, random.chance(0.003));
            if (!bout.move) command.stick_right = static_cast<float>(bout.yaw / 180);
            if (random.chance(0.003)) command.change = {Setting::speed, random.between(2, 6)};
            sandbox->step(command);
            if (recorder != nullptr) recorder->record(command);
        }
    }

    void record(int ticks) {
        Recorder recorder(folder / "t.walk", sandbox);
        play(ticks, &recorder);
    }

    WalkResult replay(const Terrain& terrain, CheckOptions options = {}) const {
        if (!options.sandbox.set_up) options.sandbox.set_up = add_game;
        return check_walk(folder / "t.walk", level_of(terrain, folder / "yard.obj"), options);
    }

    ScratchFolder folder;
    Random random{2};
    Bout bout;
    std::unique_ptr<Sandbox> sandbox = std::make_unique<Sandbox>(
        level_of(yard(), folder / "yard.obj"), SandboxOptions{.spawn = upward(3), .set_up = add_game});
};

TEST_F(Recorded, TenMinutesOfMousePlayAreSmallAndReplayBitForBit) {
    record(10 * 60 * ticks_per_second);
    EXPECT_LT(file_size(folder / "t.walk"), 3'000'000);
    const WalkResult result = replay(yard(), {.tolerance = 0, .verify = true});
    EXPECT_EQ(describe(result), "");
    EXPECT_TRUE(result.exact);
    EXPECT_EQ(result.ticks, 36000);
    EXPECT_EQ(read_walk(folder / "t.walk").level, "yard.obj");
}

TEST_F(Recorded, ThatBeginsMidPlayTakesUpWhereThatWas) {
    for (int round = 0; round < 8; ++round) {
        play(137, nullptr);
        const MoverState before = sandbox->player().mover().state();
        const auto objects = sandbox->world().root().children().size();
        const int paced = sandbox->world().find("pacer")->get<Pacer>()->ticks;
        Recorder recorder(folder / "t.walk", sandbox, true);
        EXPECT_EQ(sandbox->player().mover().feet(), before.feet);
        EXPECT_EQ(sandbox->player().mover().velocity(), before.velocity);
        EXPECT_EQ(sandbox->world().root().children().size(), objects);
        EXPECT_EQ(sandbox->world().find("pacer")->get<Pacer>()->ticks, paced);
        play(100, &recorder);
        recorder.finish();
        EXPECT_EQ(describe(replay(yard(), {.tolerance = 0})), "") << folder.read("t.walk");
    }
}

TEST_F(Recorded, ThatIsCutOffAnywhereReplaysAsFarAsItGoes) {
    Recorder recorder(folder / "live.walk", sandbox);
    play(200, &recorder);
    const std::string written = folder.read("live.walk");
    for (std::size_t size = written.find("\nlook") + 1; size <= written.size();
         size += size + 37 > written.size() ? 1 : 37) {
        folder.write("t.walk", written.substr(0, size));
        const WalkResult result = replay(yard());
        ASSERT_EQ(describe(result), "") << size;
        ASSERT_TRUE(contains(result.warnings.at(0), "cut short"));
    }
    EXPECT_EQ(replay(yard()).ticks, 180);
}

TEST_F(Recorded, NeverReplacesAFileUnasked) {
    folder.write("t.walk", "# precious\n");
    EXPECT_TRUE(contains(error_of([&] { record(1); }), "t.walk: is already there"));
    EXPECT_TRUE(contains(error_of([&] { return replay(yard(), {.record = folder / "t.walk"}); }),
                         "t.walk: is read by this command"));
    EXPECT_EQ(folder.read("t.walk"), "# precious\n");
}

TEST_F(Recorded, ThatCannotBeWrittenSaysWhyAndLeavesPlayAsItWas) {
    const Sandbox* played = sandbox.get();
    const auto error_at = [&](const std::filesystem::path& path) {
        return error_of([&] { const Recorder recorder(path, sandbox); });
    };
    EXPECT_TRUE(contains(error_at(folder / "absent/t.walk"), "t.walk: cannot write it: No such file"));
    EXPECT_TRUE(on_windows || contains(error_at("/dev/full"), "cannot write it: No space left"));
    EXPECT_EQ(sandbox.get(), played);
}

TEST_F(Recorded, NoticesAGamesOwnObjectGoingAnotherWay) {
    record(300);
    const auto hasty = [](Sandbox& game) {
        add_game(game);
        game.world().find("pacer")->get<Pacer>()->ticks = 5;
    };
    const WalkResult result = replay(yard(), {.sandbox = {.set_up = hasty}});
    ASSERT_EQ(result.failures.size(), 1) << describe(result);
    EXPECT_TRUE(contains(describe(result), "tick 60 (1.00 s): 'pacer' is 250.0 mm from where it was recorded"));
    EXPECT_TRUE(contains(result.changed, "in a component"));
}

/// Scores `points` at its tick 60 + `late`.
struct Scorer : Component {
    Scorer(int worth, int delay) : points(worth), late(delay) {}

    int points;
    int late;
    int ticks = 0;
    int score = 0;

    void tick() override { score += ++ticks == 60 + late ? points : 0; }
    void exchange(Archive& archive) override {
        archive.field("ticks", ticks);
        archive.checked("score", score);
    }
};

TEST_F(Recorded, HoldsAGamesCheckedFieldsToWhatTheyWereButLetsThemComeATickLate) {
    const auto scoring = [](int points, int late) {
        return SandboxOptions{.spawn = upward(3),
                              .set_up = [=](Sandbox& game) { game.world().create("judge").add<Scorer>(points, late); }};
    };
    sandbox = std::make_unique<Sandbox>(sandbox->level(), scoring(1, 0));
    play(10, nullptr);
    record(300);
    EXPECT_TRUE(replay(yard(), {.sandbox = scoring(1, 0)}).exact);

    const WalkResult generous = replay(yard(), {.sandbox = scoring(100, 0)});
    ASSERT_EQ(generous.failures.size(), 1) << describe(generous);
    EXPECT_TRUE(contains(describe(generous), "'judge' has score 100; in the recording it had 1"));

    // The first checkpoint is at its 70th tick.
    sandbox = std::make_unique<Sandbox>(sandbox->level(), scoring(1, 10));
    play(10, nullptr);
    std::filesystem::remove(folder / "t.walk");
    record(300);
    const WalkResult late = replay(yard(), {.sandbox = scoring(1, 11)});
    EXPECT_TRUE(late.passed()) << describe(late);
    EXPECT_FALSE(late.exact);
}

TEST_F(Recorded, CanBeWoundToAnyTickAndTakenOver) {
    record(9000);
    Playback playback(read_walk(folder / "t.walk"), sandbox->level(), {.set_up = add_game});
    ASSERT_EQ(playback.length(), 9000);
    for (const Tick tick : {8999, 1, 4321, 4320, 60, 9000, 777}) {
        playback.seek(tick);
        EXPECT_EQ(playback.sandbox().player().mover().feet(), playback.actual_path()[tick - 1]);
        EXPECT_EQ(on_path_grid(playback.actual_path()[tick - 1]), playback.expected_path()[tick - 1]);
    }
    EXPECT_EQ(playback.take_over()->world().find("pacer")->get<Pacer>()->ticks, 777);
}

class Corridor : public Recorded {
protected:
    static constexpr std::string_view typed =
        "# Down the corridor.\nlevel yard.obj\nset speed 4 # briskly\n\nspawn 0 0 25\n"
        "# Ten seconds is 40 m.\nhold 10 forward\nexpect grounded\n";

    void SetUp() override {
        folder.write("t.walk", typed);
        ASSERT_TRUE(replay(Terrain().floor(), {.update = true}).updated);
    }
};

TEST_F(Corridor, PassesAfterAHarmlessEdit) {
    const WalkResult result = replay(Terrain().floor(40, 0.004).box({5, 0, 0}, {6, 1, 1}));
    EXPECT_EQ(describe(result), "");
    EXPECT_FALSE(result.exact);
    EXPECT_FALSE(replay(Terrain().floor(40, 0.004), {.tolerance = 0.003}).passed());
}

TEST_F(Corridor, ListsEveryStretchThatDiffersWithWhatWasTouched) {
    const WalkResult result = replay(Terrain().floor().wall({-1, 0, 15}, {1, 0, 15}).wall({-1, 0, -9}, {1, 0, -9}));
    ASSERT_EQ(result.failures.size(), 2) << describe(result);
    // The first wall stops the body 9.7 m on, and getting up to speed costs it about a tick.
    EXPECT_NEAR(static_cast<double>(result.failures[0].tick), 9.7 / 4 * 60 + 1.5, 1);
    EXPECT_EQ(result.failures[0].last_tick, 180);
    EXPECT_EQ(result.failures[1].last_tick, 540);
    const std::string text = folder.read("t.walk");
    EXPECT_EQ(result.failures[0].line,
              1 + std::count(text.begin(), text.begin() + std::ptrdiff_t(text.find("\nhold") + 1), '\n'));
    EXPECT_TRUE(contains(result.failures[0].message,
                         "actual   0.000 0.001 15.301 (tick 180, the worst)\ntouching 'ground' triangle 2"));
    EXPECT_EQ(result.changed, "since the recording: level changed, settings same, amble's simulation same for the "
                              "player (format 1 does not say for bodies)");
}

TEST_F(Corridor, SaysWhenItIsTheSettingsThatChangedAndKeepsThemChanged) {
    const WalkResult result = replay(Terrain().floor(), {.sandbox = {.settings = {{Setting::speed, 4.1}}}});
    EXPECT_EQ(result.changed, "since the recording: level same, settings changed, amble's simulation same for the "
                              "player (format 1 does not say for bodies); speed changed from 4 to 4.1");
    EXPECT_EQ(result.failures.back().last_tick, 600);
}

TEST_F(Corridor, FailsIfItsStatementsNoLongerFitThePath) {
    folder.write("t.walk", folder.read("t.walk") + "hold 1\n");
    EXPECT_TRUE(contains(describe(replay(Terrain().floor())), "the walk ran 660 ticks, and the recording has 600"));
}

TEST_F(Corridor, UpdateAcceptsTheNewPathAndKeepsWhatWasTyped) {
    const std::string first = folder.read("t.walk");
    EXPECT_FALSE(replay(Terrain().floor(), {.update = true}).updated);
    const Terrain blocked = Terrain().floor().wall({-1, 0, 15}, {1, 0, 15});
    EXPECT_TRUE(replay(blocked, {.update = true}).updated);
    EXPECT_TRUE(replay(blocked).exact);

    const std::string text = folder.read("t.walk");
    std::size_t place = 0;
    for (std::string_view rest = typed; !rest.empty(); rest.remove_prefix(rest.find('\n') + 1)) {
        place = text.find(rest.substr(0, rest.find('\n') + 1), place);
        ASSERT_NE(place, std::string::npos) << rest << "is not next in\n" << text;
    }
    EXPECT_TRUE(replay(Terrain().floor(), {.update = true}).updated);
    EXPECT_EQ(folder.read("t.walk"), first);
}
} // namespace
} // namespace amble::testing
