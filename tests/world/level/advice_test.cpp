#include <fmt/format.h>

#include "amble/geometry/angles.hpp"
#include "amble/world/components/light.hpp"
#include "amble/world/components/mesh.hpp"
#include "amble/world/object_path.hpp"
#include "world/level/levels.hpp"

namespace amble::testing {
namespace {
class Advice : public Levels {
protected:
    // The scale that is hinted for those nodes made `factor` times as large; 1 if there is no hint.
    double hinted_scale(std::vector<Node> nodes, double factor = 1) {
        for (Node& node : nodes) {
            node.transform.position *= factor;
            node.transform.scale *= factor;
        }
        for (const LevelHint& hint : load_nodes(std::move(nodes))->summary().hints)
            if (hint.remedy.setting == Setting::scale) return hint.remedy.value;
        return 1;
    }
};

std::vector<Node> furnished_room() {
    return {block("floor", {-3, -0.1, -5}, {3, 0, 5}),  block("ceiling", {-3, 2.6, -5}, {3, 2.7, 5}),
            block("wall", {-3.1, 0, -5}, {-3, 2.6, 5}), block("wall", {3, 0, -5}, {3.1, 2.6, 5}),
            block("wall", {-3, 0, -5.1}, {3, 2.6, -5}), block("table", {0, 0, 0}, {1, 0.75, 2})};
}

TEST_F(Advice, ARoomIsToldItsUnit) {
    for (const double unit : {1.0, 0.1, 0.0254, 0.01, 0.001, 100.0})
        EXPECT_EQ(hinted_scale(furnished_room(), 1 / unit), unit);
}

TEST_F(Advice, StairsAloneTellTheUnit) {
    std::vector<Node> nodes{ground()};
    for (int i = 0; i < 6; ++i) nodes.push_back(block("step", {-1, 0, 0.3 * i}, {1, 0.17 * (i + 1), 0.3 * (i + 1)}));
    for (const double unit : {1.0, 0.01, 0.001}) EXPECT_EQ(hinted_scale(nodes, 1 / unit), unit);
}

TEST_F(Advice, ADioramaIsJudgedByItsRoomsAndNotByItsManySmallParts) {
    std::vector<Node> nodes = furnished_room();
    for (int i = 0; i < 500; ++i)
        nodes.push_back(block("pebble", {-2, 0, 0.015 * i - 4}, {-1.99, 0.01, 0.015 * i - 3.99}));
    EXPECT_EQ(hinted_scale(nodes, 100), 0.01);
}

TEST_F(Advice, ASkyOrAWideGroundOrAHighCanopyIsNoSignOfAWrongScale) {
    const Node crate = block("crate", {0, 0, 0}, {2, 2, 2});
    const Node dome{.mesh = shape_mesh(Sphere{4000})};
    Node box = block("sky", DVec3(-3000), DVec3(3000));
    box.transform.scale = DVec3(-1); // It faces inwards.
    EXPECT_EQ(hinted_scale({ground(), crate, dome}), 1);
    EXPECT_EQ(hinted_scale({ground(), crate, box}), 1);
    EXPECT_EQ(hinted_scale({block("plain", {-2000, -1, -2000}, {2000, 0, 2000}), crate}), 1);
    EXPECT_EQ(hinted_scale({block("plain", {-90, -1, -90}, {90, 0, 90}), block("canopy", {-30, 80, -30}, {30, 81, 30}),
                            block("pillar", {-1, 0, -1}, {1, 80, 1})}),
              1);

    std::vector<Node> under_sky = furnished_room();
    under_sky.push_back(dome);
    EXPECT_EQ(hinted_scale(under_sky, 100), 0.01) << "the sky hides a wrong scale";
}

// One mesh of two boxes: a stump that is 1 m high at x = 0, and leaves that are 2 m high at x = 4.
Node bush(double height = 0) {
    MeshData mesh = *shape_mesh(Box{Vec3(1)}, std::make_shared<const Material>(Material{.name = "Bark"}));
    Primitive leaves = mesh.primitives.at(0);
    leaves.material = std::make_shared<const Material>(Material{.name = "Leaf.001", .alpha_mode = AlphaMode::mask});
    for (Vec3& position : leaves.positions) mesh.bounds.add(position += Vec3(4, 1, 0));
    mesh.primitives.push_back(leaves);
    return {.name = "bush", .transform = {{0, height, 0}}, .mesh = std::make_shared<const MeshData>(std::move(mesh))};
}

std::string bush_level(std::string_view keys) {
    return fmt::format(R"({{"objects": [{{"model": "a.glb", {}}}]}})", keys);
}

TEST_F(Advice, CardsInTheWayGetAWarningWhoseRemedyWorks) {
    const auto solid = load_nodes({ground(), bush()});
    EXPECT_NEAR(landing_height(solid, 4, 0), 2, 0.01);
    const std::string remedy = R"("material-collision": {"Leaf.001": "none"})";
    EXPECT_TRUE(contains(solid->summary().advice.at(0), remedy));

    const auto mended = load_text(bush_level(remedy));
    EXPECT_NEAR(landing_height(mended, 4, 0), 0, 0.01);
    EXPECT_NEAR(landing_height(mended, 0, 0), 1, 0.01) << "the rest of the mesh stays solid";
    EXPECT_TRUE(mended->summary().advice.empty());
    EXPECT_TRUE(load_nodes({ground(), bush(3)})->summary().advice.empty()) << "they are overhead";
}

TEST_F(Advice, TheLastAndNearestRuleForAMaterialWins) {
    add_model("a.glb", {ground(), bush()});
    const auto excepted = load_text(bush_level(R"("material-collision": {"*": "none", "leaf*": "mesh"})"));
    EXPECT_NEAR(landing_height(excepted, 4, 0), 2, 0.01);
    EXPECT_NEAR(landing_height(excepted, 0, 0), 0, 0.01);
    EXPECT_TRUE(excepted->summary().advice.empty());

    const auto nested = load_text(bush_level(R"("material-collision": {"*": "none"},
        "overrides": {"bush": {"collision": "convex", "material-collision": {"bark": "mesh"}}})"));
    EXPECT_NEAR(landing_height(nested, 0, 0), 1, 0.01);
    EXPECT_NEAR(landing_height(nested, 2, 0), 0, 0.01) << "the hull leaves out the leaves";

    EXPECT_TRUE(contains(load_text(bush_level(R"("material-collision": {"brak": "none"})"))->warnings().at(0),
                         "no material named 'brak'"));
    EXPECT_TRUE(contains(error_of([&] { return load_text(bush_level(R"("material-collision": {"bark": "no"})")); }),
                         "a.level.json:1: 'bark' cannot be 'no'"));
}

TEST_F(Advice, AHiddenNodeHidesItsChildrenAndTheirLightsButStillCollides) {
    Node child = block("child", {-1, 0, -1}, {1, 1, 1});
    child.parent = 1;
    child.light = LightData{};
    const auto level = load_nodes({ground(), {.name = "hidden", .visible = false}, child});
    const Sandbox sandbox(level);
    EXPECT_EQ(sandbox.world().find("child")->get<Mesh>(), nullptr);
    EXPECT_EQ(sandbox.world().find("child")->get<Light>(), nullptr);
    EXPECT_NEAR(landing_height(level, 0, 0), 1, 0.01);
}

TEST(ObjectPath, IsTheShortestThatTellsAnObjectFromItsNamesakes) {
    World world;
    GameObject& hall = world.create("hall");
    GameObject& first = hall.create("kit.001").create("wall");
    GameObject& second = hall.create("kit.002").create("").create("wall");
    hall.create("crate");
    GameObject& twin = hall.create("crate");
    const ObjectPaths paths;
    for (const auto& [object, path] : {std::pair(&hall, "hall"),
                                       {&first, "kit.001/wall"},
                                       {&second, "kit.002/wall"},
                                       {second.parent(), "kit.002"},
                                       {&twin, "crate#2"}}) {
        EXPECT_EQ(object_path(*object), path);
        EXPECT_EQ(paths.of(*object), path);
    }
}
} // namespace
} // namespace amble::testing
