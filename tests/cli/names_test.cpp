#include "amble/support/json.hpp"
#include "cli/program.hpp"

namespace amble::testing {
namespace {
using Names = Program;

// No code page of Windows holds all of these, and the last takes two units of UTF-16.
TEST_F(Names, OutsideAsciiWorkInArgumentsInFilesAndInMessages) {
    folder.write("Höhle 洞窟/🦇.obj", "mtllib стены.mtl\nusemtl a\n" + floor_triangle);
    folder.write("Höhle 洞窟/стены.mtl", "newmtl a\nmap_Kd πέτρα.tga\n");
    // The header of a TGA of one 24-bit pixel, and the pixel.
    folder.write("Höhle 洞窟/πέτρα.tga", std::string("\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x18\0abc", 21));
    ASSERT_EQ(amble({"info", "Höhle 洞窟/🦇.obj", "--json"}), 0) << errors;
    EXPECT_EQ(Json::parse(output)["file"].text(), "Höhle 洞窟/🦇.obj");
    EXPECT_EQ(Json::parse(output)["textures"]["loaded"].whole(), 1U);

    folder.write("é.walk", "level Höhle 洞窟/🦇.obj\nhold 1 forward\n");
    ASSERT_EQ(amble({"replay", "é.walk", "--record", "散歩.walk"}), 0) << output << errors;
    EXPECT_TRUE(contains(folder.read("散歩.walk"), "Höhle 洞窟/🦇.obj")) << "with a forward slash, on any system";
    EXPECT_FALSE(contains(folder.read("散歩.walk") + output, "\r"));
    EXPECT_EQ(amble({"replay", "散歩.walk", "--verify"}), 0) << output << errors;

    EXPECT_EQ(amble({"info", "無.glb"}), 2);
    EXPECT_EQ(errors, "amble: 無.glb: no such file\n");
}
} // namespace
} // namespace amble::testing
