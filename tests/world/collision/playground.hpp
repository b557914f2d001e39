#pragma once
#include <functional>

#include "amble/world/components/character.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/components/input.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "amble/world/world.hpp"
#include "physics/bodies/yard.hpp"

namespace amble::testing {
/// Writes down what it hears: "+floor " on entering, "-floor " on leaving, and "!floor " on being crushed.
struct Diary : Component, CollisionListener {
    std::string heard;
    int stays = 0;
    std::function<void(const CollisionEvent&)> on_enter;

    void on_collision_enter(const CollisionEvent& event) override {
        heard += "+" + event.other->object().name() + " ";
        if (on_enter) on_enter(event);
    }
    void on_collision_leave(const CollisionEvent& event) override { heard += "-" + event.other->object().name() + " "; }
    void on_collision_stay(const CollisionEvent&) override { ++stays; }
    [[nodiscard]] bool wants_stay() const override { return true; }
    void on_crushed(const CollisionEvent& event) override { heard += "!" + event.other->object().name() + " "; }
};

/// Moves and turns its object steadily.
struct Motor : Component {
    DVec3 velocity;
    double degrees_a_second;

    explicit Motor(const DVec3& linear, double angular = 0) : velocity(linear), degrees_a_second(angular) {}
    void tick() override {
        const Transform& now = object().transform();
        object().set_world_pose(now.position + velocity * tick_seconds,
                                rotation_from(degrees_a_second * tick_seconds) * now.rotation);
    }
};

/// A World with a floor of triangles at height 0.
struct Playground : World {
    Playground() { create("floor").add<Collider>(tiled_floor(40)); }

    GameObject& solid(const std::string& name, const Shape& shape, const DVec3& position) {
        GameObject& object = create(name, {.position = position});
        object.add<Collider>(shape);
        return object;
    }
    GameObject& crate(const DVec3& position, const Rigidbody::Definition& definition = {}) {
        GameObject& object = solid("crate", Box{}, position);
        object.add<Rigidbody>(definition);
        return object;
    }
    Character& walker(const DVec3& feet, const Keys& keys = {}) {
        GameObject& object = create("walker");
        object.add<ManualInput>().command.keys = keys;
        Character& character = object.add<Character>();
        character.spawn(feet);
        return character;
    }
    void run(double seconds) {
        for (long i = std::lround(seconds * ticks_per_second); i > 0; --i) step();
    }
};
} // namespace amble::testing
