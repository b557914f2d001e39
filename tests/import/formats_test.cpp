#include <tiffio.h>

#include "amble/geometry/random.hpp"
#include "amble/support/error.hpp"
#include "import/assimp_leaks.hpp"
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

std::string fbx_with(std::string_view objects, std::string_view connections) {
    return replaced(fbx_sample, "}\nConnections: {\n",
                    fmt::format("{}\n}}\nConnections: {{\n{}\n", objects, connections));
}

TEST_F(Formats, AnFbxEmptyLosesTheHundredfoldScaleThatCancelsCentimetres) {
    const auto scale_of_empty = [&](int root_scale) {
        const std::string scaling = fmt::format(R"(P: "Lcl Scaling", "Lcl Scaling", "", "A",{0},{0},{0})", root_scale);
        const std::string empty = fmt::format("Model: 3, \"Model::exit\", \"Null\" {{\nVersion: 232\nProperties70: {{\n"
                                              "P: \"Lcl Scaling\", \"Lcl Scaling\", \"\", \"A\",{0},{0},{0}\n}}\n}}",
                                              3 * root_scale);
        const std::string text =
            replaced(fbx_with(empty, R"(C: "OO",3,0)"), "P: \"points\"", scaling + "\nP: \"points\"");
        const auto model = import("a.fbx", text);
        return std::ranges::find(model->nodes, "exit", &Node::name)->transform.scale.x;
    };
    EXPECT_NEAR(scale_of_empty(100), 3, 1e-5);
    EXPECT_NEAR(scale_of_empty(1), 3, 1e-5) << "this file is truly in centimetres";
}

TEST_F(Formats, AnFbxTextureReplacesItsDiffuseColour) {
    folder.write("a.png", png());
    const std::string objects = R"(Material: 4, "Material::paint", "" {
Properties70: {
P: "DiffuseColor", "Color", "", "A",0.5,0,0
}
}
Texture: 5, "Texture::map", "" {
RelativeFilename: "a.png"
})";
    const auto color = [&](const std::string& more) {
        const std::string layer = "LayerElementMaterial: 0 {\nMappingInformationType: \"AllSame\"\n"
                                  "ReferenceInformationType: \"IndexToDirect\"\nMaterials: *1 {\na: 0\n}\n}\n"
                                  "Layer: 0 {\nLayerElement: {\nType: \"LayerElementMaterial\"\nTypedIndex: 0\n}\n}\n";
        const std::string text =
            replaced(fbx_with(objects, "C: \"OO\",4,2\n" + more), "  Vertices:", layer + "Vertices:");
        return first_primitive(*import("a.fbx", text)).material->base_color;
    };
    EXPECT_EQ(color(""), Vec4(0.5, 0, 0, 1));
    EXPECT_EQ(color(R"(C: "OP",5,4, "DiffuseColor")"), Vec4(1));
}

TEST_F(Formats, AnFbxIsCalledDamagedOnlyIfItIsNotWhole) {
    excuse_assimp_leaks();
    const std::string too_old = refusal("a.fbx", replaced(fbx_sample, "FBXVersion: 7400", "FBXVersion: 6100"));
    EXPECT_TRUE(contains(too_old, "looks whole, but assimp cannot read it"));
    EXPECT_FALSE(contains(too_old, "damaged"));
    EXPECT_TRUE(contains(refusal("a.fbx", fbx_sample.substr(0, fbx_sample.size() / 2)), "is damaged or cut short"));
}

TEST_F(Formats, AnFbxShapeWeightThatIsDroppedIsAWarning) {
    for (const int percent : {0, 50}) {
        const std::string channel =
            fmt::format("Deformer: 6, \"SubDeformer::dent\", \"BlendShapeChannel\" {{\nDeformPercent: {}\n}}", percent);
        const std::string warnings = warnings_of(*import("a.fbx", fbx_with(channel, "")));
        EXPECT_EQ(warnings.find("shape keys") != std::string::npos, percent > 0);
    }
}

TEST_F(Formats, AColladaShapeWeightThatIsDroppedIsAWarning) {
    excuse_assimp_leaks();
    for (const double weight : {0.0, 0.5}) {
        const std::string morph = fmt::format(R"(<library_controllers><controller id="c"><morph source="#g">
<source id="t"><IDREF_array id="ta" count="1">g</IDREF_array><technique_common>
<accessor source="#ta" count="1"><param name="IDREF" type="IDREF"/></accessor></technique_common></source>
<source id="w"><float_array id="wa" count="1">{}</float_array><technique_common>
<accessor source="#wa" count="1"><param name="MORPH_WEIGHT" type="float"/></accessor></technique_common></source>
<targets><input semantic="MORPH_TARGET" source="#t"/><input semantic="MORPH_WEIGHT" source="#w"/></targets>
</morph></controller></library_controllers><library_visual_scenes>)",
                                              weight);
        try {
            const auto model = import("a.dae", replaced(collada_sample, "<library_visual_scenes>", morph));
            EXPECT_EQ(warnings_of(*model).find("shape keys") != std::string::npos, weight > 0);
        } catch (const Error& error) { // assimp 5.2 reads no morphs.
            EXPECT_TRUE(contains(error.what(), "looks whole, but assimp cannot read it"));
        }
    }
}

TEST_F(Formats, AColladaSpotEndsAtHalfOfItsFalloffAngleFromItsAxis) {
    const std::string lights = R"(<library_lights><light id="l"><technique_common><spot><color>1 1 1</color>
        <falloff_angle>60</falloff_angle><falloff_exponent>0.15</falloff_exponent></spot></technique_common></light>
        </library_lights><library_visual_scenes>)";
    const auto model =
        import("a.dae", replaced(replaced(collada_sample, "<library_visual_scenes>", lights), "</visual_scene>",
                                 R"(<node id="s1" name="s1"><instance_light url="#l"/></node></visual_scene>)"));
    const auto lamp = std::ranges::find_if(model->nodes, [](const Node& node) { return node.light.has_value(); });
    ASSERT_NE(lamp, model->nodes.end());
    EXPECT_NEAR(lamp->light.value_or(LightData{}).outer_angle, 30, 1e-4);
}

TEST_F(Formats, TiffOpensTopDownWithStraightAlphaInEitherByteOrder) {
    std::vector<std::uint8_t> pixels{255, 0, 0, 255, 0, 255, 0, 51}; // One wide and two high.
    for (const char* mode : {"wl", "wb", "w8"}) {
        TIFF* tiff = TIFFOpen((folder / "a.tif").string().c_str(), mode);
        const std::uint16_t alpha = EXTRASAMPLE_UNASSALPHA;
        for (const auto& [tag, value] : {std::pair(TIFFTAG_IMAGEWIDTH, 1),
                                         {TIFFTAG_IMAGELENGTH, 2},
                                         {TIFFTAG_BITSPERSAMPLE, 8},
                                         {TIFFTAG_SAMPLESPERPIXEL, 4},
                                         {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB},
                                         {TIFFTAG_COMPRESSION, COMPRESSION_LZW}})
            TIFFSetField(tiff, tag, value);
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &alpha);
        TIFFWriteEncodedStrip(tiff, 0, pixels.data(), std::ssize(pixels));
        TIFFClose(tiff);
        const auto model = import_model(folder / "a.tif", {.lone_image = true});
        ASSERT_TRUE(model->lone_image) << warnings_of(*model);
        EXPECT_EQ(model->lone_image->pixels, pixels);
    }
    const std::string whole = folder.read("a.tif");
    EXPECT_TRUE(contains(warnings_of(*import("b.tif", whole.substr(0, 40), {.lone_image = true})), "is damaged"));
}
} // namespace
} // namespace amble::testing
