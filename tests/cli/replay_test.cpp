#include "cli/program.hpp"
#include "testing/system.hpp"

namespace amble::testing {
namespace {
class ReplayCommand : public Program {
protected:
    ReplayCommand() { folder.write("walks/good.walk", "level ../floor.obj\nhold 0.5 left\nexpect speed 4 4\n"); }
};

TEST_F(ReplayCommand, ExitsWithTheWorstOfItsWalks) {
    EXPECT_EQ(amble({"replay", "walks"}), 0);
    EXPECT_EQ(output, native("PASS walks/good.walk (30 ticks)\n1 passed, 0 failed\n"));
    EXPECT_EQ(amble({"replay", "walks", "--speed=5", "--junit", "out.xml"}), 1);
    EXPECT_TRUE(contains(output, native("walks/good.walk:3: tick 30 (0.50 s): 'expect speed 4 4' failed")));
    EXPECT_TRUE(contains(folder.read("out.xml"), "failures=\"1\""));
    folder.write("walks/bad.walk", "level nowhere.obj\n");
    EXPECT_EQ(amble({"replay", "walks"}), 2);
    EXPECT_TRUE(contains(errors, native("walks/bad.walk:1: the level is missing")));
    EXPECT_TRUE(output.ends_with("1 passed, 1 failed\n"));
    EXPECT_EQ(amble({"replay", "walks", "--shard", "2/2"}), 0);
}

TEST_F(ReplayCommand, ShardsTogetherRunEachWalkOnce) {
    for (const char* name : {"walks/a.walk", "walks/b.walk"}) folder.write(name, folder.read("walks/good.walk"));
    EXPECT_EQ(amble({"replay", "walks", "--shard", "1/2"}), 0);
    EXPECT_EQ(output, native("PASS walks/a.walk (30 ticks)\nPASS walks/good.walk (30 ticks)\n2 passed, 0 failed\n"));
    EXPECT_EQ(amble({"replay", "walks", "--shard", "2/2"}), 0);
    EXPECT_EQ(output, native("PASS walks/b.walk (30 ticks)\n1 passed, 0 failed\n"));
    EXPECT_EQ(amble({"replay", "walks", "--shard", "3/2"}), 2);
    EXPECT_TRUE(contains(errors, "I from 1 to N"));
}

TEST_F(ReplayCommand, RecordsToAnotherFolderWithItsFlagsWrittenIn) {
    const std::vector<std::string> record{"replay",  "walks/good.walk", "--record", "new.walk",
                                          "--spawn", "-1,0,2",          "--body",   "sphere"};
    EXPECT_EQ(amble(record), 0);
    for (const char* line : {"\nlevel floor.obj\n", "\nset body sphere\n", "\nspawn -1 0 2\n"})
        EXPECT_TRUE(contains(folder.read("new.walk"), line));
    EXPECT_EQ(amble({"replay", "new.walk", "--tolerance", "0"}), 0);
    EXPECT_TRUE(contains(output, "bit-exact"));
    EXPECT_EQ(amble(record), 2);
    EXPECT_TRUE(contains(errors, "give --force"));
}

TEST_F(ReplayCommand, BadUsageSaysWhatToDo) {
    const std::vector<std::pair<std::vector<std::string>, std::string>> slips{
        {{"repaly", "walks"}, "did you mean 'replay'?"},
        {{"replay", "walks", "--tolerence", "1"}, "did you mean '--tolerance'?"},
        {{"replay"}, "WALKS is required"},
        {{"replay", "walks", "--radius", "-1"}, "radius must be from"},
        {{"replay", "walks", "--spawn", "1,2"}, "--spawn takes 3 numbers"},
        {{"replay", "walks", "--jobs", "1.5"}, "--jobs must be a whole number"},
        {{"replay", "walks", "--trace", "no/such/folder.csv"}, "folder.csv: cannot write it"}};
    for (const auto& [words, advice] : slips) {
        EXPECT_EQ(amble(words), 2);
        EXPECT_TRUE(contains(errors, advice));
    }
    EXPECT_EQ(amble({"--version"}), 0);
    EXPECT_TRUE(output.starts_with("amble "));
    EXPECT_EQ(amble({"replay", "--help"}), 0);
    EXPECT_TRUE(contains(output, "--step-height"));
}
} // namespace
} // namespace amble::testing
