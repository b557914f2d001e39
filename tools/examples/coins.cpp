// A small game: collect the coins. One is too high to reach without the spring.
// `coins` plays it, F9 records a walk, and `coins replay FILE...` checks walks with no window.
#include <cstdio>
#include <string>

#include <amble/app/app.hpp>
#include <amble/model/shape_mesh.hpp>
#include <amble/replay/suite.hpp>
#include <amble/world/archive.hpp>
#include <amble/world/collision/listener.hpp>
#include <amble/world/components/collider.hpp>
#include <amble/world/components/mesh.hpp>
#include <amble/world/components/rigidbody.hpp>

namespace {
using namespace amble;

constexpr int coins_in_all = 6;

// On the player.
struct Purse : Component {
    int coins = 0;
    int ticks = 0;

    void tick() override {
        if (coins < coins_in_all) ++ticks;
    }
    // Recordings save these, and a replay fails if a checked one comes out otherwise.
    void exchange(Archive& archive) override {
        archive.checked("coins", coins);
        archive.field("ticks", ticks);
    }
};

struct Coin : Component, CollisionListener {
    void tick() override { object().set_rotation(rotation_from(3.0 * static_cast<double>(world().ticks()), 0, 45)); }

    void on_collision_enter(const CollisionEvent& event) override {
        auto* purse = event.other->object().get<Purse>();
        if (purse == nullptr) return; // A crate has rolled through.
        ++purse->coins;
        object().destroy();
    }
};

struct Spring : Component, CollisionListener {
    void on_collision_enter(const CollisionEvent& event) override {
        auto* walker = event.other->object().get<Character>();
        if (walker == nullptr) return;
        const DVec3 to_middle = object().world_position() - walker->mover().feet();
        walker->launch(to_middle + DVec3{0, 9, 0});
    }
};

GameObject& add_thing(World& world, const char* name, const DVec3& place, const Collider::Definition& collider,
                      const Vec3& color) {
    GameObject& thing = world.create(name, {.position = place});
    thing.add<Mesh>(shape_mesh(collider.shape, color));
    thing.add<Collider>(collider);
    return thing;
}

void build_yard(Sandbox& sandbox) {
    World& world = sandbox.world();
    const Vec3 grass{0.1f, 0.25f, 0.08f}, stone{0.4f}, wood{0.45f, 0.22f, 0.08f}, gold{1, 0.7f, 0.05f},
        red{0.7f, 0.05f, 0.05f};
    add_thing(world, "lawn", {0, -0.5, -6}, {.shape = Box{{12, 0.5f, 12}}}, grass);
    add_thing(world, "ramp", {-5, 1, -8}, {.shape = Wedge{{1.5f, 1, 3}}}, stone);
    add_thing(world, "spring", {5, 0.1, -8}, {.shape = Box{{0.7f, 0.1f, 0.7f}}, .trigger = true}, red).add<Spring>();
    for (const DVec3& place : {DVec3{-0.5, 0.4, -9}, {0.5, 0.4, -9}, {0, 1.2, -9}})
        add_thing(world, "crate", place, {.shape = Box{Vec3(0.4f)}}, wood).add<Rigidbody>({.mass = 10});
    for (const DVec3& place : {DVec3{0, 1, -3}, {0, 1, -6}, {0, 1, -12}, {-5, 3, -10.5}, {5, 1, -4}, {5, 5, -8}})
        add_thing(world, "coin", place, {.shape = Box{{0.2f, 0.2f, 0.04f}}, .trigger = true}, gold).add<Coin>();
    sandbox.player().object().add<Purse>();
}

std::string score(const Sandbox& sandbox) {
    const Purse& purse = *sandbox.player().object().get<Purse>();
    const std::string time = std::to_string(purse.ticks / ticks_per_second) + " s";
    if (purse.coins == coins_in_all) return "All the coins, in " + time + "!";
    return std::to_string(purse.coins) + " of " + std::to_string(coins_in_all) + " coins, " + time;
}
} // namespace

int main(int argc, char** argv) try {
    const SandboxOptions game{.spawn = DVec3(0), .set_up = build_yard};
    if (argc > 2 && std::string(argv[1]) == "replay")
        return replay_walks({argv + 2, argv + argc}, {.check = {.sandbox = game}});
    run_app({.sandbox = game, .title = "Coins", .caption = score});
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "coins: %s\n", error.what());
    return 2;
}
