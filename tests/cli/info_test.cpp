#include "amble/model/limits.hpp"
#include "amble/support/platform/files.hpp"
#include "cli/program.hpp"
#include "testing/model_parts.hpp"
#include "testing/system.hpp"

namespace amble::testing {
namespace {
using Info = Program;

// A floor of 32 x 20 m with a wall 3 m high along one side, in centimetres with Z up.
const std::string yard_in_centimetres =
    "mtllib yard.mtl\nv 0 0 0\nv 3200 0 0\nv 3200 2000 0\nv 0 2000 0\nv 0 0 300\nv 3200 0 300\n"
    "usemtl a\nf 1 2 3 4\nusemtl b\nf 1 5 6 2\n";

TEST_F(Info, DescribesALevelAsJson) {
    folder.write("yard.obj", yard_in_centimetres);
    folder.write("yard.mtl", "newmtl a\nmap_Kd a.png\nnewmtl b\nmap_Kd \"t\xFCr.png\"\nmap_Ke a.png\n");
    folder.write("a.png", png());
    ASSERT_EQ(amble({"info", "yard.obj", "--json", "--scale", "0.01", "--up", "z"}), 0) << errors;
    const Json info = Json::parse(output);
    EXPECT_EQ(info["triangles"].whole(), 4U);
    EXPECT_EQ(info["area"].number(), 32 * 20 + 32 * 3);
    EXPECT_EQ(info["bounds"].dump(), R"({"min": [0, 0, -20], "max": [32, 3, 0]})");
    EXPECT_EQ(info["textures"].dump(), "{\"loaded\": 1, \"missing\": [\"t\xC3\xBCr.png\"]}");
    EXPECT_EQ(info["materials"].whole(), 2U);
    EXPECT_NEAR(info["spawn"].numbers(3)[1], 0, 0.005);
    EXPECT_EQ(info["warnings"].items().size(), 1U);
}

TEST_F(Info, SaysWhichFlagsALevelSeemsToNeed) {
    folder.write("yard.obj", yard_in_centimetres);
    EXPECT_EQ(amble({"info", "yard.obj"}), 0);
    EXPECT_TRUE(contains(output, "3200 m wide, 2000 m high, 300 m deep"));
    EXPECT_TRUE(contains(errors, "3,200 m across, with walls 300 m high: if this is centimetres, use --scale 0.01"));
    EXPECT_TRUE(contains(errors, "seems to lie on its side: try --up z"));
}

// The model crosses from the importing process in blocks, and large arrays go between them.
TEST_F(Info, LargeAndSharedMeshesArriveWhole) {
    GlbWriter writer;
    std::vector<float> corners;
    for (int i = 0; i < 5000; ++i) {
        const auto x = static_cast<float>(i);
        corners.insert(corners.end(), {x, 0, 0, x, 0, 2, x + 1, 0, 0});
    }
    writer.accessor(corners, 3);
    std::string nodes = R"("nodes": [{"mesh": 0}, {"mesh": 0, "scale": [1, 1, 2]})";
    for (int i = 0; i < 2000; ++i) nodes += R"(, {"name": "empty"})";
    folder.write("row.glb", writer.glb(triangle_mesh + nodes + "]"));
    ASSERT_EQ(amble({"info", "row.glb", "--json"}), 0) << errors;
    const Json info = Json::parse(output);
    EXPECT_EQ(info["area"].number(), 15'000);
    EXPECT_EQ(info["objects"].whole(), 2002U);
    EXPECT_EQ(info["meshes"].whole(), 1U);
}

// Clips, skins and physics cross from the importing process too.
TEST_F(Info, ListsClipsAndSaysWhenTheyAreIdle) {
    const std::string seed = read_file("tests/fuzz/gltf/seed-motion", limits::file_bytes);
    folder.write("a.gltf", seed);
    ASSERT_EQ(amble({"info", "a.gltf", "--json"}), 0) << errors;
    EXPECT_EQ(Json::parse(output)["clips"].dump(),
              R"([{"name": "wave", "file": "a.gltf", "seconds": 2, "loops": false}])");
    folder.write("a.level.json", R"({"objects": [{"model": "a.gltf"}]})");
    EXPECT_EQ(amble({"info", "a.level.json"}), 0);
    EXPECT_TRUE(contains(output, "'wave', 2 s, one way, in a.gltf"));
    EXPECT_TRUE(contains(errors, "leave its animation and glTF physics idle"));

    folder.write("a.gltf", replaced(seed, "STEP", "HOP"));
    EXPECT_EQ(amble({"info", "a.gltf"}), 2);
    EXPECT_TRUE(contains(errors, "a.gltf:1: node 'arm': in the clip 'wave', 'interpolation' must be"));
    EXPECT_EQ(amble({"info", "a.gltf", "--animations", "off"}), 0);
}

TEST_F(Info, WhatCannotBeReadIsStatusTwoWithItsName) {
    // assimp 5.2 follows this node into itself until its stack runs out.
    folder.write(
        "loop.dae",
        R"(<COLLADA version="1.4.1"><library_nodes><node id="a"><instance_node url="#a"/></node></library_nodes>
        <library_visual_scenes><visual_scene id="s"><node><instance_node url="#a"/></node></visual_scene></library_visual_scenes>
        <scene><instance_visual_scene url="#s"/></scene></COLLADA>)");
    ASSERT_TRUE(on_windows || make_pipe(folder / "pipe.obj"));
    for (const std::string name : {"loop.dae", "pipe.obj", "absent.glb", "absent.level.json"}) {
        EXPECT_EQ(amble({"info", name}), 2);
        EXPECT_TRUE(contains(errors, "amble: " + name + ": "));
    }
}
} // namespace
} // namespace amble::testing
