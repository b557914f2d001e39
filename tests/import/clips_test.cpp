#include "amble/replay/check.hpp"
#include "amble/replay/recorder.hpp"
#include "amble/world/components/mesh.hpp"
#include "amble/world/sandbox.hpp"
#include "import/assimp_leaks.hpp"
#include "import/samples.hpp"

namespace amble::testing {
namespace {
class Clips : public Importing {
protected:
    // The first node is named 'mover', and the clip drives that path of it from those accessors.
    std::string glb_with(std::string_view path, std::size_t input, std::size_t output, std::string_view sampler = "",
                         const std::string& rest = triangle_mesh +
                                                   R"("nodes": [{"name": "mover", "mesh": 0}, {"mesh": 0}])") {
        return writer.glb(fmt::format(R"({}, "animations": [{{"name": "go-loop",
            "samplers": [{{"input": {}, "output": {} {}}}],
            "channels": [{{"sampler": 0, "target": {{"node": 0, "path": "{}"}}}}]}}])",
                                      rest, input, output, sampler, path));
    }

    std::size_t one_second() { return writer.accessor<float>({0, 1}, 1); }

    // The corners of the mesh of the object with that name, in the world, half a second into the clips.
    std::vector<DVec3> corners_halfway(std::string_view file, std::string_view bytes, std::string_view name,
                                       const LevelOptions& options = {}) {
        World world({.settings = default_settings(Defaults::format_2)});
        Level::load(folder.write(file, bytes), options, import_model)->populate(world);
        for (int tick = 0; tick < 30; ++tick) world.step();
        const GameObject& object = *world.find(name);
        const Primitive part = object.get<Mesh>()->posed()->primitives.at(0);
        std::vector<DVec3> corners;
        corners.reserve(part.indices.size());
        for (const std::uint32_t index : part.indices)
            corners.push_back(object.placement() * DVec3(part.positions[index]));
        return corners;
    }

    static void expect_corners(const std::vector<DVec3>& seen, const std::vector<DVec3>& wanted,
                               double tolerance = 1e-5) {
        ASSERT_EQ(seen.size(), wanted.size());
        for (std::size_t i = 0; i < seen.size(); ++i)
            EXPECT_LT(distance(seen[i], wanted[i]), tolerance)
                << i << ": " << seen[i].x << " " << seen[i].y << " " << seen[i].z;
    }

    GlbWriter writer = triangle_glb();
};

// A half turn about Y is 0, 1, 0, 0; halfway there, +X has become -Z.
TEST_F(Clips, KeysFollowTheScaleAndTheUpAxis) {
    const std::size_t times = one_second();
    const std::string moved = glb_with("translation", times, writer.accessor<float>({0, 0, 0, 2, 4, 6}, 3));
    expect_corners(corners_halfway("a.glb", moved, "mover", {.scale = 2, .up = UpAxis::z}),
                   {{2, 6, -4}, {6, 6, -4}, {2, 0, -6}});
    const std::string turned = glb_with(
        "rotation", times, writer.accessor<std::int8_t>({0, 0, 0, 127, 0, 127, 0, 0}, 4, R"(, "normalized": true)"));
    expect_corners(corners_halfway("a.glb", turned, "mover", {.up = UpAxis::z}), {{0, 0, 0}, {0, -2, 0}, {-3, 0, -1}});
    const std::string grown = glb_with("scale", times, writer.accessor<float>({1, 1, 1, 1, 1, 3}, 3));
    expect_corners(corners_halfway("a.glb", grown, "mover", {.up = UpAxis::z}), {{0, 0, 0}, {2, 0, 0}, {0, -6, -1}});
}

TEST_F(Clips, AMeshFarFromItsNodeStillTurnsAboutThatNode) {
    writer = {};
    writer.accessor<float>({1000, 0, 0, 1002, 0, 0, 1000, 1, -3}, 3);
    const std::size_t times = one_second();
    const std::string turned = glb_with("rotation", times, writer.accessor<float>({0, 0, 0, 1, 0, 1, 0, 0}, 4));
    expect_corners(corners_halfway("a.glb", turned, "mover"), {{0, 0, -1000}, {0, 0, -1002}, {-3, 1, -1000}});
}

TEST_F(Clips, ASkinFollowsItsJointAndNotItsNode) {
    const std::size_t joints = writer.accessor(std::vector<std::uint8_t>(12, 0), 4);
    const std::size_t weights = writer.accessor<float>({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, 4);
    const std::size_t binds = writer.accessor<float>({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1}, 16);
    const std::string rest = fmt::format(R"("skins": [{{"joints": [0], "inverseBindMatrices": {}}}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0, "JOINTS_0": {}, "WEIGHTS_0": {}}}}}]}}],
        "nodes": [{{"translation": [1, 0, 0]}}, {{"name": "skin", "mesh": 0, "skin": 0, "translation": [0, 70, 0]}}])",
                                         binds, joints, weights);
    const std::size_t times = one_second();
    const std::string bytes = glb_with("translation", times, writer.accessor<float>({1, 0, 0, 1, 0, 8}, 3), "", rest);
    expect_corners(corners_halfway("a.glb", bytes, "skin", {.scale = 2, .up = UpAxis::z}),
                   {{0, 8, 0}, {4, 8, 0}, {0, 2, -2}});
}

TEST_F(Clips, MorphTargetsAddUpByTheirWeights) {
    const std::size_t up = writer.accessor<float>({0, 1, 0, 0, 1, 0, 0, 1, 0}, 3);
    const std::string rest = fmt::format(R"("nodes": [{{"name": "mover", "mesh": 0}}], "meshes": [{{"weights": [1, 0],
        "primitives": [{{"attributes": {{"POSITION": 0}}, "targets": [{{"POSITION": {}}}, {{"POSITION": 0}}]}}]}}])",
                                         up);
    const std::size_t times = one_second();
    const std::string bytes = glb_with("weights", times, writer.accessor<float>({0, 0, 4, 2}, 1), "", rest);
    expect_corners(corners_halfway("a.glb", bytes, "mover"), {{0, 2, 0}, {4, 2, 0}, {0, 4, -6}});
}

TEST_F(Clips, AChannelThatOnlyHoldsTheRestPoseIsDropped) {
    const std::size_t times = one_second();
    const auto model =
        import("a.glb", glb_with("scale", times, writer.accessor<float>({1, 1, 1, 0.9999999f, 1, 1}, 3)));
    EXPECT_TRUE(model->clips.at(0).channels.empty());
    EXPECT_EQ(model->clips[0].duration, 1);
}

TEST_F(Clips, BadKeysAreAnErrorThatNamesTheNodeButOnlyIfClipsAreToPlay) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const std::size_t times = one_second(), places = writer.accessor<float>({0, 0, 0, 1, 1, 1}, 3);
    const std::size_t many = writer.accessor(R"({"componentType": 5126, "type": "SCALAR", "count": 60000000})");
    const std::vector<std::pair<std::string, std::string>> cases{
        {glb_with("translation", writer.accessor<float>({1, 0}, 1), places), "times that go backwards"},
        {glb_with("translation", writer.accessor<float>({0, nan}, 1), places), "not finite"},
        {glb_with("translation", times, writer.accessor<float>({0, 0, 0, nan, 0, 0}, 3)), "not finite"},
        {glb_with("translation", times, writer.accessor<float>({0, 0, 0, 1e20f, 0, 0}, 3)), "within the limit"},
        {glb_with("translation", times, 0), "has 9 numbers where its 2 keys need 6"},
        {glb_with("translation", times, places, R"(, "interpolation": "CUBICSPLINE")"), "keys need 18"},
        {glb_with("translation", times, places, R"(, "interpolation": "BEZIER")"), "not 'BEZIER'"},
        {glb_with("rotation", times, places), "gives 3 numbers where 4 are needed"},
        {glb_with("rotation", times, writer.accessor(std::vector<float>(8, 0), 4)), "zero length"},
        {glb_with("scale", times, 999), "has the index 999"}};
    for (const auto& [bytes, cause] : cases) {
        const auto level = Level::load(folder.write("a.glb", bytes), {}, import_model);
        const std::string error = error_of([&] { return Sandbox(level, {.defaults = Defaults::format_2}); });
        EXPECT_TRUE(contains(error, "a.glb:"));
        EXPECT_TRUE(contains(error, "node 'mover'"));
        EXPECT_TRUE(contains(error, cause));
        EXPECT_NO_THROW(Sandbox{level});
    }
    EXPECT_TRUE(contains(import("a.glb", glb_with("scale", many, places))->animation_fault,
                         "numbers in keys than the limit of 50000000"));
}

// fbx_sample with a one-second curve on a property of its node. A second is 46,186,158,000 of FBX's units.
std::string animated_fbx(const std::string& property, const std::string& axis, const std::string& values) {
    const std::string objects = R"(Objects: {
 AnimationStack: 10, "AnimStack::go-loop", "" {
 }
 AnimationLayer: 11, "AnimLayer::base", "" {
 }
 AnimationCurveNode: 12, "AnimCurveNode::T", "" {
 }
 AnimationCurve: 13, "AnimCurve::", "" {
  KeyTime: *2 {
   a: 0,46186158000
  }
  KeyValueFloat: *2 {
   a: )" + values + "\n  }\n }";
    const std::string links = fmt::format(
        "Connections: {{\n C: \"OO\",11,10\n C: \"OO\",12,11\n C: \"OP\",12,2, \"{}\"\n C: \"OP\",13,12, \"d|{}\"",
        property, axis);
    return replaced(replaced(fbx_sample, "Objects: {", objects), "Connections: {", links);
}

TEST_F(Clips, AnFbxNodeMovesAndTurnsAboutItsPivot) {
    expect_corners(corners_halfway("a.fbx", animated_fbx("Lcl Translation", "X", "60,260"), "ramp"),
                   {{1, 0, 0}, {3, 0, 0}, {1, 1, -3}});
    // Its pivot is 0.6 m along X, and Z is up in the file.
    const DQuat turn = rotation_from(40);
    std::vector<DVec3> turned = sample_triangle;
    for (DVec3& corner : turned) corner = DVec3(0.6, 0, 0) + turn * (corner - DVec3(0.6, 0, 0));
    expect_corners(corners_halfway("a.fbx", animated_fbx("Lcl Rotation", "Z", "0,80"), "ramp"), turned, 1e-4);
}

TEST_F(Clips, AnFbxSkinAndAnFbxBlendShapeMove) {
    excuse_assimp_leaks();
    // The curve goes to `target`. The mesh's node is at x = 60 and has no geometric offset.
    const auto with_parts = [](const std::string& fbx, const std::string& objects, const std::string& links,
                               const std::string& target) {
        const std::string plain =
            replaced(replaced(fbx, "GeometricTranslation", "Unused"), "12,2, ", "12," + target + ", ");
        return replaced(replaced(plain, "Objects: {", "Objects: {\n" + objects), "Connections: {",
                        "Connections: {\n" + links);
    };
    const std::string skin = R"( Model: 20, "Model::bone", "LimbNode" {
  Version: 232
  Properties70: {
   P: "Lcl Translation", "Lcl Translation", "", "A",500,0,0
  }
 }
 Deformer: 21, "Deformer::", "Skin" {
 }
 Deformer: 22, "SubDeformer::", "Cluster" {
  Indexes: *3 {
   a: 0,1,2
  }
  Weights: *3 {
   a: 1,1,1
  }
  Transform: *16 {
   a: 1,0,0,0,0,1,0,0,0,0,1,0,-440,0,0,1
  }
  TransformLink: *16 {
   a: 1,0,0,0,0,1,0,0,0,0,1,0,500,0,0,1
  }
 })";
    const std::vector<DVec3> moved{{0.6, 0, 0}, {2.6, 0, 0}, {0.6, 1, -3}};
    const std::string skin_links = " C: \"OO\",20,0\n C: \"OO\",21,1\n C: \"OO\",22,21\n C: \"OO\",20,22";
    expect_corners(corners_halfway("a.fbx",
                                   with_parts(animated_fbx("Lcl Translation", "X", "500,700"), skin, skin_links, "20"),
                                   "ramp"),
                   moved);

    // The same, with the mesh below three nodes whose moves add up to nothing.
    std::string nested = with_parts(animated_fbx("Lcl Translation", "X", "500,700"), skin, skin_links, "20");
    for (const auto& [id, x] : {std::pair{40, 900}, {41, -700}, {42, -200}}) {
        const std::string group =
            fmt::format("Objects: {{\n Model: {0}, \"Model::g{0}\", \"Null\" {{\n  Version: 232\n  Properties70: {{\n"
                        "   P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",{1},0,0\n  }}\n }}",
                        id, x);
        const std::string links = fmt::format("\"OO\",2,{0}\n C: \"OO\",{0},{1}\n", id, id == 40 ? 0 : id - 1);
        nested =
            replaced(replaced(nested, "Objects: {", group), fmt::format("\"OO\",2,{}\n", id == 40 ? 0 : id - 1), links);
    }
    expect_corners(corners_halfway("a.fbx", nested, "ramp"), moved);

    const std::string shape = R"( Geometry: 30, "Geometry::wide", "Shape" {
  Indexes: *3 {
   a: 0,1,2
  }
  Vertices: *9 {
   a: 200,0,0,200,0,0,200,0,0
  }
  Normals: *9 {
   a: 0,0,0,0,0,0,0,0,0
  }
 }
 Deformer: 31, "Deformer::shapes", "BlendShape" {
 }
 Deformer: 32, "SubDeformer::wide", "BlendShapeChannel" {
 })";
    const std::string shape_links = " C: \"OO\",31,1\n C: \"OO\",32,31\n C: \"OO\",30,32";
    expect_corners(
        corners_halfway("a.fbx",
                        with_parts(animated_fbx("DeformPercent", "DeformPercent", "0,100"), shape, shape_links, "32"),
                        "ramp"),
        moved);
}

// One second of keys for the X of the `place` of the node with that id.
std::string with_collada_clip(const std::string& text, const std::string& id, const std::string& values) {
    return replaced(text, "<library_visual_scenes>",
                    fmt::format(R"(<library_animations><animation id="go" name="go-loop">
<source id="t"><float_array id="ta" count="2">0 1</float_array><technique_common>
<accessor source="#ta" count="2"><param name="TIME" type="float"/></accessor></technique_common></source>
<source id="x"><float_array id="xa" count="2">{}</float_array><technique_common>
<accessor source="#xa" count="2"><param name="X" type="float"/></accessor></technique_common></source>
<sampler id="m"><input semantic="INPUT" source="#t"/><input semantic="OUTPUT" source="#x"/></sampler>
<channel source="#m" target="{}/place.X"/></animation></library_animations><library_visual_scenes>)",
                                values, id));
}

TEST_F(Clips, AColladaNodeAndAColladaSkinMove) {
    const std::vector<DVec3> moved{{1, 0, 0}, {3, 0, 0}, {1, 1, -3}};
    const std::string named = replaced(collada_sample, "<translate>", R"(<translate sid="place">)");
    expect_corners(corners_halfway("a.dae", with_collada_clip(named, "n", "100 300"), "ramp"), moved);
    const std::string skinned =
        skinned_collada(R"(<node id="hip" sid="bone" type="JOINT"><translate sid="place">400 0 0</translate></node>)");
    expect_corners(corners_halfway("a.dae", with_collada_clip(skinned, "hip", "400 600"), "ramp"), moved);
}

TEST_F(Clips, ARecordingThatBeginsInMidRideReplaysToTheBit) {
    writer = {};
    writer.accessor<float>({-9, 0, 9, 9, 0, 9, 0, 0, -9}, 3);
    const std::size_t times = one_second();
    const std::string lift = glb_with("translation", times, writer.accessor<float>({0, 0.1f, 0, 1, 3, 0}, 3));
    folder.write("a.glb", replaced(lift, "go-loop", "go-once"));
    const auto level = Level::load(folder / "a.glb", {}, import_model);
    auto sandbox =
        std::make_unique<Sandbox>(level, SandboxOptions{.spawn = DVec3(0, 0.1, 0), .defaults = Defaults::format_2});
    const auto command_at = [](int tick) { return tick % 100 == 5 ? Command{.keys = {Key::use}} : Command{}; };
    for (int tick = 0; tick < 30; ++tick) sandbox->step(command_at(tick));
    Recorder recorder(folder / "a.walk", sandbox);
    for (int tick = 30; tick < 136; ++tick) {
        sandbox->step(command_at(tick));
        recorder.record(command_at(tick));
    }
    recorder.finish();
    EXPECT_NEAR(sandbox->player().mover().feet().y, 1.55, 0.005); // Up, and then halfway down.

    const WalkResult result = check_walk(folder / "a.walk", level, {.tolerance = 0, .verify = true});
    EXPECT_TRUE(result.exact);
    EXPECT_TRUE(result.passed()) << describe(result);
}
} // namespace
} // namespace amble::testing
