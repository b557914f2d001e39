#include <stb_image.h>

#include "app/levels.hpp"
#include "testing/expect.hpp"
#include "testing/process.hpp"

namespace amble::testing {
namespace {
/// Runs `amble render` with no display, on OpenGL 3.3 and no later, on a green floor with a red wall at z = -4.
class RenderCommand : public ::testing::Test {
protected:
    static constexpr int side = 64;

    RenderCommand() {
        folder.write("hall.mtl", "newmtl grass\nKd 0.1 0.7 0.1\nnewmtl brick\nKd 0.8 0.1 0.1\n");
        folder.write("hall.obj",
                     "mtllib hall.mtl\nusemtl grass\n" + floor_obj(0, 20) + "usemtl brick\n" + wall_obj(-4));
    }

    std::optional<int> render(const std::vector<std::string>& flags) {
        std::vector<std::string> command{"env",         "-u",     "DISPLAY",  "MESA_GL_VERSION_OVERRIDE=3.3",
                                         AMBLE_PROGRAM, "render", "hall.obj", "-o",
                                         "out.png",     "--size", "64x64"};
        command.insert(command.end(), flags.begin(), flags.end());
        Process program(command, folder.path());
        const std::optional<int> status = program.wait();
        errors = program.errors();
        return status;
    }

    /// The first letter of the strongest channel there, in the picture that was written.
    char hue_at(int x, int y) {
        int width = 0;
        int height = 0;
        const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
            stbi_load((folder / "out.png").string().c_str(), &width, &height, nullptr, 3), stbi_image_free);
        if (!pixels || width != side || height != side) return '?';
        const stbi_uc* pixel = pixels.get() + std::ptrdiff_t{3} * (y * side + x);
        return std::string_view("rgb").at(std::max_element(pixel, pixel + 3) - pixel);
    }

    ScratchFolder folder;
    std::string errors;
};

TEST_F(RenderCommand, LooksFromWhereItIsTold) {
    ASSERT_EQ(render({"--from", "-1,2,0", "--look=0,0"}), 0) << errors;
    EXPECT_EQ(hue_at(32, 10), 'r');
    EXPECT_EQ(hue_at(32, 62), 'g');
    ASSERT_EQ(render({"--spawn", "0,0,0", "--look", "-90,0"}), 0) << errors;
    EXPECT_EQ(hue_at(2, 20), 'r');
    EXPECT_EQ(hue_at(50, 20), 'b') << "the sky";
}

TEST_F(RenderCommand, DrawsAWalkOnAPlan) {
    folder.write("east.walk", "spawn 0 0 10\nlook -90\nhold 3 forward\n");
    ASSERT_EQ(render({"--plan", "--walk", "east.walk", "--quality", "low"}), 0) << errors;
    // The picture is about 44 m across, so a metre is 1.44 pixels.
    EXPECT_EQ(hue_at(40, 46), 'b');
    EXPECT_EQ(hue_at(24, 46), 'g');
}

TEST_F(RenderCommand, FramesANamedObject) {
    folder.write("hall.obj", "mtllib hall.mtl\no lawn\nusemtl grass\n" + floor_obj(0, 20) +
                                 "o shed\nusemtl brick\nv 10 1 14\nv 14 1 14\nv 14 1 10\nv 10 1 10\nf -4 -3 -2 -1\n");
    ASSERT_EQ(render({"--frame", "shed", "--cut", "2", "--quality", "low"}), 0) << errors;
    // The shed's 4 m and a metre around them fill the picture.
    EXPECT_EQ(hue_at(14, 14), 'r');
    EXPECT_EQ(hue_at(50, 50), 'r');
    EXPECT_EQ(hue_at(60, 60), 'g');
}

TEST_F(RenderCommand, NamesWhatIsWrongAndWritesNothing) {
    const std::vector<std::pair<std::vector<std::string>, std::string>> mistakes{
        {{"--size", "0x10"}, "--size"},
        {{"--size", "99999x10"}, "16384"},
        {{"--from", "1,2"}, "3 numbers"},
        {{"--show", "colliders,slope"}, "did you mean 'slopes'"},
        {{"--quality", "ultra"}, "ultra"},
        {{"--plan", "--look", "0,0"}, "--look"},
        {{"--frame", "hal"}, "did you mean 'hall'?"},
        {{"--tick", "3"}, "--walk"},
        {{"-o", "out.jpg"}, "PNG"},
        {{"--quality", "low", "-o", "absent/out.png"}, "absent/out.png"}};
    for (const auto& [flags, cause] : mistakes) {
        EXPECT_EQ(render(flags), 2) << cause;
        EXPECT_TRUE(contains(errors, cause));
    }
    EXPECT_FALSE(std::filesystem::exists(folder / "out.png"));
}
} // namespace
} // namespace amble::testing
