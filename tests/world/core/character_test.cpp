#include <thread>

#include "amble/world/sandbox.hpp"
#include "testing/expect.hpp"
#include "testing/terrain_level.hpp"

namespace amble::testing {
namespace {
void run_for(Sandbox& sandbox, int ticks, Command command) {
    for (int i = 0; i < ticks; ++i, command.keys = command.keys.held(), command.change.reset()) sandbox.step(command);
}

TEST(Settings, AreReadInAnyCaseAndWrittenBackExactly) {
    Settings settings{.mover = {.body = BodyShape::sphere, .radius = 0.1 + 0.2}, .eye_height = 1.5, .up = UpAxis::z};
    std::vector<SettingValue> read;
    for (std::size_t i = 0; i < setting_names().size(); ++i)
        read.push_back(parse_setting(setting_names()[i], setting_text(get_setting(settings, static_cast<Setting>(i)))));
    EXPECT_EQ(with_settings({}, read), settings);
    EXPECT_EQ(parse_setting("BODY", "Sphere"), (SettingValue{Setting::body, 1}));
}

TEST(Settings, SenselessOnesAreRefusedByName) {
    const auto error_for = [](const char* name, const char* value) {
        return error_of([&] { return parse_setting(name, value); });
    };
    EXPECT_EQ(error_for("step_height", "1"), "unknown setting 'step_height'; did you mean 'step-height'?");
    EXPECT_EQ(error_for("radius", "0,4"), "radius: '0,4' has a decimal comma; write 0.4");
    EXPECT_EQ(error_for("speed", "nan"), "speed: 'nan' is not a finite number");
    EXPECT_EQ(error_for("fov", "180"), "fov must be from 1 to 179, not 180");
    EXPECT_EQ(error_for("scale", "0"), "scale must be from 1e-06 to 1e+06, not 0");
    EXPECT_EQ(error_for("body", "cube"), "body must be capsule or sphere, not 'cube'");
}

TEST(Character, GoesWhereItsCommandsSayAndTakesItsObjectAlong) {
    Sandbox sandbox(level_of(Terrain().floor()), {.spawn = DVec3(0)});
    const Character& player = sandbox.player();
    const auto velocity_for = [&](const Command& command) {
        run_for(sandbox, 12, command);
        return player.mover().velocity();
    };
    EXPECT_LT(distance(velocity_for({.keys = {Key::forward}, .yaw = 90}), DVec3{-4, 0, 0}), 1e-9);
    EXPECT_LT(distance(velocity_for({.keys = {Key::back, Key::right}}), DVec3{1, 0, 1} * std::sqrt(8.0)), 1e-9);
    EXPECT_LT(distance(velocity_for({.stick_right = -0.5f}), DVec3{-2, 0, 0}), 1e-9);
    EXPECT_LT(distance(velocity_for({.keys = {Key::forward}, .change = {{Setting::speed, 6}}}), DVec3{0, 0, -6}), 1e-9);
    EXPECT_EQ(player.object().world_position(), player.mover().feet());
    ASSERT_NE(player.ground_object(), nullptr);
    EXPECT_EQ(player.ground_object()->name(), "ground");
}

TEST(Character, IsDrivenByAnInputOfOnesOwn) {
    struct Westward : Input {
        Command next() override { return {.keys = {Key::forward}, .yaw = 90}; }
    };
    Sandbox sandbox(level_of(Terrain().floor().wall({-3, 0, 9}, {-3, 0, -9})), {.spawn = DVec3(0)});
    GameObject& guard = sandbox.world().create("guard", {.position = {0, -0.1, 5}});
    guard.add<Character>({.mover = {.radius = 0.5}});
    guard.add<Westward>();
    run_for(sandbox, 60, {});
    EXPECT_LT(distance(guard.world_position(), DVec3{-2.5, 0, 5}), 0.002);
}

TEST(Character, RespawnsFiftyMetresBelowTheLevelUnlessFlying) {
    Sandbox sandbox(level_of(Terrain().floor(2, 7)), {.spawn = DVec3{1, 7, 0}});
    const Character& player = sandbox.player();
    double lowest = 7;
    while (player.respawns() == 0) {
        lowest = player.mover().feet().y;
        sandbox.step({.keys = {Key::forward}});
    }
    EXPECT_NEAR(lowest, 7 - 50 + 0.27, 0.27); // One tick of a fall at 31 m/s.
    EXPECT_LT(distance(player.mover().feet(), DVec3{1, 7, 0}), 0.001);
    EXPECT_EQ(player.mover().velocity(), DVec3(0));

    run_for(sandbox, 600, {.keys = {Key::fly, Key::crouch}});
    EXPECT_LT(player.mover().feet().y, -60);
    EXPECT_EQ(player.respawns(), 1);
}

TEST(Character, SeesFromJustUnderTheTopOfEitherBody) {
    Sandbox sandbox(level_of(Terrain().floor()), {.settings = {{Setting::radius, 0.8}}, .spawn = DVec3(0)});
    EXPECT_NEAR(sandbox.camera().view(1, 1).position.y, 1.7, 0.001);
    run_for(sandbox, 90, {.keys = {Key::swap_body}, .yaw = 30, .pitch = 100});
    const Viewpoint view = sandbox.camera().view(1, 1);
    EXPECT_NEAR(view.position.y, 1.5, 0.001);
    EXPECT_LT(distance(view.rotation * DVec3{0, 0, -1}, upward(1)), 1e-9);
}

DVec3 wander(Sandbox& sandbox, int ticks) {
    Random random(1);
    for (int done = 0; done < ticks;) {
        const Bout bout = next_bout(random, sandbox.player().mover().feet(), 3);
        Command command{.keys = {Key::forward}, .yaw = static_cast<float>(bout.yaw)};
        command.keys.set(Key::jump, bout.jump);
        command.keys.set(Key::crouch, bout.crouch);
        run_for(sandbox, bout.ticks, command);
        done += bout.ticks;
    }
    return sandbox.player().mover().feet();
}

std::shared_ptr<const Level> rubble_level() {
    Random random(2);
    const auto fine = [](double, double) { return 0.01; }; // Too many triangles to keep, so that they are streamed.
    return level_of(Terrain().floor(6).grid(60, 0.02, fine).rubble(random, 80, 5));
}

TEST(World, TwoOnTwoThreadsAndOneRestoredAllGiveTheSameBits) {
    const auto level = rubble_level();
    Sandbox first(level, {.spawn = upward(3)});
    Sandbox second(level, {.spawn = upward(3)});
    const auto start = first.world().snapshot();
    DVec3 on_thread{0};
    std::thread other([&] { on_thread = wander(second, 3000); });
    const DVec3 end = wander(first, 3000);
    other.join();
    EXPECT_EQ(on_thread, end);
    first.world().restore(*start);
    EXPECT_EQ(wander(first, 3000), end);
}

thread_local std::size_t allocations = 0;

TEST(World, ATickAllocatesNothing) {
    const std::size_t at_first = allocations;
    Sandbox sandbox(rubble_level(), {.spawn = upward(3)});
    ASSERT_GT(allocations, at_first) << "allocations are not being counted";
    wander(sandbox, 1000);
    const std::size_t before = allocations;
    wander(sandbox, 10000);
    EXPECT_EQ(allocations, before);
}
} // namespace
} // namespace amble::testing

// Every `new` in this test program comes through these, unless ThreadSanitizer brings its own.
[[gnu::noinline]] void* operator new(std::size_t size) {
    ++amble::testing::allocations;
    if (void* memory = std::malloc(std::max<std::size_t>(size, 1))) return memory;
    throw std::bad_alloc();
}
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++amble::testing::allocations;
    return std::malloc(std::max<std::size_t>(size, 1));
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
