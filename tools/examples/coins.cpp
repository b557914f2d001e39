// A small game in two levels: collect the coins. Q dashes, the wheel or Z and X sets a magnet, and Escape is the menu.
// `coins` plays it, F9 records a walk, and `coins replay FILE...` checks walks with no window.
#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

#include <amble/app/app.hpp>
#include <amble/app/app_frame.hpp>
#include <amble/geometry/angles.hpp>
#include <amble/model/shape_mesh.hpp>
#include <amble/replay/suite.hpp>
#include <amble/world/archive.hpp>
#include <amble/world/collision/listener.hpp>
#include <amble/world/components/collider.hpp>
#include <amble/world/components/mesh.hpp>
#include <amble/world/components/rigidbody.hpp>

namespace {
using namespace amble;

constexpr int coins_in_yard = 6, coins_in_all = 9;
const Vec3 grass{0.1f, 0.25f, 0.08f}, stone{0.4f}, wood{0.45f, 0.22f, 0.08f}, gold{1, 0.7f, 0.05f},
    red{0.7f, 0.05f, 0.05f};

// On the player. Recordings and saved games keep what exchange() lists, and a replay fails if a checked field differs.
struct Hero : Component {
    int coins = 0;
    double stamina = 1;
    double magnet = 0; // Its reach in metres.
    std::string news = "One coin is too high to reach without the spring.";

    void tick() override {
        magnet = std::clamp(magnet + 0.1 * world().axis("magnet"), 0.0, 2.0);
        stamina = std::min(stamina + tick_seconds / 2, 1.0);
        if (!world().action("dash") || stamina < 1) return;
        Character& body = *object().get<Character>();
        body.launch(look_direction(body.command().yaw) * 10.0 + upward(3.5));
        stamina = 0;
    }
    void exchange(Archive& archive) override {
        archive.checked("coins", coins);
        archive.field("stamina", stamina);
        archive.field("magnet", magnet);
        archive.field("news", news);
    }
};

Hero& hero_of(const Sandbox& sandbox) {
    return *sandbox.player().object().get<Hero>();
}

struct Coin : Component, CollisionListener {
    explicit Coin(Hero& collector) : hero(&collector) {}
    Hero* hero;

    [[nodiscard]] DVec3 pull() const { return hero->object().world_position() + upward(1) - object().world_position(); }
    [[nodiscard]] bool attracted() const { return length(pull()) < hero->magnet; }

    void tick() override {
        object().set_rotation(rotation_from(3.0 * static_cast<double>(world().ticks()), 0, 45));
        if (attracted()) object().set_position(object().world_position() + pull() * 0.03);
    }
    void on_collision_enter(const CollisionEvent& event) override {
        if (&event.other->object() != &hero->object()) return; // A crate has rolled through.
        ++hero->coins;
        object().destroy();
    }
};

// A trigger that does something to whoever walks in.
struct Pad : Component, CollisionListener {
    using Effect = void (*)(Character& walker, const DVec3& pad);
    explicit Pad(Effect on_enter) : effect(on_enter) {}
    Effect effect;

    void on_collision_enter(const CollisionEvent& event) override {
        if (auto* walker = event.other->object().get<Character>()) effect(*walker, object().world_position());
    }
};

GameObject& add_thing(World& world, const char* name, const DVec3& place, const Collider::Definition& collider,
                      const Vec3& color) {
    GameObject& thing = world.create(name, {.position = place});
    thing.add<Mesh>(shape_mesh(collider.shape, color));
    thing.add<Collider>(collider);
    return thing;
}

const Collider::Definition pad_trigger{.shape = Box{{0.7f, 0.1f, 0.7f}}, .trigger = true};

// These two return where their coins go.
std::vector<DVec3> build_yard(World& world) {
    add_thing(world, "lawn", {0, -0.5, -6}, {.shape = Box{{12, 0.5f, 12}}}, grass);
    add_thing(world, "ramp", {-5, 1, -8}, {.shape = Wedge{{1.5f, 1, 3}}}, stone);
    for (const DVec3& place : {DVec3{-0.5, 0.4, -9}, {0.5, 0.4, -9}, {0, 1.2, -9}})
        add_thing(world, "crate", place, {.shape = Box{Vec3(0.4f)}}, wood).add<Rigidbody>({.mass = 10});
    add_thing(world, "spring", {5, 0.1, -8}, pad_trigger, red).add<Pad>([](Character& walker, const DVec3& pad) {
        walker.launch(pad - walker.mover().feet() + upward(9));
    });
    return {{0, 1, -3}, {0, 1, -6}, {0, 1, -12}, {-5, 3, -10.5}, {5, 1, -4}, {5, 5, -8}};
}

std::vector<DVec3> build_islands(World& world) {
    for (const double z : {0, -10, -20}) add_thing(world, "island", {0, -0.5, z}, {.shape = Box{{3, 0.5f, 3}}}, grass);
    add_thing(world, "flag", {0, 0.1, -10}, pad_trigger, stone).add<Pad>([](Character& walker, const DVec3& pad) {
        walker.set_home(pad);
        walker.object().get<Hero>()->news = "If you fall, you come back here.";
    });
    add_thing(world, "sea", {0, -8, -10}, {.shape = Box{{90, 4, 90}}, .trigger = true}, {0.02f, 0.1f, 0.3f})
        .add<Pad>([](Character& walker, const DVec3& /*sea*/) { walker.teleport(walker.home()); });
    return {{2, 1, -2}, {-2, 1, -11}, {0, 1, -21}};
}

void build(Sandbox& sandbox) {
    World& world = sandbox.world();
    Hero& hero = sandbox.player().object().add<Hero>();
    for (const DVec3& place : sandbox.options().scene == "islands" ? build_islands(world) : build_yard(world))
        add_thing(world, "coin", place, {.shape = Box{{0.2f, 0.2f, 0.04f}}, .trigger = true}, gold).add<Coin>(hero);
}

std::shared_ptr<const Image> coin_icon() {
    Image icon{.width = 64, .height = 64};
    for (int y = -32; y < 32; ++y)
        for (int x = -32; x < 32; ++x)
            icon.pixels.insert(icon.pixels.end(),
                               {255, 200, 40, std::uint8_t(std::abs(x) + std::abs(y) < 32 ? 255 : 0)});
    return std::make_shared<const Image>(icon);
}

// All that is no part of the simulation: the HUD, the menu and the order of the levels.
struct Screen {
    std::shared_ptr<const Image> icon = coin_icon();
    bool in_menu = false;

    void operator()(AppFrame& frame) {
        const Hero& hero = hero_of(frame.sandbox());
        Hud& hud = frame.hud();
        hud.image({{0, 0}, {20, 20}}, icon, {40, 40});
        hud.text({{0, 0}, {70, 20}}, std::to_string(hero.coins) + " of " + std::to_string(coins_in_all), 39);
        hud.text({{0.5f, 0}, {0, 28}}, hero.coins < coins_in_all ? hero.news : "All the coins!");
        hud.text({{1, 1}, {-230, -46}}, "dash (" + frame.control_for("dash") + ")");
        hud.bar({{1, 1}, {-20, -50}}, {200, 16}, hero.stamina, {0.3f, 0.8f, 1, 1});
        hud.text({{1, 1}, {-230, -16}}, "magnet");
        hud.bar({{1, 1}, {-20, -20}}, {200, 16}, hero.magnet / 2, {1, 0.8f, 0.2f, 1});
        frame.sandbox().world().each<Coin>([&](const Coin& coin) {
            const DVec3 place = coin.object().world_position();
            hud.line(place, place + (coin.attracted() ? coin.pull() : upward(4)), {1, 0.8f, 0.2f, 0.7f});
        });

        if (hero.coins == coins_in_yard && frame.sandbox().options().scene == "yard")
            frame.change_level({.scene = "islands", .carry = [](const Sandbox& from, Sandbox& to) {
                                    hero_of(to).coins = hero_of(from).coins;
                                    hero_of(to).news = "Dash over the gaps!";
                                }});
        if (frame.pressed("free-mouse")) in_menu = !in_menu;
        if (in_menu) show_menu(frame);
    }

    void show_menu(AppFrame& frame) {
        frame.pause();
        const auto choice = frame.hud().menu("Coins", {"Play", "Save", "Load", "Controls", "Quit"});
        if (choice == 1U) frame.save(frame.user_folder() / "coins.save");
        if (choice == 2U) frame.load(frame.user_folder() / "coins.save");
        if (choice == 3U) frame.show_controls();
        if (choice == 4U) frame.quit();
        in_menu = !choice || choice == 3U;
    }
};
} // namespace

int main(int argc, char** argv) try {
    const NamedInputs inputs{.actions = {{"dash", "q pad-rb", "Dash"}},
                             .axes = {{"magnet", "z wheel-down pad-lt", "x wheel-up pad-rt", "Magnet"}}};
    const SandboxOptions game{.set_up = build, .inputs = inputs, .scene = "yard"};
    if (argc > 2 && std::string(argv[1]) == "replay")
        return replay_walks({argv + 2, argv + argc}, {.check = {.sandbox = game}});
    run_app({.sandbox = game,
             .title = "Coins",
             .on_frame = Screen{},
             .sandbox_keys = false,
             .kept_keys = {"record"},
             .debug_box = false});
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "coins: %s\n", error.what());
    return 2;
}
