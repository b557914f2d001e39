#include "amble/world/components/collider.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "amble/world/sandbox.hpp"
#include "import/samples.hpp"

namespace amble::testing {
namespace {
constexpr double gravity = 9.81;

class GltfPhysics : public Importing {
protected:
    // A node with those keys of the extension, and any others.
    [[nodiscard]] std::string node(std::string_view name, const DVec3& at, std::string_view physics,
                                   std::string_view more = "") const {
        return fmt::format(R"({{"name": "{}", "translation": [{}, {}, {}], "extensions": {{"{}": {{{}}}}} {}}})", name,
                           at.x, at.y, at.z, omi ? "OMI_physics_body" : "KHR_physics_rigid_bodies", physics, more);
    }

    // Shape 0 is a floor, which is node 0, with its top at zero. `lists` are the materials, filters and joints.
    std::shared_ptr<const Level> load(const std::string& shapes, const std::string& nodes,
                                      const std::string& lists = "", const LevelOptions& options = {}) {
        const std::string floor = node(
            "floor", {0, -0.5, 0}, omi ? R"("collider": {"shape": 0})" : R"("collider": {"geometry": {"shape": 0}})");
        const std::string text = fmt::format(
            R"({0} "extensionsUsed": ["{1}", "{2}"], "nodes": [{3}, {4}], "extensions": {{"{1}": {{{5}}},
               "{2}": {{"shapes": [{{"type": "box", "box": {{"size": [60, 1, 60]}}}}, {6}]}}}})",
            triangle_mesh, omi ? "OMI_physics_body" : "KHR_physics_rigid_bodies",
            omi ? "OMI_physics_shape" : "KHR_implicit_shapes", floor, nodes, lists, shapes);
        return level = Level::load(folder.write("a.glb", triangle_glb().glb(text)), options, import_model);
    }

    void run(double seconds) {
        world.emplace(WorldOptions{.settings = default_settings(Defaults::format_2)});
        level->populate(*world);
        for (long tick = 0; tick < std::lround(seconds * ticks_per_second); ++tick) world->step();
    }

    [[nodiscard]] DVec3 place_of(std::string_view name) const { return world->find(name)->world_position(); }
    [[nodiscard]] double height_at(double x, double z) const {
        return world->cast_ray({{x, 20, z}, {0, -1, 0}, 30})->point.y;
    }

    const std::string ball = R"({"type": "sphere", "sphere": {"radius": 0.2}})";
    const std::string falling = R"("motion": {"mass": 2}, "collider": {"geometry": {"shape": 1}})";
    bool omi = false;
    std::shared_ptr<const Level> level;
    std::optional<World> world;
};

TEST_F(GltfPhysics, EachShapeRestsAtItsOwnHeightInAFileWithNoTriangles) {
    const std::vector<std::pair<std::string, double>> shapes{
        {R"({"type": "sphere"})", 0.5},
        {R"({"type": "box", "box": {"size": [1, 0.6, 1]}})", 0.3},
        {R"({"type": "capsule", "capsule": {"height": 1}})", 0.75},
        {R"({"type": "capsule", "capsule": {"height": 0.1, "radiusBottom": 0.5, "radiusTop": 0.1}})", 0.55},
        {R"({"type": "cylinder"})", 0.25},
        {R"({"type": "cylinder", "cylinder": {"height": 1, "radiusBottom": 1, "radiusTop": 0}})", 0.5}};
    for (const auto& [shape, height] : shapes) {
        load(shape, node("body", {0, 1, 0},
                         R"("motion": {"inertiaDiagonal": [0, 0, 0]}, "collider": {"geometry": {"shape": 1}})"));
        run(2);
        EXPECT_NEAR(place_of("body").y, height, 0.01) << shape;
    }
}

TEST_F(GltfPhysics, OmiShapesHaveTheirOwnDefaultsAndGodotsCapsuleIsMeasuredFromTipToTip) {
    omi = true;
    const std::vector<std::pair<std::string, double>> shapes{
        {R"({"type": "cylinder", "cylinder": {}})", 1},
        {R"({"type": "capsule", "capsule": {"height": 3, "radius": 0.25}})", 1.5},
        {R"({"type": "capsule", "capsule": {"height": 3, "radiusTop": 0.25, "radiusBottom": 0.25}})", 1.75},
        {R"({"type": "box", "size": [1, 5, 1]})", 2.5}};
    for (const auto& [shape, top] : shapes) {
        load(shape, node("post", DVec3(0), R"("motion": {"type": "static"}, "collider": {"shape": 1})"));
        run(0.1);
        EXPECT_NEAR(height_at(0, 0), top, 1e-5) << shape;
    }
}

TEST_F(GltfPhysics, OnlyWhatIsDeclaredCollidesUnlessTheSwitchIsOff) {
    load(
        ball,
        R"({"name": "drawn", "mesh": 0, "translation": [0, 2, 0]}, {"name": "asked-col", "mesh": 0, "translation": [5, 2, 0]}, )" +
            node("declared", {10, 2, 0}, R"("collider": {"geometry": {"node": 1}})"));
    run(0);
    // The triangle rises a third of a metre for each metre along -Z.
    EXPECT_NEAR(height_at(0.5, -0.3), 0, 1e-6);
    EXPECT_NEAR(height_at(5.5, -0.3), 2.1, 1e-6);
    EXPECT_NEAR(height_at(10.5, -0.3), 2.1, 1e-6);

    const Sandbox old(level, {.spawn = DVec3(0, 9, 0)});
    EXPECT_NE(old.world().find("drawn")->get<Collider>(), nullptr);
    EXPECT_EQ(old.world().find("floor")->get<Collider>(), nullptr);
    EXPECT_TRUE(contains(old.idle_warning().value_or(""), "leave its glTF physics idle"));
}

TEST_F(GltfPhysics, ShapesAndVelocitiesFollowTheScaleAndTheUpAxis) {
    load(
        R"({"type": "box", "box": {"size": [1, 1, 3]}})",
        node("body", {0, -9, 0},
             R"("motion": {"isKinematic": true, "linearVelocity": [0, 0, 1]}, "collider": {"geometry": {"shape": 1}})"),
        "", {.scale = 2, .up = UpAxis::z});
    run(1);
    EXPECT_NEAR(height_at(0, 18), 2 * (1.5 + 1), 1e-4);
}

TEST_F(GltfPhysics, APuckSlidesAsFarAsItsMaterialAllows) {
    load(
        R"({"type": "box", "box": {"size": [1, 0.1, 1]}})",
        node(
            "puck", {0, 0.05, 0},
            R"("motion": {"linearVelocity": [4, 0, 0]}, "collider": {"geometry": {"shape": 1}, "physicsMaterial": 0})"),
        R"("physicsMaterials": [{"dynamicFriction": 0.2, "frictionCombine": "minimum"}])");
    run(3);
    EXPECT_NEAR(place_of("puck").x, 4 * 4 / (2 * 0.2 * gravity), 0.1);
}

TEST_F(GltfPhysics, EitherFilterCanRefuseButThePlayerStandsOnEverything) {
    const auto filtered = [&](const char* name, double x, int filter) {
        return node(name, {x, 3, 0},
                    fmt::format(R"("motion": {{}}, "collider": {{"geometry": {{"shape": 1}}, "collisionFilter": {}}})",
                                filter)) +
               ",";
    };
    load(ball + R"(, {"type": "box", "box": {"size": [9, 0.2, 2]}})",
         filtered("friend", 0, 0) + filtered("stranger", 1, 1) + filtered("shy", 2, 2) +
             node("shelf", {0, 1.9, 0}, R"("collider": {"geometry": {"shape": 2}, "collisionFilter": 3})"),
         R"("collisionFilters": [{"collisionSystems": ["a", "b"]}, {"collisionSystems": ["c"]},
            {"collisionSystems": ["b"], "notCollideWithSystems": ["shelf"]},
            {"collisionSystems": ["shelf"], "collideWithSystems": ["b"]}])");
    Sandbox sandbox(level, {.spawn = DVec3(-3, 3, 0), .defaults = Defaults::format_2});
    for (int tick = 0; tick < 120; ++tick) sandbox.step({});
    for (const auto& [name, height] : {std::pair{"friend", 2.2}, {"stranger", 0.2}, {"shy", 0.2}, {"player", 2.0}})
        EXPECT_NEAR(sandbox.world().find(name)->world_position().y, height, 0.01) << name;
}

TEST_F(GltfPhysics, ADriveHoldsABodyBelowItsTargetByItsWeightOverItsStiffness) {
    load(ball,
         node("body", {0, 5, 0}, falling) + "," +
             node("hook", {0, 5, 0}, R"("joint": {"connectedNode": 1, "joint": 0})"),
         R"("physicsJoints": [{"limits": [{"linearAxes": [0, 2], "min": 0, "max": 0}],
            "drives": [{"type": "linear", "mode": "force", "axis": 1, "positionTarget": 1, "stiffness": 100, "damping": 28}]}])");
    run(4);
    EXPECT_NEAR(place_of("body").y, 6 - 2 * gravity / 100, 0.01);
}

TEST_F(GltfPhysics, ALimitOnDistanceIsARopeWhoseLengthFollowsTheScale) {
    load(ball,
         node("body", {0, 5, 0}, falling) + "," +
             node("hook", {0, 5.5, 0}, R"("joint": {"connectedNode": 1, "joint": 0})"),
         R"("physicsJoints": [{"limits": [{"linearAxes": [0, 1, 2], "max": 2}]}])", {.scale = 2});
    run(4);
    EXPECT_NEAR(place_of("body").y, 2 * (5.5 - 2), 0.02);
}

TEST_F(GltfPhysics, WhatCannotBeHonouredIsNamedInAWarning) {
    load(R"({"type": "torus"})", node("ring", DVec3(0), R"("collider": {"geometry": {"shape": 1}})") + "," +
                                     node("rock", {5, 1, 0}, R"("motion": {}, "collider": {"geometry": {"mesh": 0}})"));
    ASSERT_EQ(level->warnings().size(), 2U);
    EXPECT_TRUE(
        contains(level->warnings()[0], "node 'ring': its shape was left out, as amble has none of the type 'torus'"));
    EXPECT_TRUE(contains(level->warnings()[1], "object 'rock': its triangles collide as their convex hull"));
    run(2);
    EXPECT_GT(place_of("rock").y, -1.1);
}

TEST_F(GltfPhysics, BadShapesMotionsAndJointsAreAnErrorThatNamesTheNode) {
    const std::string collides = R"("collider": {"geometry": {"shape": 1}})",
                      joins = R"("joint": {"connectedNode": 0, "joint": 0})";
    const auto limit = [](const std::string& keys) { return R"("physicsJoints": [{"limits": [{)" + keys + "}]}]"; };
    const std::vector<std::array<std::string, 4>> cases{
        {R"({"type": "sphere", "sphere": {"radius": -1}})", collides, "", "'radius' must be above 0"},
        {R"({"type": "box", "box": {"size": [1, 0, 1]}})", collides, "", "'size' must be above 0"},
        {R"({"type": "cylinder", "cylinder": {"radiusTop": 0, "radiusBottom": 0}})", collides, "", "needs a radius"},
        {ball, R"("collider": {"geometry": {"shape": 7}})", "", "has the index 7"},
        {ball, R"("collider": {"geometry": {"node": 0}})", "", "has no triangles"},
        {ball, R"("collider": {})", "", "needs a 'shape'"},
        {ball, R"("motion": {"mass": -2})", "", "'mass' must be from 0"},
        {ball, R"("joint": {"connectedNode": 1, "joint": 0})", "", "is the joint's own node"},
        {ball, joins, "", "has the index 0, but there are only 0"},
        {ball, joins, limit(R"("linearAxes": [3])"), "must be 0, 1 or 2"},
        {ball, joins, limit(R"("angularAxes": [0], "min": 1, "max": 0)"), "above 'max'"},
        {ball, joins, limit(""), "'linearAxes' or 'angularAxes'"}};
    for (const auto& [shape, keys, lists, cause] : cases) {
        load(shape, node("faulty", DVec3(0), keys, R"(, "mesh": 0)"), lists);
        const std::string error = error_of([&] {
            run(0);
            return 0;
        });
        EXPECT_TRUE(contains(error, "a.glb:"));
        EXPECT_TRUE(contains(error, "node 'faulty'"));
        EXPECT_TRUE(contains(error, cause));
        EXPECT_NO_THROW(Sandbox{level});
    }
}
} // namespace
} // namespace amble::testing
