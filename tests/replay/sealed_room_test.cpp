#include <gtest/gtest.h>

#include "amble/replay/run/crossing.hpp"
#include "amble/replay/run/penetration.hpp"
#include "replay/sealed_room.hpp"
#include "testing/soak.hpp"

namespace amble::testing {
namespace {
constexpr int ticks_in_a_room = 2000;

// Presses every key, turns, and changes the body, at random.
class RandomPlayer {
public:
    explicit RandomPlayer(Random& random) : random_(random) {}

    Command next(bool flying) {
        command_.keys = command_.keys.held();
        command_.change.reset();
        if (--bout_ < 0) begin_bout();
        for (const auto& [key, chance] : presses)
            if (random_.chance(chance)) command_.keys.set(key);
        if (flying && random_.chance(0.3)) command_.keys.set(Key::fly);
        if (random_.chance(0.002)) command_.change = SettingValue{Setting::radius, random_.between(0.1, 0.6)};
        if (random_.chance(0.002)) command_.change = SettingValue{Setting::height, random_.between(0.5, 2.4)};
        if (random_.chance(0.001)) command_.change = SettingValue{Setting::speed, random_.between(1, 20)};
        return command_;
    }

private:
    static constexpr auto presses = std::to_array<std::pair<Key, double>>({{Key::jump, 0.02},
                                                                           {Key::fly, 0.001},
                                                                           {Key::swap_body, 0.004},
                                                                           {Key::respawn, 0.003},
                                                                           {Key::grab, 0.02},
                                                                           {Key::throw_held, 0.004},
                                                                           {Key::shoot, 0.002},
                                                                           {Key::fire, 0.001},
                                                                           {Key::spawn_box, 0.0004},
                                                                           {Key::spawn_ball, 0.0003},
                                                                           {Key::spawn_wedge, 0.0003},
                                                                           {Key::use, 0.01}});

    void begin_bout() {
        bout_ = random_.below(70);
        command_.yaw = static_cast<float>(random_.between(-180, 180));
        command_.pitch = static_cast<float>(random_.between(-90, 40));
        command_.keys.set(Key::forward, random_.chance(0.6));
        for (const Key key : {Key::back, Key::left, Key::right, Key::sprint, Key::crouch, Key::rise})
            command_.keys.set(key, random_.chance(0.15));
    }

    Random& random_;
    Command command_;
    int bout_ = 0;
};

// The first fault in the room of that seed, or nothing.
std::string play_in_room(std::uint64_t seed, int ticks = ticks_in_a_room) {
    Random random(seed);
    SealedRoom room(random);
    // Finding paths among so many machines costs ten times what the rest does, so few rooms have it.
    const SettingValue path_finding{Setting::path_finding, seed % 50 == 1 ? 1.0 : 0.0};
    Sandbox sandbox(nullptr, {.settings = {path_finding},
                              .set_up = [&](Sandbox& made) { room.build(made); },
                              .defaults = seed % 4 == 0 ? Defaults::format_1 : Defaults::format_2});
    Character& player = sandbox.player();
    detail::CrossingCheck crossing(player);
    RandomPlayer keys(random);
    for (int tick = 1; tick <= ticks; ++tick) {
        // Flying passes through walls by design, so a flight is ended as soon as it reaches one.
        if (player.mover().state().flying && !room.lets_fly(player.mover().body())) player.respawn();
        crossing.before_tick();
        sandbox.step(keys.next(player.mover().state().flying));

        std::string fault = room.fault();
        if (const std::optional<ColliderId> crossed = crossing.after_tick())
            fault += "the player crossed " + sandbox.world().object_of({static_cast<std::uint32_t>(*crossed)})->name();
        if (const std::optional<Penetration> inside = fault.empty() ? penetration_of(player) : std::nullopt)
            fault = "amble's own check finds the player in " + sandbox.world().object_of(inside->facet)->name();
        if (!fault.empty()) return fmt::format("seed {}, tick {}: {}", seed, tick, fault);
    }
    return {};
}

TEST(SealedRoom, RandomPlayLeavesEveryoneInsideItAndOutsideEverything) {
    const std::uint64_t rooms = std::uint64_t{50} * soak_factor();
    for (std::uint64_t seed = 1; seed <= rooms; ++seed) EXPECT_EQ(play_in_room(seed), "");
}
} // namespace
} // namespace amble::testing
