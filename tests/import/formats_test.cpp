#include "amble/geometry/random.hpp"
#include "amble/support/error.hpp"
#include "import/samples.hpp"

namespace amble::testing {
namespace {
using Formats = Importing;

const std::vector<std::pair<std::string, std::string>> mesh_samples{
    {"text.ply", ply_header("ascii") + "0 0 0\n2 0 0\n0 1 -3\n3 0 1 2\n"},
    {"windows.ply", "\xEF\xBB\xBF" + ply_header("ascii") + "0 0 0\r\n\r\n2 0 0\r\n0 1 -3\r\n3 0 1 2"},
    {"binary.ply", ply_header("binary_little_endian") + triangle_floats + "\x03" + bytes_of<int>({0, 1, 2})},
    {"text.stl", "SOLID a\r\nFACET NORMAL 0 0 0\r\nOUTER LOOP\r\nVERTEX 0 0 0\r\nVERTEX 2 0 0\r\nVERTEX 0 1 -3\r\n"
                 "ENDLOOP\r\nENDFACET\r\nENDSOLID"},
    {"binary.stl",
     "solid" + std::string(75, ' ') + bytes_of<int>({1, 0, 0, 0}) + triangle_floats + std::string(2, '\0')}};

TEST_F(Formats, FbxAndColladaBringTheirUnitsAndUpAxis) {
    for (const auto& model : {import("a.fbx", fbx_sample), import("a.dae", collada_sample)}) {
        EXPECT_TRUE(has_corners(*model, sample_triangle));
        ASSERT_EQ(model->nodes.size(), 1U);
        EXPECT_EQ(model->nodes[0].name, "ramp");
        EXPECT_EQ(model->nodes[0].transform.rotation, Transform{}.rotation);
    }
    EXPECT_EQ(import("a.fbx", fbx_sample)->nodes[0].extras, R"({"points": 7})");
}

std::string collada_joint(std::string_view attributes, int x = 400) {
    return fmt::format(R"(<node type="JOINT" sid="bone" {}><translate>{} 0 0</translate></node>)", attributes, x);
}

TEST_F(Formats, AColladaSkinFindsItsJointWhateverThatIsNamed) {
    // The mesh's own node is named "ramp", and comes first.
    for (const char* attributes : {R"(id="k" name="knee")", R"(id="k" name="ramp")", R"(id="k")", ""}) {
        const auto model = import("a.dae", skinned_collada(collada_joint(attributes)));
        EXPECT_TRUE(has_corners(*model, sample_triangle, 1e-5)) << attributes;
        EXPECT_EQ(warnings_of(*model), "");
    }
}

TEST_F(Formats, AColladaSkinWhoseJointIsAbsentOrInDoubtIsAWarning) {
    EXPECT_TRUE(contains(warnings_of(*import("a.dae", skinned_collada(""))), "joints are not in the scene"));
    const std::string twins = collada_joint(R"(id="one")") + collada_joint(R"(id="other")", 700);
    EXPECT_TRUE(contains(warnings_of(*import("a.dae", skinned_collada(twins))), "may stand on the wrong one"));
}

TEST_F(Formats, PlyAndStlOpenWholeOrNotAtAll) {
    for (const auto& [name, bytes] : mesh_samples) {
        EXPECT_TRUE(has_corners(*import(name, bytes), sample_triangle, 0)) << name;
        EXPECT_TRUE(contains(refusal(name, bytes.substr(0, bytes.size() - 3)), name + ": is cut short"));
    }
}

// FBX, Collada and PLY reach assimp nearly as they are, and it can crash on them: the program guards against that.
TEST_F(Formats, DamagedObjAndGltfGiveAnErrorOrASoundModel) {
    GlbWriter writer = triangle_glb();
    writer.accessor<std::uint16_t>({0, 1, 2}, 1);
    writer.view(png());
    const std::string members =
        R"("images": [{"bufferView": 2}], "textures": [{"source": 0}], "materials": [{"normalTexture": {"index": 0}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 0}, "indices": 1, "material": 0, "mode": 4}]}],
        "scenes": [{"nodes": [0]}], "nodes": [{"children": [1], "scale": [1, 2, 3]}, {"mesh": 0, "rotation": [0, 1, 0, 0]}])";
    const std::string mtl = "newmtl m\nKd 1 0.5 0\nd 0.5\nmap_Kd -s 1 2 a.png\nmap_d a.png\n";
    const std::string obj = "mtllib a.mtl\nusemtl m\no a\nv 0 0 0 1 0 0\nv 2 0 0\nv 0 1 -3\nv 1 1 1\nvt 0 1\nvn 0 1 "
                            "0\nf 1/1/1 2/1/1 3/1/1 -1/1/1\nf 1 2 3\n";
    folder.write("a.png", png());

    Random random(1);
    const auto damaged = [&](std::string bytes) {
        const auto pick = [&](std::size_t count) { return static_cast<std::size_t>(random.bits() % count); };
        constexpr std::string_view likely = "0123456789-e./\\ \n";
        const std::size_t place = pick(bytes.size()), kind = pick(8);
        if (kind == 0) return bytes.substr(0, place);
        bytes[place] = kind == 1 ? static_cast<char>(pick(256)) : likely[pick(likely.size())];
        return bytes;
    };
    int loaded = 0, refused = 0;
    for (int round = 0; round < 600; ++round) {
        folder.write("a.mtl", damaged(mtl));
        try {
            const auto model =
                round % 2 == 0 ? import("a.obj", damaged(obj)) : import("a.glb", damaged(writer.glb(members)));
            ASSERT_TRUE(std::isfinite(statistics_of(*model).area)) << round;
            ++loaded;
        } catch (const Error& error) {
            ASSERT_TRUE(contains(error.what(), (folder / "a.").string()));
            ++refused;
        }
    }
    EXPECT_GT(std::min(loaded, refused), 80);
}
} // namespace
} // namespace amble::testing
