#include <algorithm>
#include <limits>

#include "amble/replay/check.hpp"
#include "amble/replay/format/walk.hpp"
#include "amble/replay/recorder.hpp"
#include "amble/replay/run/playback.hpp"
#include "amble/replay/saved_game.hpp"
#include "amble/world/archive.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "amble/world/play/water.hpp"
#include "amble/world/play/zone.hpp"
#include "testing/expect.hpp"
#include "testing/scratch_folder.hpp"
#include "testing/terrain_level.hpp"

namespace amble::testing {
namespace {
/// Counts all that it hears.
struct PressurePlate : Component, CollisionListener {
    int occupants = 0;
    int bodies = 0;
    int enters = 0;
    int stays = 0;

    void on_collision_enter(const CollisionEvent& /*event*/) override {
        ++occupants;
        ++enters;
    }
    void on_collision_leave(const CollisionEvent& /*event*/) override { --occupants; }
    void on_collision_stay(const CollisionEvent& /*event*/) override { ++stays; }
    void on_object_enter(const CollisionEvent& /*event*/) override { ++bodies; }
    void on_object_leave(const CollisionEvent& /*event*/) override { --bodies; }
    [[nodiscard]] bool wants_stay() const override { return true; }
    void exchange(Archive& archive) override {
        archive.checked("occupants", occupants);
        archive.checked("bodies", bodies);
        archive.checked("enters", enters);
        archive.checked("stays", stays);
    }
};

/// Adds up the game's inputs. Since it cannot be copied, a snapshot has to use exchange().
struct Logbook : Component {
    std::string note = "blank";
    double best = std::numeric_limits<double>::infinity();
    int dashes = 0;
    int aiming = 0;
    double throttle = 0;
    std::uint64_t clock = 0;
    std::unique_ptr<int> uncopyable;

    void tick() override {
        dashes += world().action("dash") ? 1 : 0;
        aiming += world().action("aim") ? 1 : 0;
        throttle += world().axis("throttle");
        clock = world().ticks();
    }
    void exchange(Archive& archive) override {
        archive.checked("note", note);
        archive.field("best", best);
        archive.checked("dashes", dashes);
        archive.checked("aiming", aiming);
        archive.checked("throttle", throttle);
        archive.checked("clock", clock);
    }
};

// The player starts on the plate. The pool is 5 m deep, over the same floor.
void build_plate_room(Sandbox& sandbox) {
    World& world = sandbox.world();
    if (!sandbox.level()) world.create("floor").add<Collider>(Plane{});
    GameObject& plate = world.create("the \"plate\"");
    plate.add<Collider>({.shape = Box{{2, 0.2f, 2}}, .trigger = true});
    plate.add<PressurePlate>();
    plate.add<Zone>();
    GameObject& pool = world.create("pool", {.position = {20, 2.6, 0}});
    pool.add<Collider>({.shape = Box{{3, 2.4f, 3}}, .trigger = true});
    pool.add<Water>();
    world.create("log " + sandbox.options().scene).add<Logbook>();
}

class GameState : public ::testing::Test {
protected:
    template <class T>
    static T& the(const Sandbox& in) {
        T* found = nullptr;
        in.world().each<T>([&](T& component) { found = &component; });
        return *found;
    }
    PressurePlate& plate() { return the<PressurePlate>(*sandbox); }
    Logbook& log() { return the<Logbook>(*sandbox); }

    void run(int ticks, const Command& command = {}) {
        for (int i = 0; i < ticks; ++i) {
            sandbox->step(command);
            if (recorder) recorder->record(command);
        }
    }

    void save_and_load() {
        save_game(folder / "saves/1.save", *sandbox);
        sandbox = load_game(folder / "saves/1.save", options);
    }

    std::string replay() {
        recorder.reset();
        return describe(check_walk(folder / "t.walk", nullptr, {.sandbox = options, .tolerance = 0}));
    }

    ScratchFolder folder;
    SandboxOptions options{.spawn = DVec3(0),
                           .set_up = build_plate_room,
                           .inputs = {.actions = {{"dash"}, {.name = "aim", .held = true}}, .axes = {{"throttle"}}}};
    std::unique_ptr<Sandbox> sandbox = std::make_unique<Sandbox>(nullptr, options);
    std::optional<Recorder> recorder;
};

TEST_F(GameState, TypedActionsArePressedOnceOrHeldAndAnAxisLastsUntilItIsChanged) {
    const Walk walk =
        parse_walk("hold 1 forward DASH aim\naxis throttle -0.5\nhold 0.5\ngoto 0 0 -3.5 0\nhold 0.5 dash\n"
                   "axis throttle 0\nhold 1",
                   "t.walk", options.inputs);
    Playback playback(walk, nullptr, options);
    playback.seek(playback.length());
    EXPECT_EQ(the<Logbook>(playback.sandbox()).dashes, 2);
    EXPECT_EQ(the<Logbook>(playback.sandbox()).aiming, 60);
    EXPECT_EQ(the<Logbook>(playback.sandbox()).throttle, -0.5 * 60);
}

TEST_F(GameState, MistypedInputsAreRefusedWithTheirLine) {
    const auto error_in = [&](const char* text) {
        return error_of([&] { return parse_walk(text, "t.walk", options.inputs); });
    };
    EXPECT_TRUE(contains(error_in("\nhold 1 dahs"), "t.walk:2: unknown key 'dahs'; did you mean 'dash'?"));
    EXPECT_TRUE(contains(error_in("axis throtle 1"), "t.walk:1: unknown axis 'throtle'; did you mean 'throttle'?"));
    EXPECT_TRUE(contains(error_in("axis throttle 1.5"), "from -1 to 1"));
    EXPECT_TRUE(contains(error_in("start-tick -1"), "not a count"));
    EXPECT_TRUE(contains(error_in(R"(start log text note "a\q")"), "backslash"));
    EXPECT_TRUE(contains(error_of([] { return parse_walk("axis throttle 1", "t.walk"); }), "this program has none"));
    EXPECT_TRUE(contains(error_of([&] { return sandbox->world().action("throttle"); }), "unknown action"));
    for (const char* name : {"jump", "Dash", "two words", "", "throttle"}) {
        const NamedInputs inputs{.actions = {{name}}, .axes = {{"throttle"}}};
        EXPECT_TRUE(contains(error_of([&] { inputs.validate(); }), std::string("'") + name + "'"));
    }
    EXPECT_TRUE(contains(error_of([] { NamedInputs{.axes = std::vector<NamedAxis>(9)}.validate(); }), "at most"));
}

TEST_F(GameState, ActionsAndAxesAreRecordedExactly) {
    recorder.emplace(folder / "t.walk", sandbox);
    Random random(3);
    Command command;
    for (int tick = 0; tick < 600; ++tick) {
        options.inputs.set_action(command.named, "dash", random.chance(0.2));
        if (random.chance(0.1)) options.inputs.set_action(command.named, "aim", random.chance(0.5));
        if (random.chance(0.1)) options.inputs.set_axis(command.named, "throttle", float(random.between(-2, 2)));
        run(1, command);
    }
    EXPECT_GT(log().dashes, 60);
    EXPECT_EQ(replay(), "");
}

TEST_F(GameState, StartingARecordingRepeatsNoEnterAndKeepsTheClock) {
    run(10);
    ASSERT_EQ(plate().occupants, 1);
    recorder.emplace(folder / "t.walk", sandbox);
    EXPECT_EQ(sandbox->world().ticks(), 10);
    EXPECT_EQ(the<Zone>(*sandbox).visitors().size(), 1);
    run(1);
    EXPECT_TRUE(sandbox->world().events().empty());
    EXPECT_EQ(plate().occupants, 1);
    EXPECT_EQ(plate().bodies, 1);
    EXPECT_EQ(plate().stays, 10) << "every tick but the first";
    EXPECT_EQ(log().clock, 11);
    run(90, {.keys = {Key::forward}});
    EXPECT_EQ(plate().enters, 1);
    EXPECT_EQ(plate().occupants, 0);
    EXPECT_EQ(plate().bodies, 0);
    EXPECT_TRUE(the<Zone>(*sandbox).visitors().empty());
    EXPECT_EQ(replay(), "");

    EXPECT_TRUE(check_walk(folder / "t.walk", nullptr, {.sandbox = options, .update = true}).passed());
    EXPECT_TRUE(contains(folder.read("t.walk"), "start-tick 10\nstart-touch"));
    EXPECT_EQ(replay(), "");
}

TEST_F(GameState, AStartWithoutTheClockAndTouchesPlaysAsItAlwaysHas) {
    Playback playback(parse_walk("start \"the \"\"plate\"\"\" occupants=1 enters=1\nhold 0.1\n", "t.walk"), nullptr,
                      options);
    playback.step();
    EXPECT_EQ(the<PressurePlate>(playback.sandbox()).occupants, 2);
    EXPECT_EQ(playback.sandbox().world().ticks(), 1);
}

// Saving at every tick includes the ticks just before the enter and just before the leave.
TEST_F(GameState, LoadingAtEveryTickGivesTheEventsOfUnbrokenPlay) {
    Sandbox unbroken(nullptr, options);
    for (int tick = 0; tick < 150; ++tick) {
        const Command command{.keys = {tick < 50 ? Key::forward : Key::back}};
        const int before = the<PressurePlate>(unbroken).occupants;
        unbroken.step(command);
        save_and_load();
        run(1, command);
        // A fresh simulation takes a move out of a trigger for a pass through it, so that leave may come a tick late.
        ASSERT_GE(plate().occupants, the<PressurePlate>(unbroken).occupants) << tick;
        ASSERT_LE(plate().occupants, std::max(before, the<PressurePlate>(unbroken).occupants)) << tick;
        ASSERT_EQ(plate().bodies, plate().occupants);
        ASSERT_EQ(plate().enters, the<PressurePlate>(unbroken).enters) << tick;
        ASSERT_EQ(std::ssize(the<Zone>(*sandbox).visitors()), plate().occupants);
    }
    EXPECT_EQ(plate().enters, 2);
    EXPECT_EQ(log().clock, 150);
    EXPECT_EQ(sandbox->player().mover().feet(), unbroken.player().mover().feet());
}

TEST_F(GameState, ObjectsMadeInPlayKeepTheirTouchesThoughTheyAreNumberedAnew) {
    sandbox->world().spawn("ball").destroy();
    sandbox->world().spawn("box", {.position = {1.2, 0.4, 0}});
    run(60);
    ASSERT_EQ(plate().enters, 2);
    for (int round = 0; round < 2; ++round) {
        save_and_load();
        run(5);
        EXPECT_EQ(plate().enters, 2);
        EXPECT_EQ(plate().occupants, 2);
    }
    sandbox->world().find("box")->destroy();
    run(1);
    EXPECT_EQ(plate().occupants, 1);
}

TEST_F(GameState, ASwimmerGoesOnSwimmingAfterALoadAndStopsOnLeaving) {
    sandbox->player().teleport({20, 2, 0});
    run(30);
    ASSERT_TRUE(sandbox->player().swimming());
    save_and_load();
    run(1);
    EXPECT_TRUE(sandbox->player().swimming());
    sandbox->player().teleport({10, 0, 0});
    run(2);
    EXPECT_FALSE(sandbox->player().swimming());
}

TEST_F(GameState, AnyStringComesBackAndUtf8StaysReadable) {
    std::string every_byte;
    for (int byte = 0; byte < 256; ++byte) every_byte += static_cast<char>(byte);
    const std::string readable = "Zo\u00EB \u6771\u4EAC #1 a=b \u2212 50%\u00A0";
    for (const std::string& note : {every_byte, std::string(), std::string(" \"a\" \"#\\n\r\n\\"), readable}) {
        log().note = note;
        const auto snapshot = sandbox->world().snapshot();
        log().note = "overwritten";
        sandbox->world().restore(*snapshot);
        ASSERT_EQ(log().note, note);
        save_and_load();
        EXPECT_EQ(log().note, note);
    }
    EXPECT_TRUE(contains(folder.read("saves/1.save"), "text note \"" + readable + '"'));
    EXPECT_EQ(log().best, std::numeric_limits<double>::infinity());
}

TEST_F(GameState, AReplayNamesACheckedStringThatDiffers) {
    log().note = "before";
    recorder.emplace(folder / "t.walk", sandbox);
    run(30);
    log().note = "outside any Command";
    run(30);
    EXPECT_TRUE(contains(replay(), "has note 'before'; in the recording it had 'outside any Command'"));
}

TEST_F(GameState, TheSceneTheHomeTheLookAndGravityAreKept) {
    SandboxOptions cellar = options;
    cellar.scene = "the cellar";
    sandbox = std::make_unique<Sandbox>(nullptr, cellar);
    run(3, {.yaw = 30, .pitch = -10, .change = {{Setting::speed, 6}}});
    sandbox->player().set_home({5, 0, 5}, 90);
    sandbox->world().set_gravity(2);
    save_and_load();
    EXPECT_NE(sandbox->world().find("log the cellar"), nullptr);
    EXPECT_EQ(sandbox->player().home(), (DVec3{5, 0, 5}));
    EXPECT_EQ(sandbox->player().home_yaw(), 90);
    EXPECT_EQ(sandbox->player().command().yaw, 30);
    EXPECT_EQ(sandbox->player().command().pitch, -10);
    EXPECT_EQ(sandbox->player().settings().mover.speed, 6);
    EXPECT_EQ(sandbox->world().options().gravity, 2);

    recorder.emplace(folder / "t.walk", sandbox);
    run(2, {.keys = {Key::respawn}});
    EXPECT_EQ(sandbox->player().mover().feet().x, 5);
    EXPECT_EQ(replay(), "");
}

TEST_F(GameState, ASavedGameFindsItsLevel) {
    const auto level = level_of(Terrain().floor(), folder.write("levels/hall.obj", ""));
    sandbox = std::make_unique<Sandbox>(level, options);
    run(30, {.keys = {Key::forward}});
    save_game(folder / "saves/1.save", *sandbox);
    const auto loader = [&](const std::filesystem::path& path, const LevelOptions& /*options*/) {
        return equivalent(path, level->path()) ? level : nullptr;
    };
    const auto loaded = load_game(folder / "saves/1.save", options, loader);
    EXPECT_EQ(loaded->level(), level);
    EXPECT_EQ(loaded->player().mover().feet(), sandbox->player().mover().feet());
    EXPECT_TRUE(contains(error_of([&] { return load_game(folder / "saves/1.save", options); }), "no loader"));
}

TEST_F(GameState, ADamagedFileIsRefusedAndABadStateReplacesNoGoodFile) {
    run(5);
    save_game(folder / "good.save", *sandbox);
    const std::string good = folder.read("good.save");
    const auto error_for = [&](const std::string& text) {
        return error_of([&] { return load_game(folder.write("bad.save", text), options); });
    };
    for (std::size_t size = 0; size + 1 < good.size(); size += 7)
        ASSERT_TRUE(contains(error_for(good.substr(0, size)), "bad.save")) << size;
    EXPECT_TRUE(contains(error_for(good + "hold 1\n"), "not a saved game"));
    EXPECT_TRUE(contains(error_for(good + "start ghost@9 recipe ghost\n"), "no recipe named 'ghost'"));
    EXPECT_TRUE(contains(error_for(good + "start player feet=inf,0,0\n"), "bad.save"));
    EXPECT_TRUE(contains(error_for(good + "start player velocity=inf,0,0\n"), "bad.save"));

    log().best = std::numeric_limits<double>::quiet_NaN();
    EXPECT_TRUE(contains(error_of([&] { save_game(folder / "good.save", *sandbox); }), "field 'best'"));
    EXPECT_EQ(folder.read("good.save"), good);
}

TEST_F(GameState, AListenerWithNoStateHearsItsEntersAgainAndChangesNothingSaved) {
    struct Doormat : Component, CollisionListener {
        void on_collision_enter(const CollisionEvent& /*event*/) override {
            ++occupants;
            ++world().find("log ")->get<Logbook>()->dashes;
        }
        void on_collision_leave(const CollisionEvent& /*event*/) override { --occupants; }
        int occupants = 0;
    };
    options.set_up = [](Sandbox& made) {
        build_plate_room(made);
        the<PressurePlate>(made).object().add<Doormat>();
    };
    sandbox = std::make_unique<Sandbox>(nullptr, options);
    run(10);
    save_and_load();
    run(1);
    EXPECT_EQ(the<Doormat>(*sandbox).occupants, 1);
    EXPECT_EQ(log().dashes, 1);
    run(90, {.keys = {Key::forward}});
    EXPECT_EQ(the<Doormat>(*sandbox).occupants, 0);
}
} // namespace
} // namespace amble::testing
