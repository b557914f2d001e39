#pragma once
#include <gtest/gtest.h>

#include "amble/world/components/collider.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "amble/world/sandbox.hpp"

namespace amble::testing {
/// A player at the origin of a floor 40 m square, facing -Z.
struct Playroom {
    explicit Playroom(std::vector<SettingValue> settings = {}, Defaults defaults = Defaults::format_1)
        : sandbox(nullptr, {.settings = std::move(settings),
                            .set_up =
                                [](Sandbox& made) {
                                    made.world().create("floor", {{0, -1, 0}}).add<Collider>(Box{{20, 1, 20}});
                                },
                            .defaults = defaults}) {}

    GameObject& block(const DVec3& middle, const Vec3& half_extents, bool trigger = false,
                      const std::string& name = "block") {
        GameObject& object = world.create(name, {middle});
        object.add<Collider>({.shape = Box{half_extents}, .trigger = trigger});
        return object;
    }

    Rigidbody& crate(const DVec3& middle, double mass = 10) {
        return block(middle, Vec3(0.3f)).add<Rigidbody>({.mass = mass});
    }

    /// Presses count on the first tick only.
    void hold(double seconds, Keys keys = {}) {
        for (long tick = std::max(1L, std::lround(seconds * ticks_per_second)); tick > 0; --tick, keys = keys.held())
            sandbox.step({keys, yaw, pitch});
    }
    void press(Key key) { hold(0, {key}); }

    [[nodiscard]] const DVec3& feet() const { return player.mover().feet(); }

    Sandbox sandbox;
    World& world = sandbox.world();
    Character& player = sandbox.player();
    float yaw = 0;
    float pitch = 0;
};

/// The default capsule, and the demo's ball.
inline std::vector<std::vector<SettingValue>> both_bodies() {
    return {{}, {parse_setting("body", "sphere"), parse_setting("radius", "0.8")}};
}
} // namespace amble::testing
