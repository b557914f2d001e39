#include <map>

#include "cli/program.hpp"
#include "testing/system.hpp"

namespace amble::testing {
namespace {
namespace fs = std::filesystem;
using Words = std::vector<std::string>;

// A command, and the file of it that it must say it cannot write.
struct Writing {
    std::string name;
    Words words;
    std::string file;
};

std::ostream& operator<<(std::ostream& stream, const Writing& writing) {
    return stream << writing.name;
}

const Words audit_into_out{"audit", "floor.obj", "--budget", "1", "--jobs", "1", "--out", "out"};

const std::vector<Writing> writings{
    {"Record", {"replay", "out/a.walk", "--record", "out/earlier", "--force"}, "out/earlier"},
    {"Update", {"replay", "out/a.walk", "--update"}, "out/a.walk"},
    {"Trace", {"replay", "out/a.walk", "--trace", "out/earlier"}, "out/earlier"},
    {"Junit", {"replay", "out/a.walk", "--junit", "out/earlier"}, "out/earlier"},
    {"Report", {"replay", "out/a.walk", "--report", "out/earlier"}, "out/earlier"},
    {"AuditFolder", audit_into_out, "out/"},
    {"AuditJunit", {"audit", "floor.obj", "--budget", "1", "--jobs", "1", "--junit", "out/earlier"}, "out/earlier"},
    {"Picture", {"render", "floor.obj", "--size", "64x64", "--quality", "low", "-o", "out/earlier"}, "out/earlier"}};

// The folder `out` holds what was written before.
class Writes : public Program {
protected:
    Writes() {
        folder.write("out/a.walk", "level ../floor.obj\nhold 2 left jump\nhold 1 right\nexpect speed 0 99\n");
        folder.write("out/earlier", "what was here before");
        set_variable("MESA_SHADER_CACHE_DISABLE", "true"); // The driver's own files are to be spared all this.
    }
    ~Writes() override {
        std::error_code ignored;
        fs::permissions(folder / "out", fs::perms::owner_all, ignored);
    }

    [[nodiscard]] std::map<std::string, std::string> files() const {
        std::map<std::string, std::string> all;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder.path()))
            if (entry.is_regular_file()) all[entry.path().string()] = folder.read(entry.path().string());
        return all;
    }

    // Nothing may be changed, added or taken away.
    void expect_harmless_failure(const Words& words, const Hardship& hardship, const std::string& message) {
        const auto before = files();
        const int status = amble(words, hardship);
        if (status == Process::hardship_refused) GTEST_SKIP() << "this system does not let the tests impose that";
        EXPECT_EQ(status, 2);
        EXPECT_TRUE(contains(errors, message));
        EXPECT_EQ(files(), before);
    }

    void lock_out_folder() const {
        constexpr fs::perms read_only = fs::perms(0555);
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder.path()))
            fs::permissions(entry, read_only, fs::perm_options::add);
        fs::permissions(folder.path(), read_only, fs::perm_options::add);
        fs::permissions(folder / "out", read_only);
    }
};

class EachFile : public Writes, public ::testing::WithParamInterface<Writing> {
protected:
    void SetUp() override {
        if (GetParam().words[0] == "render" && !can_render()) GTEST_SKIP() << "this build draws nothing";
    }
};

TEST_P(EachFile, AFullDiskLeavesTheEarlierOneWhole) {
    constexpr std::uint64_t room = 150; // Bytes: enough for the message, and for none of the files.
    expect_harmless_failure(GetParam().words, {.file_bytes = room}, ": cannot write it");
    if (!IsSkipped()) {
        EXPECT_TRUE(contains(errors, GetParam().file));
    }
}

TEST_P(EachFile, AReadOnlyFolderLeavesTheEarlierOneWhole) {
    lock_out_folder();
    expect_harmless_failure(GetParam().words, {.unprivileged = true}, ": cannot write it");
    if (!IsSkipped()) {
        EXPECT_TRUE(contains(errors, GetParam().file));
    }
}

#ifdef _WIN32
// Windows replaces no file that is open.
TEST_P(EachFile, OneThatIsOpenElsewhereStaysWhole) {
    const bool is_folder = GetParam().file == "out/";
    if (is_folder) {
        ASSERT_EQ(amble(GetParam().words), 1) << errors;
    }
    const std::ifstream reader(folder / (is_folder ? "out/report.html" : GetParam().file));
    expect_harmless_failure(GetParam().words, {}, ": cannot write it");
}
#endif

INSTANTIATE_TEST_SUITE_P(Writes, EachFile, ::testing::ValuesIn(writings), ::testing::PrintToStringParamName());

TEST_F(Writes, AnAuditReplacesTheEarlierOneWhollyOrNotAtAll) {
    ASSERT_EQ(amble(audit_into_out), 1) << errors;
    Words changed = audit_into_out;
    changed.insert(changed.end(), {"--speed", "3"});
    // The page comes last and is the largest by far, so all the other files fit.
    const std::uint64_t room = fs::file_size(folder / "out/report.html") / 2;
    expect_harmless_failure(changed, {.file_bytes = room}, "out/report.html: cannot write it");
    lock_out_folder();
    expect_harmless_failure(changed, {.unprivileged = true}, ": cannot write it");
}

TEST_F(Writes, AnAuditFolderThatCannotBeMadeIsAnError) {
    lock_out_folder();
    expect_harmless_failure({"audit", "floor.obj", "--out", "out/new"}, {.unprivileged = true},
                            "out/new: cannot make the folder");
}

TEST_F(Writes, LostOutputIsAnError) {
    // Its warnings make the JSON longer than any buffer on the way.
    std::string long_story = floor_triangle;
    for (int i = 0; i < 1000; ++i) long_story += "mtllib absent-" + std::to_string(i) + ".mtl\n";
    folder.write("long.obj", long_story);
    const std::vector<Words> commands{{"info", "floor.obj"},
                                      {"info", "long.obj", "--json"},
                                      {"replay", "out/a.walk"},
                                      {"audit", "floor.obj", "--budget", "1", "--json"},
                                      {"--help"},
                                      {"--version"}};
    for (const Hardship::Output lost : {Hardship::Output::full_disk, Hardship::Output::closed_pipe}) {
        if (on_windows && lost == Hardship::Output::full_disk) continue; // It has no device that is always full.
        for (const Words& words : commands)
            expect_harmless_failure(words, {.output = lost}, "amble: cannot write to standard output");
        if (on_windows) continue; // Nor has it a name for standard output.
        expect_harmless_failure({"replay", "out/a.walk", "--trace", "/dev/stdout"}, {.output = lost},
                                "/dev/stdout: cannot write it");
    }
}

TEST_F(Writes, FilesAreStillWrittenWhenTheOutputIsLost) {
    EXPECT_EQ(amble({"replay", "out/a.walk", "--junit", "out/earlier"}, {.output = Hardship::Output::closed_pipe}), 2);
    EXPECT_TRUE(folder.read("out/earlier").ends_with("</testsuites>\n"));
}
} // namespace
} // namespace amble::testing
