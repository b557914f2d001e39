#include <array>
#include <atomic>
#include <limits>

#include "amble/app/game_host.hpp"
#include "amble/app/overlay/hud_font.hpp"
#include "amble/import/import.hpp"
#include "amble/world/archive.hpp"
#include "app/levels.hpp"
#include "testing/expect.hpp"
#include "testing/process.hpp"

namespace amble::testing {
namespace {
const NamedInputs own_inputs{.actions = {{"dash", "q pad-rb"}, {"aim", "mouse-right", "Aim", true}},
                             .axes = {{"zoom", "z wheel-down pad-lt", "x pad-rs-up"}}};

class OwnInputs : public ::testing::Test {
protected:
    void set(std::string_view control, bool down) { devices.set(control_named(control), down); }

    /// Reads a frame, and returns the next tick's Command.
    Command tick() {
        commands.read(devices, preferences, tick_seconds);
        devices.start_frame();
        return commands.next();
    }

    Devices devices;
    Preferences preferences{.bindings = Bindings(own_inputs, false)};
    CommandBuilder commands{own_inputs};
};

TEST_F(OwnInputs, APressLastsOneTickAndAHeldActionLastsWhileItIsDown) {
    set("q", true);
    set("mouse-right", true);
    for (const bool is_first : {true, false}) {
        const Command command = tick();
        EXPECT_EQ(own_inputs.action(command.named, "dash"), is_first);
        EXPECT_TRUE(own_inputs.action(command.named, "aim"));
        EXPECT_EQ(command.keys, Keys{}) << "those would throw and fire in the sandbox";
    }
    set("mouse-right", false);
    EXPECT_EQ(tick(), Command{});
    commands.press("dash");
    EXPECT_TRUE(own_inputs.action(tick().named, "dash"));
    EXPECT_TRUE(contains(error_of([&] { commands.press("dsh"); }), "did you mean 'dash'?"));
}

TEST_F(OwnInputs, AnAxisFollowsKeysTheWheelAndAnalogueControls) {
    const auto zoom = [&] { return own_inputs.axis(tick().named, "zoom"); };
    set("x", true);
    EXPECT_EQ(zoom(), 1);
    set("z", true);
    EXPECT_EQ(zoom(), 0);
    devices = {};
    devices.turn_wheel(-1);
    EXPECT_EQ(zoom(), -1);
    EXPECT_EQ(zoom(), 0);
    devices.set_gamepad({}, std::array{0.0f, 0.0f, 0.0f, 0.0f, 0.5f, -1.0f}); // The left trigger is three quarters in.
    EXPECT_EQ(zoom(), -0.75f);
    devices.set_gamepad({}, std::array{0.0f, 0.0f, 0.0f, -1.0f, 0.5f, -1.0f});
    EXPECT_EQ(zoom(), 0.25f);
}

TEST_F(OwnInputs, AreReboundKeptInPreferencesAndRestored) {
    const ScratchFolder folder;
    const Bindings defaults = preferences.bindings;
    preferences.bindings.named("dash").rebind(control_named("k"));
    preferences.bindings.named("zoom+").rebind(control_named("l"));
    EXPECT_EQ(name_of(preferences.bindings.named("dash").controls.front()), "k") << "hints name the first";
    write_preferences(folder / "p.json", preferences);
    preferences = read_preferences(folder / "p.json", defaults);
    set("k", true);
    set("l", true);
    const Command command = tick();
    EXPECT_TRUE(own_inputs.action(command.named, "dash"));
    EXPECT_EQ(own_inputs.axis(command.named, "zoom"), 1);
    preferences.bindings.restore_defaults();
    EXPECT_EQ(preferences.bindings, defaults);
}

TEST_F(OwnInputs, SandboxKeysThatAreOffStayOffWhateverThePreferencesSay) {
    const ScratchFolder folder;
    const Bindings defaults(own_inputs, false, std::vector<std::string>{"grab"});
    preferences = read_preferences(folder.write("p.json", R"({"bindings": {"fly": "f"}})"), defaults);
    for (const char* control : {"f", "r", "1", "e", "w"}) set(control, true);
    EXPECT_EQ(tick().keys, (Keys{Key::forward, Key::grab, Key::use}));
}

TEST_F(OwnInputs, ThatCannotBeBoundAreRefused) {
    const auto error_for = [](const NamedAction& action, bool sandbox_keys) {
        return error_of([&] { return Bindings({.actions = {action}}, sandbox_keys); });
    };
    EXPECT_TRUE(contains(error_for({"dash", "spce"}, true), "the controls of 'dash': unknown key or button 'spce'"));
    EXPECT_TRUE(contains(error_for({"reload", "r"}, true), "already the name"));
    EXPECT_EQ(error_for({"reload", "r"}, false), "nothing was thrown");
    EXPECT_TRUE(contains(error_of([] { return Bindings({}, false, std::vector<std::string>{"grb"}); }), "'grab'?"));
}

TEST(GameFolder, StaysInsideTheSettingsWhateverTheTitle) {
    EXPECT_EQ(game_folder("../My Game"), game_folder("x").parent_path() / "---my-game");
}

TEST(Hud, GivesAChoiceOnceAndOnlyToTheMenuThatItWasMadeIn) {
    Hud hud;
    EXPECT_FALSE(hud.menu("Paused", {"Play", "Quit"}));
    hud.start_frame(1);
    EXPECT_FALSE(hud.shown_menu());
    EXPECT_EQ(hud.menu("Paused", {"Play", "Quit"}), 1U);
    EXPECT_FALSE(hud.menu("Paused", {"Play", "Quit"}));
    hud.start_frame(1);
    EXPECT_FALSE(hud.menu("Really?", {"No", "Yes"}));
}

TEST(Hud, RefusesWhatCannotBeDrawn) {
    Hud hud;
    const auto error_for = [&](const Image& image) {
        return error_of([&] { hud.image({}, std::make_shared<const Image>(image), {1, 1}); });
    };
    EXPECT_TRUE(contains(error_for({"heart", 2, 2, {0, 0, 0, 0}}), "'heart' must have four bytes"));
    EXPECT_TRUE(contains(error_for({"heart", 0, 0}), "from 1 to 8192"));
    EXPECT_TRUE(contains(error_of([&] { hud.image({}, nullptr, {1, 1}); }), "null"));
    const double nan = std::numeric_limits<double>::quiet_NaN();
    EXPECT_TRUE(contains(error_of([&] { hud.line(DVec3(0), DVec3(nan)); }), "not finite"));
    hud.bar({}, {1, 1}, nan);
    EXPECT_EQ(std::get<Hud::BarItem>(hud.items().at(0)).fraction, 0);
}

TEST(HudFont, RefusesAFileThatIsNoFontOrIsCutShort) {
    using namespace std::string_literals;
    const ScratchFolder folder;
    const std::string header = "OTTO\0\1\0\0\0\0\0\0"s; // Of a font with one table.
    ImGui::CreateContext();
    for (const std::string& bytes : {""s, "not a font at all"s, header, header + "cmap\0\0\0\0\0\0\0\x1C\0\0\1\0"s}) {
        HudFont font;
        EXPECT_TRUE(contains(error_of([&] { font.load(folder.write("a.otf", bytes)); }), "a.otf: is not a whole"));
    }
    ImGui::DestroyContext();
}

struct Satchel : Component {
    std::string contents;
    void exchange(Archive& archive) override { archive.field("contents", contents); }
};

Satchel& satchel_of(const Sandbox& sandbox) {
    return *sandbox.player().object().get<Satchel>();
}

class HostedGame : public ::testing::Test {
protected:
    void start(const std::filesystem::path& saved_game = {}) {
        AppOptions options{
            .level = hall, .on_frame = [this](AppFrame& frame) { script(frame); }, .saved_game = saved_game};
        options.load_level = [this](const std::filesystem::path& path, const LevelOptions& wanted) {
            ++loads;
            return Level::load(path, wanted, import_model);
        };
        options.sandbox.set_up = [](Sandbox& sandbox) { sandbox.player().object().add<Satchel>(); };
        levels.emplace(options, ui.notices, [](const auto&... /*primitive*/) {});
        host.emplace(options, ui, *levels);
        ASSERT_TRUE(opens());
    }

    bool opens() {
        return eventually([&] { return frame() == LevelSwitch::Update::opened; });
    }

    LevelSwitch::Update frame() {
        const LevelSwitch::Update change = levels->update(0);
        host->run_frame({}, 0);
        return change;
    }

    void once(const std::function<void(AppFrame&)>& action) {
        const auto usual = std::exchange(script, action);
        host->run_frame({}, 0);
        script = usual;
    }

    ScratchFolder folder;
    std::filesystem::path hall = folder.write("hall.obj", floor_obj());
    std::filesystem::path cellar = folder.write("cellar.obj", floor_obj(-5));
    std::function<void(AppFrame&)> script = [](AppFrame& /*frame*/) {};
    std::atomic<int> loads = 0;
    UiState ui;
    std::optional<LevelSwitch> levels;
    std::optional<GameHost> host;
};

TEST_F(HostedGame, ChangesLevelWithWhatThePlayerCarriesAndLoadsThatInALaterRun) {
    ASSERT_NO_FATAL_FAILURE(start());
    satchel_of(host->sandbox()).contents = "a key";
    const auto carry = [](const Sandbox& from, Sandbox& to) { satchel_of(to).contents = satchel_of(from).contents; };
    once([&](AppFrame& game) { game.change_level({.level = cellar, .spawn = DVec3{7, -5, 0}, .carry = carry}); });
    EXPECT_TRUE(host->paused());
    ASSERT_TRUE(opens());
    EXPECT_FALSE(host->paused());
    levels->session()->tick({});
    once([&](AppFrame& game) { EXPECT_TRUE(game.save(folder / "1.save")); });

    satchel_of(host->sandbox()).contents = "nothing";
    once([&](AppFrame& game) { game.load(folder / "1.save"); });
    ASSERT_TRUE(opens());
    EXPECT_EQ(satchel_of(host->sandbox()).contents, "a key");
    EXPECT_EQ(loads, 2) << "the open level is not read again";

    ASSERT_NO_FATAL_FAILURE(start(folder / "1.save"));
    EXPECT_EQ(host->sandbox().level()->path().filename(), "cellar.obj");
    EXPECT_EQ(satchel_of(host->sandbox()).contents, "a key");
    EXPECT_EQ(host->sandbox().player().mover().feet().x, 7);
    EXPECT_EQ(host->sandbox().world().ticks(), 1);
}

TEST_F(HostedGame, GoesOnAfterAFailureAndDoesNotRetryEveryFrame) {
    ASSERT_NO_FATAL_FAILURE(start());
    script = [&](AppFrame& game) { game.change_level({.level = folder / "absent.obj"}); };
    ASSERT_TRUE(eventually([&] {
        frame();
        return !levels->error().empty();
    }));
    frame();
    frame();
    EXPECT_FALSE(host->paused());
    EXPECT_TRUE(contains(levels->error(), "absent.obj"));
    EXPECT_EQ(loads, 2);
    once([&](AppFrame& game) { EXPECT_FALSE(game.save(hall / "not-a-folder.save")); });
    EXPECT_TRUE(contains(ui.notices.shown().back().text, "not-a-folder.save"));
}

TEST_F(HostedGame, IsPausedOnlyWhileItAsksToBe) {
    ASSERT_NO_FATAL_FAILURE(start());
    once([](AppFrame& game) { game.pause(); });
    EXPECT_TRUE(host->paused());
    frame();
    EXPECT_FALSE(host->paused());
}
} // namespace
} // namespace amble::testing
