#include "amble/geometry/angles.hpp"
#include "world/level/levels.hpp"

namespace amble::testing {
namespace {
using Spawn = Levels;

// Storeys of 3 m on a slab, each `half` from its middle to its walls, under a flat roof with a parapet.
// Its door, if it has one, is a gap of 1 m at one end of a wall.
std::vector<Node> house(const DVec3& middle, const DVec2& half, int storeys, bool door = false) {
    std::vector<Node> nodes;
    const double top = 3.0 * storeys + 1;
    for (int storey = 0; storey <= storeys; ++storey)
        nodes.push_back(block("slab", middle + DVec3(-half.x, 3 * storey - 0.2, -half.y),
                              middle + DVec3(half.x, 3 * storey, half.y)));
    for (const double side : {-1, 1}) {
        nodes.push_back(block("wall", middle + DVec3(side * half.x - 0.1, 0, -half.y),
                              middle + DVec3(side * half.x + 0.1, top, half.y)));
        nodes.push_back(block("wall", middle + DVec3(-half.x + (door && side > 0 ? 1.1 : 0), 0, side * half.y - 0.1),
                              middle + DVec3(half.x, top, side * half.y + 0.1)));
    }
    return nodes;
}

// One mesh of level squares, each given by its middle and half its side.
Node sheets(const std::vector<std::pair<Vec3, float>>& squares) {
    MeshData mesh{.primitives = {{}}};
    Primitive& part = mesh.primitives[0];
    for (const auto& [middle, half] : squares) {
        for (const Vec2& corner : {Vec2(-1, -1), Vec2(-1, 1), Vec2(1, 1), Vec2(-1, -1), Vec2(1, 1), Vec2(1, -1)}) {
            part.indices.push_back(static_cast<std::uint32_t>(part.positions.size()));
            mesh.bounds.add(part.positions.emplace_back(middle + Vec3(corner.x, 0, corner.y) * half));
        }
    }
    return {.name = "sheets", .mesh = std::make_shared<const MeshData>(std::move(mesh))};
}

TEST_F(Spawn, IsOnTheGroundFloorInsideAHouseOnAVastPlain) {
    std::vector<Node> nodes = house({300, 0.3, -200}, {5, 4}, 3, true);
    nodes.push_back(sheets({{{0, 0, 0}, 1000}}));
    const Start start = start_of(*load_nodes(nodes));
    EXPECT_EQ(start.reason, Start::Reason::found);
    EXPECT_TRUE((DBounds{{296, 0.3, -203}, {304, 0.305, -197}}.contains(start.feet)))
        << start.feet.x << " " << start.feet.y << " " << start.feet.z;
}

TEST_F(Spawn, IsOnATerrainAndNotOnThePlaneBeneathIt) {
    std::vector<Node> nodes{sheets({{{0, -5, 0}, 1000}, {{0, 0, 0}, 40}})};
    for (const double x : {-12, 0, 12}) nodes.push_back(block("house", {x - 3, 0, -3}, {x + 3, 5, 3}));
    const Start start = start_of(*load_nodes(nodes));
    EXPECT_NEAR(start.feet.y, 0, 0.005);
    EXPECT_TRUE(std::abs(start.feet.z) > 3 || std::abs(std::abs(start.feet.x) - 6) < 3) << "inside a solid block";
}

bool is_within(const Start& start, double half) {
    return std::abs(start.feet.x) < half && std::abs(start.feet.z) < half;
}

TEST_F(Spawn, IsOutsideASealedBlockOfAnySize) {
    for (const float half : {2.0f, 4.0f, 15.0f, 40.0f}) {
        const Start start = start_of(
            *load_nodes({sheets({{{0, 0, 0}, half + 5}}), block("block", {-half, 0, -half}, {half, 3, half})}));
        EXPECT_FALSE(is_within(start, half)) << half;
        EXPECT_NEAR(start.feet.y, 0, 0.005) << half;
    }
}

TEST_F(Spawn, IsOutsideEveryDoorlessHouseOfAVillage) {
    std::vector<Node> nodes{sheets({{{0, 0, 0}, 200}})};
    for (const double x : {-12, 0, 12})
        for (const double z : {-12, 0, 12})
            for (const Node& part : house({x, 0.1, z}, {4, 4}, 2)) nodes.push_back(part);
    const Start start = start_of(*load_nodes(nodes));
    EXPECT_NEAR(start.feet.y, 0, 0.005) << "the floors of the houses are higher than the street";
}

TEST_F(Spawn, StaysInARoomWithOnlyALedgeAndARoofOutside) {
    std::vector<Node> nodes = house({0, 0, 0}, {5, 5}, 1);
    nodes.push_back(sheets({{{0, 0, 0}, 6.5}}));
    const Start start = start_of(*load_nodes(nodes));
    EXPECT_TRUE(is_within(start, 5));
    EXPECT_NEAR(start.feet.y, 0, 0.005);
}

TEST_F(Spawn, StaysInAFurnishedInteriorThatStandsOnAPlain) {
    std::vector<Node> nodes = house({0, 0.1, 0}, {6, 6}, 1);
    nodes.push_back(sheets({{{0, 0, 0}, 200}}));
    EXPECT_FALSE(is_within(start_of(*load_nodes(nodes)), 6)) << "it is empty";
    for (const double x : {-4.0, -1.5, 1.5, 4.0})
        for (const double z : {-4, 4})
            nodes.push_back(block("table", {x - 0.4, 0.1, z - 0.4}, {x + 0.4, 0.9, z + 0.4}));
    EXPECT_TRUE(is_within(start_of(*load_nodes(nodes)), 6));
}

TEST_F(Spawn, StaysInAHouseWhoseDoorIsShutButCanMove) {
    std::vector<Node> nodes = house({0, 0.1, 0}, {5, 5}, 1, true);
    nodes.push_back(sheets({{{0, 0, 0}, 200}}));
    nodes.push_back(block("door", {-4.9, 0.1, 4.95}, {-3.9, 2.9, 5.05}));
    EXPECT_FALSE(is_within(start_of(*load_nodes(nodes)), 5));
    nodes.back().name = "door-rigid";
    EXPECT_TRUE(is_within(start_of(*load_nodes(nodes)), 5));
}

TEST_F(Spawn, StaysInAWalledArenaOnAPlain) {
    std::vector<Node> nodes = house({0, 0.1, 0}, {8, 8}, 1);
    nodes.erase(nodes.begin() + 1); // The roof.
    nodes.push_back(sheets({{{0, 0, 0}, 200}}));
    EXPECT_TRUE(is_within(start_of(*load_nodes(nodes)), 8));
}

TEST_F(Spawn, IsAtADeclaredSpawnPointOnlyWithTheNewDefaults) {
    const auto level = load_nodes({ground(), {.name = "red base", .transform = {{7, 0, 3}}, .spawn_point = true}});
    EXPECT_LT(glm::distance(Sandbox(level, {.defaults = Defaults::format_2}).start().feet, DVec3(7, 0, 3)), 0.005);
    const Sandbox old(level);
    EXPECT_EQ(old.start().reason, Start::Reason::found);
    EXPECT_TRUE(contains(old.idle_warning().value_or(""), "glTF spawn point"));
}

TEST_F(Spawn, FacesAlongACorridor) {
    const Start start = start_of(*load_nodes(house({0, 0, 0}, {15, 1}, 1)));
    EXPECT_NEAR(start.feet.y, 0, 0.005);
    EXPECT_EQ(std::abs(start.yaw), 90);
}

TEST_F(Spawn, HasHeadRoomForTheBodyInUse) {
    const auto level = load_nodes(house({0, 0, 0}, {6, 6}, 1));
    EXPECT_NEAR(start_of(*level, {.body = BodyShape::sphere}).feet.y, 0, 0.005);
    EXPECT_NEAR(start_of(*level, {.height = 2.9}).feet.y, 3, 0.005) << "only the roof has room";
}

TEST_F(Spawn, SaysSoWhenThereIsNoFloor) {
    Node wall = sheets({{{0, 0, 0}, 5}});
    wall.transform.rotation = rotation_from(0, 90);
    EXPECT_EQ(start_of(*load_nodes({wall})).reason, Start::Reason::no_floor);
    EXPECT_EQ(start_of(*load_text("{}")).reason, Start::Reason::no_floor);
}

TEST_F(Spawn, IsAtAMarkerOrElseUnderACamera) {
    const Node camera{.transform = {{4, 5, 6}, rotation_from(30, -20)}, .camera = true};
    const Start under_camera = start_of(*load_nodes({ground(), camera}));
    EXPECT_LT(glm::distance(under_camera.feet, DVec3(4, 0, 6)), 0.005);
    EXPECT_FLOAT_EQ(under_camera.yaw, 30);
    EXPECT_EQ(start_of(*load_nodes({ground(), {.transform = {{40, 5, 6}}, .camera = true}})).reason,
              Start::Reason::found);

    for (const char* name : {"Spawn", "player start", "PlayerStart.001", "player_start"}) {
        const Start start =
            start_of(*load_nodes({ground(), camera, {.name = name, .transform = {{-7, 0, 1}, rotation_from(-90)}}}));
        EXPECT_LT(glm::distance(start.feet, DVec3(-7, 0, 1)), 0.005) << name;
        EXPECT_FLOAT_EQ(start.yaw, -90);
    }
    EXPECT_LT(
        glm::distance(start_of(*load_nodes({ground(), block("spawn", {2, 0, 2}, {3, 2, 3})})).feet, DVec3(2.5, 0, 2.5)),
        0.005);
    EXPECT_EQ(start_of(*load_nodes({ground(), {.name = "spawner", .transform = {{5, 0, 5}}}})).reason,
              Start::Reason::found);
}
} // namespace
} // namespace amble::testing
