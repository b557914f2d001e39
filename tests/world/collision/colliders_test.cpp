#include "amble/model/shape_mesh.hpp"
#include "amble/support/text.hpp"
#include "amble/world/components/mesh.hpp"
#include "amble/world/systems.hpp"
#include "testing/expect.hpp"
#include "world/collision/playground.hpp"

namespace amble::testing {
namespace {
TEST(Colliders, OnAnObjectAndItsChildrenAreOneScaledBody) {
    Playground world;
    GameObject& table = world.create("table", {.position = upward(3), .scale = DVec3(2)});
    table.add<Collider>(Box{{1, 0.05f, 1}});
    Rigidbody& body = table.add<Rigidbody>();
    for (const double x : {-0.9, 0.9})
        table.create("leg", {.position = {x, -0.3, 0}}).add<Collider>(Box{{0.1f, 0.25f, 1}});
    world.run(3);
    EXPECT_NEAR(body.mass(), 200 * 8 * (2 * 0.1 * 2 + 2 * 0.2 * 0.5 * 2), 0.01);
    EXPECT_NEAR(table.world_position().y, 2 * 0.55, 0.002);
    EXPECT_EQ(&world.cast_ray({{1.8, 0.5, 5}, {0, 0, -1}})->collider->body_object(), &table);

    table.remove(body);
    table.set_position(upward(9));
    world.run(1);
    EXPECT_NEAR(world.cast_ray({upward(20), upward(-1)})->point.y, 9.1, 1e-6);
}

TEST(Colliders, BadValuesNameTheObjectAndLeaveTheWorldWhole) {
    Playground world;
    GameObject& thing = world.create("thing", {.position = upward(2)});
    EXPECT_TRUE(contains(error_of([&] { thing.add<Collider>(Sphere{-1}); }), quote("thing") + ": a sphere's radius"));
    EXPECT_TRUE(contains(error_of([&] { thing.add<Rigidbody>({.mass = 0}); }), quote("thing") + ": the mass"));
    auto sheet = std::make_shared<MeshData>();
    sheet->primitives.emplace_back().positions = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {1, 0, 1}};
    thing.add<Mesh>(sheet);
    EXPECT_TRUE(contains(error_of([&] { thing.add<Collider>(FromMesh::convex_hull); }),
                         quote("thing") + ": a hull must not be flat"));
    thing.add<Collider>(tiled_floor(2));
    EXPECT_TRUE(contains(error_of([&] { thing.add<Rigidbody>(); }), quote("thing") + ": a dynamic body"));
    world.run(0.5);
    EXPECT_EQ(world.cast_ray({upward(5), upward(-1)})->object, &thing);
}

TEST(Listeners, HearOneEnterAndOneLeaveHoweverThePairEnds) {
    for (const int ending : {0, 1, 2, 3}) {
        Playground world;
        GameObject& crate = world.crate(upward(1));
        Diary& own = crate.add<Diary>();
        Diary& floor = world.find("floor")->add<Diary>();
        world.run(2);
        EXPECT_FALSE(crate.get<Rigidbody>()->awake());
        EXPECT_EQ(own.heard, "+floor ");
        EXPECT_NEAR(own.stays, 120 - 60 * std::sqrt(1 / 9.81), 2);

        if (ending == 0) crate.destroy();
        if (ending == 1) crate.set_active(false);
        if (ending == 2) crate.set_position(upward(9));
        if (ending == 3) crate.remove(*crate.get<Collider>());
        world.step();
        ASSERT_EQ(world.events().size(), 1U);
        EXPECT_EQ(world.events()[0].own->object().name(), "crate");
        world.run(0.2);
        EXPECT_EQ(floor.heard, "+crate -crate ") << ending;
    }
}

TEST(Listeners, MayCreateAndDestroyInACallback) {
    Playground world;
    Diary& floor = world.find("floor")->add<Diary>();
    floor.on_enter = [&](const CollisionEvent& event) {
        if (event.other->object().name() != "crate") return;
        EXPECT_EQ(event.normal, upward(-1));
        event.other->object().destroy();
        world.solid("shard", Sphere{0.1f}, event.point + upward(0.3)).add<Rigidbody>();
    };
    world.crate(upward(1));
    world.run(2);
    EXPECT_EQ(floor.heard, "+crate -crate +shard ");
}

TEST(Listeners, HearAllTheirBodysCollidersOrJustOne) {
    Playground world;
    GameObject& sledge = world.create("sledge", {.position = upward(0.6)});
    sledge.add<Rigidbody>();
    Collider& left = sledge.create("left", {.position = {-1, 0, 0}}).add<Collider>(Box{});
    sledge.create("right", {.position = {1, 0, 0}}).add<Collider>(Box{});
    Diary& all = sledge.add<Diary>();
    Diary& one = sledge.add<Diary>();
    left.add_listener(one);
    world.run(1);
    Diary& late = sledge.add<Diary>();
    world.step();
    EXPECT_EQ(all.heard, "+floor +floor ");
    EXPECT_EQ(one.heard, "+floor ");
    EXPECT_EQ(late.heard, all.heard);
}

TEST(WorldQueries, ObeyLayersTriggersAndTheIgnoredBody) {
    Playground world;
    GameObject& glass = world.create("glass", {.position = upward(2)});
    glass.add<Collider>({.shape = Box{}, .layers = 4});
    GameObject& zone = world.create("zone", {.position = upward(4)});
    zone.add<Collider>({.shape = Box{}, .trigger = true});
    const Ray down{upward(9), upward(-1)};
    EXPECT_EQ(world.cast_ray(down)->object, &glass);
    EXPECT_EQ(world.cast_ray(down, {.triggers = true})->object, &zone);
    EXPECT_EQ(world.cast_ray(down, {.layers = default_layer})->distance, 9);
    EXPECT_NEAR(world.cast_sphere(down, 1, {.ignored = &glass})->distance, 8, 1e-3);
    EXPECT_EQ(world.overlapping({Sphere{1}, {upward(3)}}), std::vector{glass.get<Collider>()});
}

TEST(WorldQueries, AFrustumFindsMeshesAsTheyMoveComeAndGo) {
    World world;
    const Frustum east{{{{{1, 0, 0}, 0}}}};
    GameObject& cart = world.create("cart", {.position = {-5, 0, 0}});
    const Mesh* load = &cart.create("load").add<Mesh>(shape_mesh(Box{}, nullptr));
    const Mesh* sign = &world.create("sign", {.position = {5, 0, 0}}).add<Mesh>(shape_mesh(Box{}, nullptr));
    const auto before = world.snapshot();
    EXPECT_EQ(world.meshes_in(east), std::vector{sign});
    cart.set_position({-0.4, 0, 0});
    EXPECT_EQ(world.meshes_in(east), (std::vector{load, sign}));
    sign->object().destroy();
    EXPECT_EQ(world.meshes_in(east), std::vector{load});
    world.restore(*before);
    EXPECT_EQ(world.meshes_in(east), std::vector{sign});
}

TEST(Rigidbodies, GoOnBitForBitFromASnapshot) {
    Playground world;
    for (int i = 0; i < 12; ++i) world.crate({0.2 * (i % 3), 1 + 1.2 * i, -3}, {.mass = 5});
    world.solid("lift", Box{{2, 0.1f, 2}}, upward(0.1)).add<Motor>(DVec3(0, 0.1, -0.3), 10);
    const Character& walker = world.walker(upward(0.2), {Key::forward});
    const Diary& diary = walker.object().add<Diary>();
    world.run(0.5);
    const auto saved = world.snapshot();
    const auto play = [&] {
        world.run(0.5);
        world.find("crate")->destroy();
        world.run(1.5);
        return std::tuple(detail::physics_of(world).simulation().hash(), walker.mover().feet(), diary.heard);
    };
    const auto first = play();
    world.restore(*saved);
    EXPECT_EQ(play(), first);
}

TEST(Colliders, OutliveTheRigidbodyThatWasTakenOffWhileTheyWereInactive) {
    Playground world;
    GameObject& crate = world.crate(upward(3));
    const Collider& lid = crate.create("lid").add<Collider>(Box{});
    crate.set_active(false);
    EXPECT_EQ(&lid.body_object(), &crate);
    crate.remove(*crate.get<Rigidbody>());
    world.step();
    EXPECT_EQ(&lid.body_object(), &crate);
    crate.set_active(true);
    EXPECT_EQ(&lid.body_object(), &lid.object());
}
} // namespace
} // namespace amble::testing
