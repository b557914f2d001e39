#include <atomic>

#include "amble/replay/report/result_text.hpp"
#include "amble/replay/reports.hpp"
#include "amble/replay/suite.hpp"
#include "testing/expect.hpp"
#include "testing/scratch_folder.hpp"
#include "testing/system.hpp"
#include "testing/terrain_level.hpp"

namespace amble::testing {
namespace {
namespace fs = std::filesystem;

class WalkSuite : public ::testing::Test {
protected:
    WalkSuite() {
        folder.write("low.obj", "");
        folder.write("high.obj", "");
        for (int i = 0; i < 12; ++i)
            folder.write("walks/" + std::to_string(i + 10) + ".Walk",
                         std::string("level ../") + (i % 3 == 0 ? "high" : "low") +
                             ".obj\nspawn 0 1 0\nhold 1\nexpect at 0 0 0 0.1");
        // Windows allows only one of these characters in a name.
        folder.write(on_windows ? "walks/a & c.walk" : "walks/a <b> & \"c\".walk", "level ../low.obj\nhold <script>\n");
        files = find_walks(std::array{folder.path()});
        options.load_level = [&](const fs::path& path, const LevelOptions&) {
            ++loads;
            return level_of(Terrain().floor(9, path.stem() == "high" ? 0.5 : 0), path);
        };
    }

    ScratchFolder folder;
    std::vector<fs::path> files;
    std::atomic<int> loads = 0;
    SuiteOptions options;
};

TEST_F(WalkSuite, GivesOneOrderOnAnyThreadsLoadsEachLevelOnceAndOutlivesABadFile) {
    for (const unsigned jobs : {1, 5}) {
        std::vector<fs::path> heard;
        loads = 0;
        options.jobs = jobs;
        options.on_result = [&](const WalkResult& result) { heard.push_back(result.path); };
        const std::vector<WalkResult> results = run_walks(files, options);
        EXPECT_EQ(heard, files);
        EXPECT_EQ(loads, 2);
        EXPECT_EQ(tally(results), "8 passed, 5 failed");
        EXPECT_TRUE(contains(results.back().error, ".walk:2: '<script>' is not a finite number"));
    }
}

TEST_F(WalkSuite, AGamesOwnReplayCommandReturnsTheWorstStatusAndWritesItsReports) {
    EXPECT_EQ(replay_walks({files[1]}, options), 0);
    EXPECT_EQ(replay_walks({files[0], files[1]}, options, {.html = folder / "report.html"}), 1);
    EXPECT_TRUE(contains(folder.read("report.html"), "<svg class=\"plan\""));
    EXPECT_EQ(replay_walks({folder / "walks"}, options), 2);
    EXPECT_EQ(replay_walks({files[1]}, options, {.junit = folder / "absent/results.xml"}), 2);
}

TEST_F(WalkSuite, AFolderWithNoWalksIsAnErrorAndAFileNamedTwiceRunsOnce) {
    fs::create_directory(folder / "empty");
    EXPECT_TRUE(
        contains(error_of([&] { return find_walks(std::array{folder / "empty"}); }), "empty: has no .walk files"));
    EXPECT_EQ(find_walks(std::array{folder / "walks", files[0]}), files);
}

TEST_F(WalkSuite, ReportsCountRightAndKeepNamesAsText) {
    options.check.illustrate = true;
    const std::vector<WalkResult> results = run_walks(files, options);
    const std::string xml = junit_report(results);
    const std::string html = html_report(results);
    EXPECT_TRUE(contains(xml, R"(tests="13" failures="4" errors="1")"));
    EXPECT_TRUE(contains(html, "<svg class=\"plan\""));
    for (const std::string& report : {xml, html}) {
        EXPECT_TRUE(contains(report, on_windows ? "a &amp; c.walk" : "a &lt;b&gt; &amp; &quot;c&quot;.walk"));
        EXPECT_FALSE(contains(report, "<script"));
    }
}
} // namespace
} // namespace amble::testing
