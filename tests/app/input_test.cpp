#include <array>

#include "amble/app/input/command_builder.hpp"
#include "amble/app/tick_clock.hpp"
#include "testing/expect.hpp"
#include "testing/scratch_folder.hpp"

namespace amble::testing {
namespace {
/// A Pilot on devices whose state is injected.
struct Cockpit {
    void set(std::string_view control, bool down) { devices.set(control_named(control), down); }

    void frame(double seconds = tick_seconds) {
        commands.read(devices, preferences, seconds);
        devices.start_frame();
    }

    /// Axes are the left stick, the right stick and the two triggers, as GLFW gives them.
    void gamepad(const std::array<float, 6>& axes, int button = -1) {
        std::array<unsigned char, 15> buttons{};
        if (button >= 0) buttons.at(button) = 1;
        devices.set_gamepad(buttons, axes);
    }

    Devices devices;
    Preferences preferences;
    CommandBuilder commands;
};

TEST(CommandBuilder, HoldsKeysButPressesOnlyOnce) {
    Cockpit cockpit;
    cockpit.set("w", true);
    cockpit.set("space", true);
    cockpit.frame();
    EXPECT_EQ(cockpit.commands.next().keys, (Keys{Key::forward, Key::jump, Key::rise}));
    EXPECT_EQ(cockpit.commands.next().keys, (Keys{Key::forward, Key::rise}));
    cockpit.set("space", true); // The keyboard repeats it.
    cockpit.set("w", false);
    cockpit.frame();
    EXPECT_EQ(cockpit.commands.next().keys, Keys{Key::rise});
}

TEST(CommandBuilder, KeepsATapThatFallsBetweenTicks) {
    Cockpit cockpit;
    for (const bool down : {true, false}) {
        cockpit.set("d", down);
        cockpit.set("mouse-left", down);
    }
    cockpit.frame();
    cockpit.frame();
    EXPECT_EQ(cockpit.commands.next().keys, (Keys{Key::right, Key::shoot}));
    EXPECT_EQ(cockpit.commands.next().keys, Keys{});
}

TEST(CommandBuilder, TurnsWithTheMouseByItsSensitivity) {
    Cockpit cockpit;
    cockpit.devices.mouse_motion = {300, -100};
    cockpit.frame();
    EXPECT_DOUBLE_EQ(cockpit.commands.yaw(), -30) << "to the right";
    EXPECT_DOUBLE_EQ(cockpit.commands.pitch(), 10) << "upwards";

    cockpit.preferences.mouse_sensitivity = 2;
    cockpit.preferences.invert = true;
    cockpit.devices.mouse_motion = {1000.0017, -1000};
    cockpit.frame();
    const Command command = cockpit.commands.next();
    EXPECT_EQ(command.yaw, 130.0f) << "wrapped, and rounded to a thousandth";
    EXPECT_EQ(command.pitch, -90.0f);
}

TEST(CommandBuilder, SendsTheLastValueOfEachSettingOneATick) {
    CommandBuilder commands;
    commands.change({Setting::speed, 5});
    commands.change({Setting::gravity, 3});
    commands.change({Setting::speed, 6});
    EXPECT_EQ(commands.next().change, (SettingValue{Setting::gravity, 3}));
    EXPECT_EQ(commands.next().change, (SettingValue{Setting::speed, 6}));
    EXPECT_EQ(commands.next().change, std::nullopt);
}

TEST(Gamepad, SticksHaveADeadZoneAndReachOne) {
    Cockpit cockpit;
    cockpit.gamepad({0.1f, -0.1f, 0.1f, 0.1f, -1, -1});
    cockpit.frame(1);
    EXPECT_EQ(cockpit.commands.next(), Command{});

    cockpit.gamepad({0, -0.59f, 0, 0, -1, -1});
    cockpit.frame();
    EXPECT_NEAR(cockpit.commands.next().stick_forward, 0.5, 1e-3);

    cockpit.gamepad({1, 1, 0, 0, -1, -1}); // A square gate reaches past the circle.
    cockpit.frame();
    const Command command = cockpit.commands.next();
    EXPECT_NEAR(command.stick_right, std::sqrt(0.5), 1e-3);
    EXPECT_NEAR(command.stick_forward, -std::sqrt(0.5), 1e-3);
}

TEST(Gamepad, TurnsAsFarAtAnyFrameRate) {
    for (const int frames : {5, 72}) {
        Cockpit cockpit;
        cockpit.gamepad({0, 0, -1, 0, -1, -1});
        for (int i = 0; i < frames; ++i) cockpit.frame(0.5 / frames);
        EXPECT_NEAR(cockpit.commands.yaw(), 90, 1e-9);
    }
}

TEST(Gamepad, ButtonsAndTriggersPressAndUnpluggingLetsGo) {
    Cockpit cockpit;
    cockpit.gamepad({0, -1, 0, 0, -1, 1}, 1);
    cockpit.frame();
    EXPECT_EQ(cockpit.commands.next().keys, (Keys{Key::crouch, Key::shoot}));
    cockpit.devices.set_gamepad({}, {});
    cockpit.frame();
    EXPECT_EQ(cockpit.commands.next(), Command{});
}

TEST(Bindings, EveryKeyAndActionHasAControl) {
    const Bindings bindings;
    for (std::size_t key = 0; key < key_names().size(); ++key) {
        EXPECT_FALSE(bindings.of(static_cast<Key>(key)).controls.empty()) << key_names()[key];
    }
    for (int action = 0; action <= static_cast<int>(Action::quit); ++action) {
        EXPECT_FALSE(bindings.of(static_cast<Action>(action)).controls.empty()) << action;
    }
}

TEST(Bindings, RebindingAKeyKeepsTheGamepadsButton) {
    Cockpit cockpit;
    Binding& jump = cockpit.preferences.bindings.named("jump");
    jump.rebind(control_named("Wheel-Down"));
    EXPECT_EQ(jump.control_names(false), "wheel-down");
    EXPECT_EQ(jump.control_names(true), "pad-a");
    cockpit.devices.turn_wheel(-1);
    cockpit.frame();
    EXPECT_EQ(cockpit.commands.next().keys, Keys{Key::jump});
}

TEST(Preferences, ComeBackAsTheyWereWritten) {
    const ScratchFolder folder;
    const std::filesystem::path path = folder / "new/amble/preferences.json";
    EXPECT_EQ(read_preferences(path), Preferences{});
    Preferences changed{
        .mouse_sensitivity = 0.37, .invert = true, .fov = 95, .quality = Quality::medium, .resolution = 0.5};
    changed.bindings.named("forward").rebind(control_named("i"));
    changed.bindings.named("quit").controls.clear();
    for (const Preferences& preferences : {changed, Preferences{}}) {
        write_preferences(path, preferences);
        EXPECT_EQ(read_preferences(path), preferences);
    }
}

TEST(Preferences, ReadAsPeopleTypeThem) {
    const ScratchFolder folder;
    const Preferences read = read_preferences(folder.write(
        "p.json", "\xEF\xBB\xBF{\r\n\t// mine\r\n\"FOV\": 90, \"bindings\": {\"Jump\": \"MOUSE-RIGHT\"}}\r\n"));
    EXPECT_EQ(read.fov, 90);
    EXPECT_EQ(read.bindings.of(Key::jump).controls, std::vector{control_named("mouse-right")});
    EXPECT_EQ(read_preferences(folder.write("empty.json", "\n")), Preferences{});
}

TEST(Preferences, MistakesAreToldWithTheirLine) {
    const ScratchFolder folder;
    const auto error_in = [&](std::string_view text) {
        return error_of([&] { return read_preferences(folder.write("p.json", text)); });
    };
    EXPECT_TRUE(
        contains(error_in("{\n\"invrt\": true}"), "p.json:2: unknown preference 'invrt'; did you mean 'invert'?"));
    EXPECT_TRUE(contains(error_in("{\"fov\": 900}"), "p.json:1: 'fov' must be from 20 to 140"));
    EXPECT_TRUE(contains(error_in("{\"bindings\": {\n\n\"jump\": [\"spce\"]}}"),
                         "p.json:3: unknown key or button 'spce'; did you mean 'space'?"));
    EXPECT_TRUE(contains(error_in("{\"bindings\": {\"jmp\": []}}"), "did you mean 'jump'?"));
    EXPECT_TRUE(contains(error_in("{\"invert\": "), "p.json:1:"));
    const std::string mebibyte = "{}" + std::string((1 << 20) - 2, ' ');
    EXPECT_EQ(error_in(mebibyte), error_in("{}"));
    EXPECT_TRUE(contains(error_in(mebibyte + ' '), "limit"));
}

TEST(TickClock, DealsSixtyTicksASecondAtAnyFrameRate) {
    for (const int rate : {7, 60, 144}) {
        TickClock clock;
        int ticks = 0;
        for (int frame = 0; frame < 10 * rate; ++frame) ticks += clock.advance(1.0 / rate);
        EXPECT_NEAR(ticks + clock.blend(), 600, 1e-6) << rate;
    }
}

TEST(TickClock, PausesStepsAndDoesNotRaceAfterAStall) {
    TickClock clock;
    EXPECT_EQ(clock.advance(3600), 60);
    clock.set_speed(0.25);
    EXPECT_EQ(clock.advance(1), 15);
    clock.single_step();
    EXPECT_EQ(clock.advance(1), 1);
    EXPECT_EQ(clock.advance(1), 0);
    EXPECT_EQ(clock.blend(), 1);
}
} // namespace
} // namespace amble::testing
