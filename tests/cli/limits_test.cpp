#include <algorithm>

#include "cli/program.hpp"
#include "testing/model_parts.hpp"

// Each limit that the docs state, from just past its edge, and from just inside where that is cheap. The numbers are
// typed out, since it is the docs that are under test.
namespace amble::testing {
namespace {
constexpr std::uintmax_t mebibyte = 1 << 20;

std::string repeated(std::string_view text, std::size_t times) {
    std::string all;
    for (std::size_t i = 0; i < times; ++i) all += text;
    return all;
}

std::string level_of(const std::string& objects) {
    return R"({"objects": [)" + objects + "]}";
}

class Limits : public Program {
protected:
    ::testing::AssertionResult refuses(const std::vector<std::string>& words, std::string_view file,
                                       std::string_view limit) {
        if (const int status = amble(words, capped); status != 2)
            return ::testing::AssertionFailure() << "status " << status << ": " << errors;
        return contains(errors, file) ? contains(errors, limit) : contains(errors, file);
    }

    ::testing::AssertionResult info_refuses(const std::string& name, std::string_view bytes, std::string_view limit) {
        folder.write(name, bytes);
        return refuses({"info", name}, name + ":", limit);
    }

    ::testing::AssertionResult info_opens(const std::string& name, std::string_view bytes) {
        folder.write(name, bytes);
        const int status = amble({"info", name}, capped);
        return ::testing::AssertionResult(status == 0) << "status " << status << ": " << errors;
    }

    // It takes no room on the disk.
    void write_sparse(std::string_view name, std::uintmax_t size, std::string_view start = "") {
        std::filesystem::resize_file(folder.write(name, start), size);
    }

    // Whether a floor with that texture opens, with that warning.
    ::testing::AssertionResult texture_gives(std::string_view name, std::string_view warning) {
        folder.write("a.mtl", fmt::format("newmtl a\nmap_Kd {}\n", name));
        const ::testing::AssertionResult opened = info_opens("a.obj", "mtllib a.mtl\nusemtl a\n" + floor_triangle);
        return opened ? contains(errors, warning) : opened;
    }

    GlbWriter writer = triangle_glb();
};

// The header says so, but the pixels are not there.
std::string png_stating(std::uint32_t width, std::uint32_t height) {
    constexpr std::size_t width_at = 16;
    std::string sides = bytes_of<std::uint32_t>({height, width});
    std::ranges::reverse(sides); // A PNG has the high byte first.
    return png().replace(width_at, sides.size(), sides);
}

// `copies` instances of a mesh of `triangles`, neither of which has any data.
std::string instanced_glb(std::size_t triangles, std::size_t copies, const std::string& name = "") {
    GlbWriter writer = triangle_glb();
    for (const std::size_t count : {3 * triangles, copies})
        writer.accessor(
            fmt::format(R"({{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": {}}})", count));
    return writer.glb(R"("meshes": [{"primitives": [{"attributes": {"POSITION": 1}}]}], "nodes": [{"name": ")" + name +
                      R"(", "mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"_ID": 2}}}}])");
}

TEST_F(Limits, BytesOfAModelAndOfWhatItNames) {
    constexpr std::string_view limit = "over the limit of 2147483648";
    for (const std::string name : {"a.obj", "a.gltf", "a.glb", "a.fbx", "a.dae", "a.ply", "a.stl", "a.bin", "a.mtl"})
        write_sparse(name, 2048 * mebibyte + 1);
    for (const std::string name : {"a.obj", "a.gltf", "a.glb", "a.fbx", "a.dae", "a.ply", "a.stl"})
        EXPECT_TRUE(refuses({"info", name}, name, limit));
    EXPECT_TRUE(info_refuses("b.gltf", writer.json(triangle_mesh + one_node, R"(, "uri": "a.bin")"), limit));

    EXPECT_TRUE(info_opens("b.obj", "mtllib a.mtl\n" + floor_triangle));
    EXPECT_TRUE(contains(errors, "a.mtl: has 2147483649 bytes, over the limit"));
    write_sparse("a.png", 2048 * mebibyte);
    EXPECT_TRUE(texture_gives("a.png", "a.png: has 2147483648 bytes, over the limit"));

    writer.view("packed", R"(, "extensions": {"EXT_meshopt_compression":
        {"buffer": 0, "byteLength": 6, "byteStride": 16, "count": 134217729, "mode": "ATTRIBUTES"}})");
    writer.accessor(R"({"bufferView": 1, "componentType": 5126, "type": "VEC3", "count": 3})");
    EXPECT_TRUE(info_refuses("b.glb", writer.glb(replaced(triangle_mesh, "0", "1") + one_node), "limit of 2147483648"));
}

TEST_F(Limits, AModelThatIsWithinThemButNotWithinMemory) {
    if (!capped.memory) GTEST_SKIP() << "a sanitizer allows no cap on memory";
#ifdef _WIN32
    if (under_wine()) GTEST_SKIP() << "Wine does not enforce a job's limit on memory";
#endif
    write_sparse("a.obj", 2048 * mebibyte);
    EXPECT_TRUE(refuses({"info", "a.obj"}, "a.obj:", "not enough memory"));
    EXPECT_TRUE(refuses({"audit", "a.obj"}, "a.obj:", "not enough memory"));
}

TEST_F(Limits, BytesOfALevelFileAWalkAndABaseline) {
    write_sparse("a.level.json", 64 * mebibyte + 1);
    EXPECT_TRUE(refuses({"info", "a.level.json"}, "a.level.json:", "limit of 67108864"));
    write_sparse("a.walk", 256 * mebibyte + 1);
    EXPECT_TRUE(refuses({"replay", "a.walk"}, "a.walk:", "limit of 268435456"));
    write_sparse("audit.json", 64 * mebibyte + 1);
    EXPECT_TRUE(refuses({"audit", "floor.obj", "--baseline", "audit.json"}, "audit.json:", "limit of 67108864"));
}

TEST_F(Limits, TrianglesWithEveryInstanceCounted) {
    constexpr std::string_view limit = "more triangles than the limit of 50000000";
    EXPECT_TRUE(info_refuses("a.glb", instanced_glb(16'666'667, 3), limit));
    folder.write("many.obj", floor_triangle + repeated("f 1 2 3\n", 9'999));
    const std::string copies = repeated(R"({"model": "many.obj"}, )", 5'000);
    EXPECT_TRUE(info_refuses("a.level.json", level_of(copies + R"({"model": "floor.obj"})"), limit));
}

TEST_F(Limits, VerticesThatAFileStates) {
    EXPECT_TRUE(
        info_refuses("a.ply", replaced(ply_header("ascii"), "vertex 3", "vertex 150000001"), "limit of 150000000"));
    writer.accessor<std::uint8_t>({0, 1, 2}, 1);
    writer.accessor(R"({"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 150000001})");
    const std::string mesh = R"("meshes": [{"primitives": [{"attributes": {"POSITION": 2}, "indices": 1}]}], )";
    EXPECT_TRUE(info_refuses("a.glb", writer.glb(mesh + one_node), "limit of 150000000"));
}

TEST_F(Limits, Objects) {
    constexpr std::string_view limit = "more objects than the limit of 2000000";
    EXPECT_TRUE(info_refuses("a.glb", instanced_glb(1, 2'000'000), limit)); // And the node that holds them.
    folder.write("part.level.json", level_of(repeated("{}, ", 1'998) + "{}"));
    EXPECT_TRUE(
        info_refuses("a.level.json", level_of(repeated(R"({"model": "part.level.json"}, )", 1'000) + "{}"), limit));
}

TEST_F(Limits, BytesOfNamesThatInstancesRepeat) {
    EXPECT_TRUE(info_refuses("a.glb", instanced_glb(1, 1'048'577, repeated("n", 2048)), "limit of 2147483648"));
}

TEST_F(Limits, ObjectsInsideObjects) {
    const auto gltf = [&](std::size_t depth) {
        std::string nodes = R"("nodes": [)";
        for (std::size_t i = 1; i < depth; ++i) nodes += fmt::format(R"({{"children": [{}]}}, )", i);
        return writer.glb(triangle_mesh + nodes + R"({"mesh": 0}])");
    };
    const auto collada = [](std::size_t depth) {
        const std::string opened = replaced(collada_sample, "<node ", repeated("<node>", depth - 1) + "<node ");
        return replaced(opened, "</node>", repeated("</node>", depth));
    };
    const auto level = [](std::size_t depth) {
        return level_of(repeated(R"({"children": [)", depth - 1) + R"({"mesh": {"shape": "box"}})" +
                        repeated("]}", depth - 1));
    };
    constexpr std::string_view limit = "more levels of nesting than the limit of 1024";
    EXPECT_TRUE(info_opens("a.glb", gltf(1024)));
    EXPECT_TRUE(info_refuses("a.glb", gltf(1025), limit));
    EXPECT_TRUE(info_opens("a.dae", collada(1024)));
    EXPECT_TRUE(info_refuses("a.dae", collada(1025), limit));
    EXPECT_TRUE(info_opens("a.level.json", level(1024)));
    EXPECT_TRUE(info_refuses("a.level.json", level(1025), limit));
}

TEST_F(Limits, NestingOfJson) {
    // In both files, four levels lie around these.
    const auto nested = [](std::size_t depth) { return repeated("[", depth - 4) + repeated("]", depth - 4); };
    const auto level = [&](std::size_t depth) {
        return level_of(R"({"model": "floor.obj", "data": {"a": )" + nested(depth) + "}}");
    };
    const auto gltf = [&](std::size_t depth) {
        return writer.glb(triangle_mesh + R"("nodes": [{"mesh": 0, "extras": {"a": )" + nested(depth) + "}}]");
    };
    EXPECT_TRUE(info_opens("a.level.json", level(4096)));
    EXPECT_TRUE(info_refuses("a.level.json", level(4097), "deeper than the limit of 4096"));
    EXPECT_TRUE(info_opens("a.glb", gltf(4096)));
    EXPECT_TRUE(info_refuses("a.glb", gltf(4097), "deeper than the limit of 4096"));
}

TEST_F(Limits, FilesThatNameOneAnother) {
    std::string inner = "floor.obj";
    const auto level = [&] { return level_of(R"({"model": ")" + inner + R"("})"); };
    for (int files = 2; files < 64; ++files)
        inner = folder.write(fmt::format("{}.level.json", files), level()).filename().string();
    EXPECT_TRUE(info_opens("64.level.json", level()));
    inner = "64.level.json";
    EXPECT_TRUE(info_refuses("65.level.json", level(), "deeper than the limit of 64"));
}

TEST_F(Limits, CornersOfOneFace) {
    constexpr std::string_view limit = "more corners in one face than the limit of 32768";
    EXPECT_TRUE(info_refuses("a.obj", floor_triangle + "f" + repeated(" 1 2 3", 32'769 / 3), limit));
    const std::string header = replaced(ply_header("ascii"), "uchar", "int");
    EXPECT_TRUE(
        info_refuses("a.ply", header + "0 0 0\n2 0 0\n0 1 -3\n32769" + repeated(" 0 1 2", 32'769 / 3) + "\n", limit));
}

TEST_F(Limits, DistanceFromZero) {
    const auto level = [](int x) {
        return level_of(fmt::format(R"({{"model": "floor.obj", "position": [{}, 0, 0]}})", x));
    };
    EXPECT_TRUE(info_opens("a.level.json", level(50'000'000 - 9))); // The floor reaches 9 m to each side.
    EXPECT_TRUE(info_refuses("a.level.json", level(50'000'000 - 8), "limit of 5e+07 m"));
    EXPECT_TRUE(info_refuses("a.obj", "v 50000001 0 0\nv 49999990 0 0\nv 49999990 0 9\nf 1 2 3\n", "limit of 5e+07 m"));
    EXPECT_TRUE(info_refuses("b.obj", "v 1000000000001 0 0\n" + floor_triangle, "limit of 1e+12"));
}

TEST_F(Limits, AnImageThatIsTooLargeIsAWarningThatSaysSo) {
    folder.write("a.png", png(std::vector<std::uint8_t>(std::size_t{4} * 16'384, 255)));
    EXPECT_TRUE(texture_gives("a.png", ""));
    EXPECT_TRUE(contains(output, "1 loaded, 0 missing"));
    for (const auto& [width, height] : {std::pair{16'385U, 1U}, {1, 16'385}, {16'385, 16'385}, {~0U, ~0U}}) {
        folder.write("a.png", png_stating(width, height));
        EXPECT_TRUE(texture_gives(
            "a.png", fmt::format("'a.png' is too large: {} x {} pixels is over the limit of 16384", width, height)));
    }

    const std::vector<std::uint8_t> row(std::size_t{3} * 16'385);
    std::string jpeg;
    stbi_write_jpg_to_func(append_bytes, &jpeg, 16'385, 1, 3, row.data(), 50);
    folder.write("a.jpg", jpeg);
    EXPECT_TRUE(texture_gives("a.jpg", "'a.jpg' is too large: 16385 x 1"));
}

TEST_F(Limits, BytesOfDecodedImages) {
    std::string obj = "mtllib a.mtl\n", mtl;
    for (int i = 0; i <= 8; ++i) { // Eight of 1 GiB, and one pixel more.
        folder.write(fmt::format("{}.png", i), i < 8 ? png_stating(16'384, 16'384) : png());
        mtl += fmt::format("newmtl m{0}\nmap_Kd {0}.png\n", i);
        obj += fmt::format("usemtl m{}\n{}", i, floor_triangle);
    }
    folder.write("a.mtl", mtl);
    EXPECT_TRUE(info_refuses("a.obj", obj, "more bytes of decoded images than the limit of 8589934592"));
}

// For each node that it cannot find, assimp searches all that there are, and these ask for two hundred million.
std::string endless_collada() {
    std::string library = R"(<node id="n0">)" + repeated(R"(<instance_node url="#gone"/>)", 200) + "</node>";
    for (int i = 1; i <= 20; ++i)
        library +=
            fmt::format(R"(<node id="n{0}"><instance_node url="#n{1}"/><instance_node url="#n{1}"/></node>)", i, i - 1);
    const std::string nodes = R"(<node><instance_node url="#n20"/></node>)" + repeated("<node/>", 2000);
    return replaced(replaced(collada_sample, "<node ", nodes + "<node "), "<library_visual_scenes>",
                    "<library_nodes>" + library + "</library_nodes><library_visual_scenes>");
}

TEST_F(Limits, TimeInAssimp) {
    EXPECT_TRUE(info_refuses("a.dae", endless_collada(), "stopped at its limit of time"));
}

#ifdef _WIN32
TEST_F(Limits, TheImporterDiesWithItsParent) {
    folder.write("a.dae", endless_collada());
    Process program({AMBLE_PROGRAM, "info", "a.dae"}, folder.path());
    ASSERT_TRUE(eventually([&] { return program.processes() == 2; }));
    std::this_thread::sleep_for(std::chrono::seconds(1)); // Until then, a closed pipe would end it too.
    program.signal(SIGABRT);
    EXPECT_TRUE(eventually([&] { return program.processes() == 0; }, std::chrono::seconds(4))); // It is allowed 8.
}
#endif

TEST_F(Limits, TicksSpeedsAndPlacesOfAWalk) {
    // A goto counts for the time that it is allowed, but ends when it arrives.
    const std::string all_ticks = "level floor.obj\nspawn 0 0 0\ngoto 0 0 1 1666666.667\n";
    folder.write("a.walk", all_ticks + "launch 0 10000 0\n");
    EXPECT_EQ(amble({"replay", "a.walk"}, capped), 0) << errors;
    for (const auto& [line, limit] : {std::pair{"hold 0.017", "limit of 100000000 ticks"},
                                      {"launch 0 10001 0", "at most 10000"},
                                      {"spawn 100000001 0 0", "at most 100000000"}}) {
        folder.write("a.walk", all_ticks + line);
        EXPECT_TRUE(refuses({"replay", "a.walk"}, "a.walk:4:", limit));
    }
}

TEST_F(Limits, Threads) {
    EXPECT_TRUE(refuses({"audit", "floor.obj", "--jobs", "1025"}, "--jobs", "from 1 to 1024"));
}

TEST_F(Limits, SidesOfAPicture) {
    if (!can_render()) GTEST_SKIP() << "this build draws nothing";
    for (const char* size : {"16385x1", "1x16385"})
        EXPECT_TRUE(refuses({"render", "floor.obj", "-o", "a.png", "--size", size}, "--size", "from 1 to 16384"));
}
} // namespace
} // namespace amble::testing
