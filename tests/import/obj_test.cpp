#include <algorithm>

#include "amble/geometry/angles.hpp"
#include "amble/geometry/random.hpp"
#include "amble/import/triangulate.hpp"
#include "import/samples.hpp"

namespace amble::testing {
namespace {
using Obj = Importing;

const std::string obj_vertices = "v 0 0 0\nv 2 0 0\nv 0 1 -3\n";
const std::string obj_triangle = obj_vertices + "f 1 2 3\n";
const std::string painted_triangle =
    "mtllib paint.mtl\nusemtl wall\nvt 0 0\nvt 1 0.25\n" + obj_vertices + "f 1/1 2/2 3/1\n";

std::string utf16(std::string_view ascii) {
    std::string wide = "\xFF\xFE";
    for (const char c : ascii) wide += {c, '\0'};
    return wide;
}

TEST_F(Obj, EverySpellingGivesTheSameTriangle) {
    const std::vector<std::string> spellings{
        "\xEF\xBB\xBF" + obj_triangle,
        utf16(obj_triangle),
        "v 0 0 0\rv 2 0 0\rv 0 1 -3\rf 1 2 3",
        "  v\t0 0 0 \r\n\r\n\tV 2 0 0\r\n v 0 1 -3\r\nF 1 2 3\r\n",
        "v 0 0 0 # first\nv 2 0 0#second\n# a folder\\\nv 0 1 -3\nf 1 2 3 # face\n",
        "v 0 0 \\\r\n0\nv 2 0 0\nv 0 1 -3\nf 1 \\\n2 \\\n3\n",
        "v .0 -0. 0e0\nv +2 0 0 1\nv 0 .1E1 -30e-1\nf -3 -2 -1\n",
        "v 0,0 0,0 0,0\nv 2,0 0 0\nv 0, 1, -3\nf 1 2 3\n",
        "f 1 2 3\n" + obj_vertices,
        obj_vertices + "vt 0\nvn nan nan nan\nf 1/1/1 2//1 3/\n"};
    for (const std::string& text : spellings)
        for (const bool images : {true, false})
            EXPECT_TRUE(has_corners(*import("A.OBJ", text, {.images = images}), sample_triangle, 0)) << text;
}

TEST_F(Obj, MistakesAreRefusedWithTheirLine) {
    EXPECT_TRUE(contains(refusal("a.obj", obj_vertices + "f 1 2 9\n\n"), "a.obj:4: a face has the index of vertex 9"));
    EXPECT_TRUE(contains(refusal("a.obj", obj_vertices + "f 0 1 2\n"), "a.obj:4: a vertex index is 0"));
    EXPECT_TRUE(contains(refusal("a.obj", obj_vertices + "f 1 2 -4\n"), "a.obj:4: index -4"));
    EXPECT_TRUE(contains(refusal("a.obj", "v 0 nan 0\n" + obj_triangle), "a.obj:1: 'nan' is not a finite number"));
    EXPECT_TRUE(contains(refusal("a.obj", "v 1e30 0 0\n" + obj_triangle), "past the limit"));
    EXPECT_TRUE(contains(refusal("a.obj", obj_vertices + "v 1 2"), "cut short"));
    EXPECT_TRUE(contains(refusal("a.obj", obj_vertices), "a.obj: has no triangles"));
    EXPECT_TRUE(contains(refusal("a.obj", ""), "a.obj: is empty"));
    EXPECT_TRUE(contains(refusal("a.obj", "version https://git-lfs.github.com/spec/v1\n"), "git lfs pull"));
    EXPECT_TRUE(contains(refusal("a.blend", "BLENDER"), "export it as .glb"));
    EXPECT_TRUE(contains(error_of([&] { return import_model(folder.path()); }), "is a folder"));
}

TEST_F(Obj, SaysWhatWasLeftOutAndKeepsFlatTriangles) {
    const auto model = import("a.obj", "mtllib gone.mtl\n" + obj_triangle + "l 1 2\nf 1 1 2\nsurf 0 1\n");
    EXPECT_EQ(statistics_of(*model).triangles, 2U);
    for (const char* word : {"lines", "free-form", "gone.mtl"}) EXPECT_TRUE(contains(warnings_of(*model), word));
    EXPECT_EQ(model->sources, (std::vector{folder / "a.obj", folder / "gone.mtl"}));
}

TEST_F(Obj, ObjectsKeepTheirWholeNamesAndShareVerticesWithin) {
    const auto model =
        import("a.obj", obj_vertices + "v 2 1 -3\no Big door-col\nf 1 2 4 3\no Cube #2\ng skin\nf 1 2 3\n");
    ASSERT_EQ(model->nodes.size(), 2U);
    EXPECT_EQ(model->nodes[0].name, "Big door-col");
    EXPECT_EQ(model->nodes[1].name, "Cube #2");
    EXPECT_EQ(first_primitive(*model).positions.size(), 4U);
}

TEST_F(Obj, ScaleAndUpAreBakedExactly) {
    const auto model =
        import("a.obj", "v 0 0 0\nv 8 0 0\nv 0 12 4\nvn 0 0 1\nf 1//1 2//1 3//1\n", {.scale = 0.25, .up = UpAxis::z});
    EXPECT_TRUE(has_corners(*model, sample_triangle, 0));
    EXPECT_EQ(model->nodes[0].transform, Transform{});
    EXPECT_EQ(first_primitive(*model).normals[0], Vec3(0, 1, 0));
}

TEST_F(Obj, FarAwayVerticesLoseNothing) {
    for (const DVec3& place : {DVec3(5000.123456, 3.5, -7000.654321), DVec3(512340.276841, 231.456, -5412353.540552)}) {
        std::string text = "v 0 0 0\n"; // A stray vertex must not drag the origin away.
        std::vector<DVec3> wanted;
        for (const DVec3& corner : sample_triangle) {
            const DVec3& far = wanted.emplace_back(place + corner);
            text += fmt::format("v {} {} {}\n", far.x, far.y, far.z);
        }
        EXPECT_TRUE(has_corners(*import("a.obj", text + "f 2 3 4\n"), wanted));
    }
}

TEST_F(Obj, VertexColoursMayBeBytesOrAbsent) {
    const auto model = import("a.obj", "v 0 0 0 255 0 0\nv 2 0 0\nv 0 1 -3 0 128 0\nf 1 2 3\n");
    const std::vector<Vec4>& colors = first_primitive(*model).colors;
    ASSERT_EQ(colors.size(), 3U);
    EXPECT_LT(glm::distance(colors[0], Vec4(1, 0, 0, 1)), 1e-5);
    EXPECT_LT(glm::distance(colors[1], Vec4(1)), 1e-5);
    EXPECT_NEAR(colors[2].g, 0.216, 0.001) << "128 in sRGB";
}

TEST_F(Obj, TexturesAreFoundWhateverMachineNamedThem) {
    folder.write("Maps/t\xC3\xBCr 1.png", png());
    for (const char* name : {"Maps/t\xC3\xBCr 1.png", "maps\\t\xFCr 1.PNG  ", "C:\\Users\\a\\Maps\\t\xC3\xBCr 1.png",
                             "/home/a/Maps/t\xC3\xBCr 1.png # wood", "-bm 1 -clamp off \"Maps/t\xC3\xBCr 1.png\""}) {
        folder.write("PAINT.mtl", fmt::format("newmtl wall\nmap_Kd {}\nmap_Ke Maps/../Maps/t\xC3\xBCr 1.png\n", name));
        const auto model = import("a.obj", painted_triangle);
        EXPECT_EQ(model->images_loaded, 1U) << name;
        EXPECT_EQ(warnings_of(*model), "");
    }
}

TEST_F(Obj, MaterialsReadAsTheirAuthorsMeant) {
    folder.write("red.png", png());
    folder.write("holes.png", png({0, 0, 0, 255, 255, 255, 255, 255}));
    folder.write("paint.mtl", "newmtl wall\nKd 0 0 0\nd 1\nTr 1\nNs 250\nmap_Kd -s 4 2 -o 0.5 0.25 0 red.png\nmap_d "
                              "holes.png\nbump holes.png\n");
    const auto model = import("a.obj", painted_triangle);
    const Primitive& primitive = first_primitive(*model);
    const Material& material = *primitive.material;
    EXPECT_EQ(material.base_color, Vec4(1));
    EXPECT_EQ(material.roughness, 0.5f);
    EXPECT_EQ(material.alpha_mode, AlphaMode::mask);
    EXPECT_EQ(material.base_color_map.image->pixels, (std::vector<std::uint8_t>{255, 0, 0, 0, 255, 0, 0, 255}));
    EXPECT_FALSE(material.normal_map.image) << "heights are not normals";
    // The file's (1, 0.25) becomes (4.5, 0.75) from the bottom.
    EXPECT_EQ(material.base_color_map.uv_transform * Vec3(primitive.uvs[0][1], 1), Vec2(4.5f, 0.25f));
}

TEST_F(Obj, AnImageThatCannotBeHadIsAWarningAndAPlaceholder) {
    std::string too_wide = png();
    too_wide[18] = 0x50; // The third byte of the width.
    folder.write("paint.mtl", "newmtl wall\nmap_Kd a.png\n");
    EXPECT_TRUE(contains(warnings_of(*import("a.obj", painted_triangle)), "'a.png' was not found"));
    const std::vector<std::pair<std::string, std::string>> cases{{png().substr(0, 45), "damaged"},
                                                                 {"DDS |", "DDS"},
                                                                 {"version https://git-lfs", "LFS"},
                                                                 {too_wide, "limit of 16384"}};
    for (const auto& [bytes, cause] : cases) {
        folder.write("a.png", bytes);
        const auto model = import("a.obj", painted_triangle);
        EXPECT_TRUE(contains(warnings_of(*model), cause));
        EXPECT_EQ(model->missing_textures, std::vector<std::string>{"a.png"});
        EXPECT_EQ(first_primitive(*model).material->base_color_map.image->name, "placeholder");
    }
    EXPECT_EQ(warnings_of(*import("a.obj", painted_triangle, {.images = false})), "") << "no image is even looked at";
}

TEST_F(Obj, ProgressRunsFromNothingToAll) {
    folder.write("a.png", png());
    folder.write("paint.mtl", "newmtl wall\nmap_Kd a.png\n");
    std::vector<double> heard;
    (void)import("a.obj", painted_triangle,
                 {.progress = [&](std::string_view, double done) { heard.push_back(done); }});
    EXPECT_TRUE(std::ranges::is_sorted(heard));
    EXPECT_EQ(heard.front(), 0);
    EXPECT_EQ(heard.back(), 1);
}

// Triangles that stray outside the outline overlap or turn over, and either way their areas add up to too much.
void expect_cut_within(std::vector<DVec2> outline, double area, const DQuat& turn) {
    for (std::size_t start = 0; start < outline.size(); ++start) {
        std::rotate(outline.begin(), outline.begin() + 1, outline.end());
        std::vector<Vec3> corners;
        corners.reserve(outline.size());
        for (const DVec2& point : outline) corners.emplace_back(turn * DVec3(point, 0));
        const std::vector<std::uint32_t> cut = importing::triangulate(corners);
        ASSERT_EQ(cut.size(), 3 * (corners.size() - 2));
        double sum = 0;
        for (std::size_t i = 0; i < cut.size(); i += 3)
            sum +=
                glm::length(glm::cross(corners[cut[i + 1]] - corners[cut[i]], corners[cut[i + 2]] - corners[cut[i]])) /
                2;
        ASSERT_NEAR(sum, area, 1e-4 * area) << "from corner " << start;
    }
}

TEST(Triangulate, ConcaveFacesKeepTheirArea) {
    const std::vector<std::pair<std::vector<DVec2>, double>> shapes{
        {{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}, 3},                                         // An L.
        {{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 1}, {2, 1}, {2, 2}, {1, 2}, {1, 3}, {0, 3}, {0, 1}}, 6}, // Stairs.
        {{{0, 0}, {1, 0}, {1, 2}, {2, 2}, {2, 0}, {3, 0}, {3, 3}, {0, 3}}, 7},                         // A door.
        {{{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}, 8}};        // A window.
    for (const auto& [outline, area] : shapes)
        for (const double yaw : {0, 17, 45, 90, 180, 200})
            for (const double pitch : {0, 33, 90, -90})
                expect_cut_within(outline, area, rotation_from(yaw, pitch, yaw / 3));
}

TEST(Triangulate, RandomStarsKeepTheirArea) {
    Random random(7);
    for (int corners = 4; corners < 40; ++corners) {
        std::vector<DVec2> outline;
        for (int i = 0; i < corners; ++i) {
            const auto [sine, cosine] = sine_cosine(360.0 * i / corners);
            outline.push_back(DVec2(cosine, sine) * random.between(0.2, 5.0));
        }
        double area = 0;
        for (int i = 0; i < corners; ++i)
            area += (outline[i].x * outline[(i + 1) % corners].y - outline[i].y * outline[(i + 1) % corners].x) / 2;
        expect_cut_within(outline, area, rotation_from(corners * 31, corners * 7));
    }
}
} // namespace
} // namespace amble::testing
