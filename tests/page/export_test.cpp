// `amble export`, with a stand-in for the runtime. tests/web plays real pages.
#include "cli/program.hpp"
#include "page/desktop/html.hpp"

namespace amble::testing {
namespace {
class Export : public Program {
protected:
    Export() { folder.write("runtime.html", runtime); }

    int export_page(std::vector<std::string> words) {
        words.insert(words.begin(), {"export", "--runtime", "runtime.html"});
        return amble(words);
    }

    const std::string runtime = page::Runtime::stamp() + "<title><!--title--></title><!--level--><end>";
};

TEST_F(Export, PutsTheTitleInAsTextAndTheLevelAsScripts) {
    ASSERT_EQ(export_page({"floor.obj", "-o", "out.html", "--title", "</title><!--level-->&"}), 0) << errors;
    const std::string page = folder.read("out.html");
    EXPECT_TRUE(contains(page, "<title>&lt;/title&gt;&lt;!--level--&gt;&amp;</title><script>part("));
    EXPECT_TRUE(page.ends_with("\")</script>\n<end>"));
    EXPECT_TRUE(contains(output, "wrote out.html"));
}

TEST_F(Export, ALevelAddsNoMoreThanHalfAgainOfItsGlb) {
    for (const char* name : {"machines.glb", "seesaw.glb", "walking-guard.glb"}) {
        const std::filesystem::path glb = folder / name; // Away from the textures that it names.
        std::filesystem::copy_file(std::filesystem::path("assets/demo") / name, glb);
        ASSERT_EQ(export_page({glb.string(), "-o", "out.html"}), 0) << errors;
        EXPECT_LE(folder.read("out.html").size() - runtime.size(), std::filesystem::file_size(glb) * 3 / 2) << name;
    }
}

TEST_F(Export, ARuntimeOfOtherSourcesIsRefusedWithWhatToRun) {
    folder.write("runtime.html", "<meta name=generator content=\"amble 0.0.0\"><!--title--><!--level-->");
    EXPECT_EQ(export_page({"floor.obj", "-o", "out.html"}), 2);
    EXPECT_TRUE(contains(errors, "runtime.html: is not the web runtime of this amble; run tools/web"));
    EXPECT_FALSE(std::filesystem::exists(folder / "out.html"));
}

TEST_F(Export, WithNoRuntimeItSaysWhatToRun) {
    const std::filesystem::path program = AMBLE_PROGRAM;
    std::filesystem::create_directories(folder / "alone/bin");
    std::filesystem::copy_file(program, folder / "alone/bin" / program.filename());
    Process process({(folder / "alone/bin" / program.filename()).string(), "export", "floor.obj", "-o", "out.html"},
                    folder.path());
    EXPECT_EQ(process.wait(), 2);
    EXPECT_TRUE(contains(process.errors(), "Run tools/web"));
}

TEST_F(Export, MistakesAreNamedAndNothingIsLost) {
    folder.write("out.html", "earlier");
    folder.write("bad.walk", "level floor.obj\nhold one forward\n");
    const std::vector<std::pair<std::vector<std::string>, std::string>> mistakes{
        {{"floor.obj"}, "-o OUT.html"},
        {{"-o", "out.html"}, "name a level"},
        {{"absent.glb", "-o", "out.html"}, "absent.glb: no such file"},
        {{"floor.obj", "-o", "floor.obj"}, "should end in .html"},
        {{"floor.obj", "-o", "runtime.html"}, "runtime.html"},
        {{"--play", "bad.walk", "-o", "out.html"}, "bad.walk:2:"},
        {{"floor.obj", "--audit", "absent", "-o", "out.html"}, "absent: no such file"},
        {{"floor.obj", "-o", "absent/out.html"}, "cannot write it"},
    };
    for (const auto& [words, cause] : mistakes) {
        EXPECT_EQ(export_page(words), 2) << cause;
        EXPECT_TRUE(contains(errors, cause));
    }
    EXPECT_EQ(folder.read("out.html"), "earlier");
    EXPECT_EQ(folder.read("runtime.html"), runtime);
    EXPECT_EQ(folder.read("floor.obj"), floor_triangle);
}

TEST_F(Export, ASoundThatCannotBeReadIsAWarning) {
    folder.write("noise.wav", "no sound");
    folder.write("a.level.json", R"({"objects": [{"model": "floor.obj", "sound": {"file": "noise.wav"}}]})");
    EXPECT_EQ(export_page({"a.level.json", "-o", "out.html"}), 0) << errors;
    EXPECT_TRUE(contains(errors, "the page is without 'noise.wav'"));
}
} // namespace
} // namespace amble::testing
