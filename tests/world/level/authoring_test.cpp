#include "amble/world/components/light.hpp"
#include "amble/world/components/mesh.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "amble/world/components/user_data.hpp"
#include "world/level/levels.hpp"

namespace amble::testing {
namespace {
class Authoring : public Levels {
protected:
    GameObject& with_extras(const std::string& extras) {
        level = load_nodes({ground(), {.name = "thing", .extras = extras}});
        world.emplace();
        level->populate(*world);
        return *world->find("thing");
    }

    std::shared_ptr<const Level> level;
    std::optional<World> world;
};

// Two posts, 2 m high, as one mesh: only its hull fills the gap between them.
Node posts(std::string name) {
    MeshData mesh;
    for (const float x : {-2.0f, 2.0f}) {
        Primitive& post = mesh.primitives.emplace_back(shape_mesh(Box{{0.5f, 1, 1}})->primitives[0]);
        for (Vec3& position : post.positions) mesh.bounds.add(position += Vec3(x, 1, 0));
    }
    return {.name = std::move(name), .mesh = std::make_shared<const MeshData>(std::move(mesh))};
}

bool is_drawn(const Level& level, std::string_view name) {
    World world;
    level.populate(world);
    return world.find(name) != nullptr && world.find(name)->get<Mesh>() != nullptr;
}

TEST_F(Authoring, SuffixesSayWhatIsDrawnAndWhatCollides) {
    struct Case {
        const char* name;
        bool drawn;
        double on_post, in_gap;
    };
    for (const auto& [name, drawn, on_post, in_gap] :
         {Case{"gate", true, 2, 0}, Case{"gate_nocol", true, 2, 0}, Case{"gate-col", true, 2, 0},
          Case{"gate-ColOnly.001", false, 2, 0}, Case{"gate-convcol", true, 2, 2},
          Case{"gate-convcolonly", false, 2, 2}, Case{"gate-NOCOL.012", true, 0, 0}, Case{"gate-trigger", false, 0, 0},
          Case{"gate-noimp", false, 0, 0}, Case{"gate-nocol.x", true, 2, 0}}) {
        SCOPED_TRACE(name);
        level = load_nodes({ground(), posts(name)});
        EXPECT_EQ(is_drawn(*level, name), drawn);
        EXPECT_NEAR(landing_height(level, 2, 0), on_post, 0.005);
        EXPECT_NEAR(landing_height(level, 0, 0), in_gap, 0.005);
    }
}

TEST_F(Authoring, ARigidMeshFallsAndTakesItsMassFromExtras) {
    Node crate = block("crate-rigid", {0, 2, 0}, {1, 3, 1});
    crate.extras = R"({"rigidbody.mass": 20})";
    Node card = block("card-rigid", {5, 2, 0}, {6, 3, 1});
    card.mesh = std::make_shared<const MeshData>(
        MeshData{.primitives = {{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}}, .indices = {0, 1, 2}}},
                 .bounds = {{0, 0, 0}, {1, 0, 1}}});
    world.emplace();
    load_nodes({ground(), crate, card, block("exit-trigger", {9, 0, 0}, {10, 2, 1})})->populate(*world);
    for (int tick = 0; tick < 120; ++tick) world->step();
    EXPECT_NEAR(world->find("crate-rigid")->world_position().y, 0.5, 0.02);
    EXPECT_NEAR(world->find("crate-rigid")->get<Rigidbody>()->mass(), 20, 1e-4);
    EXPECT_NEAR(world->find("card-rigid")->world_position().y, 0, 0.02) << "a flat mesh is given some thickness";
    EXPECT_TRUE(world->find("exit-trigger")->get<Collider>()->is_trigger());
}

TEST_F(Authoring, InstancesAndWorldsShareCollisionMeshes) {
    Node first = posts("first"), second = first;
    second.name = "second";
    first.transform.scale = second.transform.scale = {2, 3, 4};
    second.transform.rotation = rotation_from(37, 11);
    level = load_nodes({first, second});
    World one, other;
    level->populate(one);
    level->populate(other);
    const auto mesh_of = [](const World& in, std::string_view name) {
        return std::get<TriangleMesh>(in.find(name)->get<Collider>()->placed().shape).mesh;
    };
    EXPECT_EQ(mesh_of(one, "first"), mesh_of(other, "second"));
}

TEST_F(Authoring, ChildrenFollowTheirParentsSuffix) {
    Node child = posts("gate");
    child.parent = 1;
    EXPECT_NEAR(landing_height(load_nodes({ground(), {.name = "garden-nocol"}, child}), 2, 0), 0, 0.005);
    EXPECT_EQ(load_nodes({ground(), {.name = "drafts-noimp"}, child})->summary().objects, 1U);
    EXPECT_NEAR(
        landing_height(load_nodes({ground(), {.name = "empty-colonly", .transform = {.scale = DVec3(3)}}}), 0, 0), 3,
        0.005);
}

TEST_F(Authoring, UnrealProxiesCollideInPlaceOfTheMeshThatTheyName) {
    const auto proxy = [](const char* name, const Shape& shape, const DQuat& turn = {1, 0, 0, 0}) {
        return Node{.name = name, .transform = {{0, 3, 0}, turn}, .mesh = shape_mesh(shape)};
    };
    Node gate = posts("Gate");
    gate.transform = {{0, 0, 0.5}, rotation_from(180)};
    for (const Node& shape :
         {proxy("UCX_Gate_01", Box{Vec3(1)}), proxy("ubx_gate.001", Box{Vec3(1)}), proxy("USP_Gate", Sphere{1}),
          proxy("UCP_Gate_00", Capsule{1, 1.5f}, rotation_from(0, 90))}) {
        SCOPED_TRACE(shape.name);
        level = load_nodes({ground(), shape, gate});
        EXPECT_FALSE(is_drawn(*level, shape.name));
        EXPECT_TRUE(is_drawn(*level, "Gate"));
        EXPECT_NEAR(landing_height(level, 0, 0), 4, 0.02);
        EXPECT_NEAR(landing_height(level, 2, 0.5), 0, 0.005);
        EXPECT_TRUE(level->warnings().empty());
    }
    level = load_nodes({ground(), proxy("UCX_Lost", Box{Vec3(1)})});
    EXPECT_TRUE(contains(level->warnings().at(0), "'UCX_Lost' names no mesh"));
    EXPECT_NEAR(landing_height(level, 0, 0), 4, 0.005);
}

TEST_F(Authoring, MirroredShearedAndFlattenedMeshesCollideAsTheyLook) {
    Node slab = block("slab", {-1, -1, -1}, {1, 1, 1});
    slab.parent = 1;
    slab.transform.rotation = rotation_from(45);
    slab.extras = R"({"collision": "one-sided"})";
    for (const double height : {2.0, -2.0, 0.0}) {
        level = load_nodes({ground(), {.transform = {.position = {0, 3, 0}, .scale = {4, height, 1}}}, slab});
        EXPECT_NEAR(landing_height(level, 4, 0), 3 + std::abs(height), 0.005) << height;
    }
}

TEST_F(Authoring, ExtrasMakeComponentsInEveryFormThatBlenderCanWrite) {
    for (const char* extras :
         {R"({"light": {"range": 7}})", R"({"light": "{\"range\": 7}"})", R"({"light": 1, "light.range": 7})",
          R"({"amble.light.range": 7})", R"({"amble": {"light": {"range": 7}}})"}) {
        const GameObject& thing = with_extras(extras);
        ASSERT_NE(thing.get<Light>(), nullptr) << extras;
        EXPECT_EQ(thing.get<Light>()->data.range, 7);
        EXPECT_EQ(thing.get<UserData>(), nullptr);
    }
    EXPECT_FALSE(with_extras(R"({"amble.active": 0, "amble.player.radius": 0.5})").active());
    EXPECT_EQ(level->settings().mover.radius, 0.5);
}

TEST_F(Authoring, OtherToolsExtrasAreDataAndNeverErrors) {
    const GameObject& thing =
        with_extras(R"({"name": "other", "scale": 100, "model": "x", "light": "soft", "amble": 3, "mesh": {"id": 4}})");
    EXPECT_EQ(thing.transform(), Transform{});
    EXPECT_EQ(thing.get<UserData>()->members().size(), 6U);
    EXPECT_EQ((*thing.get<UserData>())["light"].text(), "soft");
    EXPECT_EQ(level->warnings().size(), 3U) << "one for each that looked like ours";
    with_extras(R"({"amble.model": "a.glb"})");
    EXPECT_TRUE(contains(level->warnings().at(0), "cycle"));
    with_extras(R"({"collider": {"size": 1}, "amble.scale": 0})");
    EXPECT_TRUE(contains(level->warnings().at(0), "the collider of 'thing'"))
        << "it refuses only once it is in a World";
}
} // namespace
} // namespace amble::testing
