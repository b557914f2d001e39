#include <gtest/gtest.h>

#include "testing/process.hpp"
#include "testing/system.hpp"

namespace amble::testing {
namespace {
class Generate : public ::testing::Test {
protected:
    std::string output_of(const std::vector<std::string>& command) {
        Process process(command, folder.path());
        EXPECT_EQ(process.wait(), 0) << process.errors();
        return process.output();
    }

    /// What bash offers for the last of `words`, on one line.
    std::string offered(const std::string& words) {
        return output_of({"bash", "-c", R"(source <("$0" generate bash); COMP_WORDS=()" + words + R"()
                          COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                          _amble amble "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; printf %s "${COMPREPLY[*]}")",
                          AMBLE_PROGRAM});
    }

    ScratchFolder folder;
};

TEST_F(Generate, TheManPageHasEveryOptionThatHelpLists) {
    std::string page = output_of({AMBLE_PROGRAM, "generate", "man"});
    std::erase(page, '\\');
    int found = 0;
    for (const char* command : {"replay", "info", "audit"}) {
        std::istringstream help(output_of({AMBLE_PROGRAM, command, "--help"}));
        for (std::string word; help >> word;) {
            if (!word.starts_with("--")) continue;
            EXPECT_NE(page.find(word), std::string::npos) << word;
            ++found;
        }
    }
    EXPECT_GT(found, 20);
}

TEST_F(Generate, BashCompletesCommandsOptionsChoicesAndFiles) {
    if (on_windows) GTEST_SKIP() << "Windows has no bash";
    folder.write("great hall.obj", "");
    EXPECT_EQ(offered("amble rep"), "replay");
    EXPECT_EQ(offered("amble replay --tol"), "--tolerance");
    EXPECT_EQ(offered("amble info --tol"), "");
    EXPECT_EQ(offered("amble info --body ''"), "capsule sphere");
    EXPECT_EQ(offered("amble info --body = s"), "sphere");
    EXPECT_EQ(offered("amble info --radius ''"), "");
    EXPECT_EQ(offered("amble info gr"), "great hall.obj");
    EXPECT_EQ(offered("amble replay --level gr"), "great hall.obj");
    EXPECT_EQ(offered("amble generate f"), "fish");
}
} // namespace
} // namespace amble::testing
