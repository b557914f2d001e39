#include <functional>

#include "cli/course.hpp"
#include "testing/system.hpp"

namespace amble::testing {
namespace {
using Verdicts = OnACourse;

struct Edit {
    const char* what;
    std::function<void(Course&)> apply;
    int by_ticks;      ///< The exit status of a plain replay,
    int by_following;  ///< and with --follow.
    const char* blame; ///< In the first line about a failure.
};

std::vector<Edit> ordinary_edits() {
    const std::string heavy = R"("rigidbody": {"mass": 900})";
    return {
        {"nothing", [](Course&) {}, 0, 0, ""},
        {"a planter far away",
         [](Course& c) { c.box("a planter", {-20, 0.4, 20}, DVec3(0.7), R"("rigidbody": true)"); }, 0, 0, ""},
        {"the heap loses a box", [](Course& c) { c.objects.erase("heap 0"); }, 0, 0, ""},
        {"the shuttle goes elsewhere",
         [](Course& c) { c.box("shuttle", {-8, 1, -4}, DVec3(2), R"("rail": {"points": [[-5, 0, 0]], "wait": 0})"); },
         0, 0, ""},
        {"the floor rises 2 cm", [](Course& c) { c.box("floor", {0, -0.48, 0}, {80, 1, 80}); }, 1, 0,
         "'floor' is higher"},
        {"5% more speed", [](Course& c) { c.player = R"("speed": 4.2,)"; }, 1, 0, "speed changed from 4 to 4.2"},
        {"5% less speed", [](Course& c) { c.player = R"("speed": 3.8,)"; }, 1, 0, "speed changed from 4 to 3.8"},
        {"a kerb across the lane", [](Course& c) { c.box("kerb", {0, 0.05, -5}, {9, 0.1, 0.5}); }, 1, 0, "kerb"},
        {"a post at its side", [](Course& c) { c.box("post", {0.3, 1, -5}, {0.3, 2, 0.3}); }, 1, 0,
         "blocked by 'post'"},
        {"a lower jump", [](Course& c) { c.player = R"("jump-height": 0.1,)"; }, 1, 1,
         "jump-height changed from 1 to 0.1"},
        {"a higher ledge", [](Course& c) { c.box("ledge", {0, 0.8, -11}, {3, 1.6, 4}); }, 1, 1, "blocked by 'ledge'"},
        {"a wall", [](Course& c) { c.box("wall", {0, 1, -5}, {3, 2, 0.05}); }, 1, 1, "blocked by 'wall'"},
        {"the crate on the lane", [=](Course& c) { c.box("crate", {0, 0.81, -5}, DVec3(1.6), heavy); }, 1, 1,
         "blocked by 'crate'"},
        {"no ledge", [](Course& c) { c.objects.erase("ledge"); }, 1, 1, "the ground is lower or missing"},
        {"a renamed trigger", [](Course& c) { c.objects["portal"] = c.objects.extract("gate-trigger").mapped(); }, 1, 0,
         "the level no longer has 'gate-trigger'"},
    };
}

TEST_F(Verdicts, OrdinaryEditsToGeneratedLevelsGetTheRightOne) {
    for (std::uint64_t seed = 0; seed < 2; ++seed) {
        save(Course(seed));
        record("run.walk", Course::run);
        for (const Edit& edit : ordinary_edits()) {
            SCOPED_TRACE(fmt::format("seed {}: {}", seed, edit.what));
            Course course(seed);
            edit.apply(course);
            save(course);
            EXPECT_EQ(amble({"replay", "run.walk"}), edit.by_ticks) << output << errors;
            EXPECT_TRUE(contains(output.substr(0, output.find('\n', output.find('\n') + 1)), edit.blame)) << output;
            EXPECT_EQ(amble({"replay", "run.walk", "--follow", "--verify"}), edit.by_following) << output << errors;
        }
    }
}

TEST_F(Verdicts, ARenamedTriggerIsBlamedOnTheLevelOnce) {
    Course course(0);
    save(course);
    record("run.walk", Course::run);
    course.objects["portal"] = course.objects.extract("gate-trigger").mapped();
    save(course);
    EXPECT_EQ(amble({"replay", "run.walk"}), 1);
    EXPECT_TRUE(contains(output, "'portal' is there now"));
    EXPECT_TRUE(contains(output, "level changed"));
    EXPECT_FALSE(contains(output, "is not in the recording"));
    EXPECT_EQ(amble({"replay", "run.walk", "--follow"}), 0);
    EXPECT_TRUE(contains(errors, "no longer enters 'gate-trigger'"));
}

TEST_F(Verdicts, WhatThePlayerReachedIsCheckedAndTheRestOnlyOnRequest) {
    Course course(0);
    const auto dominoes = [&](const char* second_body) {
        course.box("first", {6, 1.5, -4}, DVec3(0.5), R"("rigidbody": {"mass": 10, "gravity-scale": 0})");
        course.box("second", {6, 1.5, -7}, DVec3(0.5), second_body);
        save(course);
    };
    dominoes(R"("rigidbody": {"mass": 10, "gravity-scale": 0})");
    record("shot.walk", "spawn 6 0 0\nhold 0.2\nhold 2 shoot\n");
    record("all.walk", "compare everything\nhold 2\n");
    EXPECT_TRUE(contains(folder.read("shot.walk"), "state second"));
    EXPECT_FALSE(contains(folder.read("shot.walk"), "heap"));

    course.objects.erase("heap 0");
    save(course);
    EXPECT_EQ(amble({"replay", "shot.walk"}), 0) << output;
    EXPECT_EQ(amble({"replay", "all.walk"}), 1);
    dominoes(R"("rigidbody": {"mass": 30, "gravity-scale": 0})");
    EXPECT_EQ(amble({"replay", "shot.walk", "--report", "report.html"}), 1);
    EXPECT_TRUE(contains(output, "from where it was recorded"));
    EXPECT_TRUE(contains(folder.read("report.html"), "<rect class=\"expected\""));
}

TEST_F(Verdicts, AMissedTargetAndADoorThatSwingsOtherwiseFail) {
    Course course(0);
    course.box("target", {6, 1.5, -4}, DVec3(0.5), R"("target": {"reset": 0})");
    course.box("vane", {9.3, 1.5, -4}, {1, 1, 0.1},
               R"("rigidbody": {"mass": 200, "gravity-scale": 0}, "joint": {"type": "hinge"})");
    save(course);
    record("target.walk", "spawn 6 0 0\nhold 0.2\nhold 2 shoot\n");
    record("vane.walk", "spawn 9 0 0\nhold 0.2\nhold 1 shoot\n");
    course.box("target", {7, 1.5, -4}, DVec3(0.5), R"("target": {"reset": 0})");
    course.box("vane", {9.3, 1.5, -4}, {1, 1, 0.1},
               R"("rigidbody": {"mass": 400, "gravity-scale": 0}, "joint": {"type": "hinge"})");
    save(course);
    EXPECT_EQ(amble({"replay", "target.walk"}), 1);
    EXPECT_TRUE(contains(output, "'target' has hits 0")) << output;
    EXPECT_EQ(amble({"replay", "vane.walk"}), 1);
    EXPECT_TRUE(contains(output, "'vane' is turned")) << output;
}

TEST_F(Verdicts, FormatTwoPinsOnlyWhatWasAskedForAndFormatOneWarns) {
    Course course(0);
    save(course);
    write_walk("new.walk", std::string("set radius 0.25\n") + Course::run);
    folder.write("old.walk", std::string("level course.level.json\n") + Course::run);
    ASSERT_EQ(amble({"replay", "new.walk", "old.walk", "--update", "--gravity", "9.81"}), 0);
    EXPECT_TRUE(contains(folder.read("new.walk"), "set radius 0.25\nset gravity 9.81\nlevel-settings\n"));
    course.player = R"("radius": 0.4, "gravity": 5,)";
    save(course);
    EXPECT_EQ(amble({"replay", "new.walk", "--tolerance", "0.001"}), 0) << output;
    course.player = R"("jump-height": 0.3,)";
    save(course);
    EXPECT_EQ(amble({"replay", "old.walk"}), 0);
    EXPECT_TRUE(contains(errors, "jump-height 1 where the level has 0.3"));
}

TEST_F(Verdicts, AWalkChoosesHowItIsComparedAndAFlagBeatsIt) {
    Course course(0);
    save(course);
    record("loose.walk", std::string("compare ticks 0.05\n") + Course::run);
    record("path.walk",
           std::string(
               "compare follow 0.2\nalways grounded\ngoto 0 0 -2\nexpect at 0 0 -2 0.3\ngoto gate\nhold 1.1 forward\n"
               "expect entered gate\nhold 0.3 respawn\nexpect respawned\n"));
    course.box("floor", {0, -0.48, 0}, {80, 1, 80});
    save(course);
    EXPECT_EQ(amble({"replay", "loose.walk", "path.walk"}), 0) << output;
    EXPECT_EQ(amble({"replay", "loose.walk", "--tolerance", "0.01"}), 1);
    EXPECT_EQ(amble({"replay", "path.walk", "--speed", "3"}), 0) << output;
    EXPECT_EQ(amble({"replay", "path.walk", "--tolerance", "0"}), 1);
    course.box("post", {0.15, 1, -5}, {0.3, 2, 0.3});
    save(course);
    EXPECT_EQ(amble({"replay", "path.walk"}), 1);
    EXPECT_EQ(amble({"replay", "path.walk", "--tolerance", "0.5"}), 0) << output;
}

TEST_F(Verdicts, WalksThatFailForOneReasonAreToldOnce) {
    Course course(0);
    save(course);
    for (int i = 0; i < 20; ++i)
        write_walk(fmt::format("{}.walk", i), fmt::format("look {}\nhold 6 forward\n", 100 + i * 3));
    ASSERT_EQ(amble({"replay", ".", "--update"}), 0);
    course.player = R"("speed": 4.2,)";
    save(course);
    EXPECT_EQ(amble({"replay", "."}), 1);
    EXPECT_TRUE(contains(output, "20 walks fail for one reason: speed changed from 4 to 4.2"));
    EXPECT_LT(std::ranges::count(output, '\n'), 60);
}

TEST_F(Verdicts, TheReportSaysWhatNoWalkVisits) {
    Course course(0);
    course.objects.clear();
    course.box("floor", {0, -0.5, -9}, {1, 1, 20});
    course.objects["near"] = R"("position": [0, 1, -3], "collider": {"size": 1, "trigger": true})";
    course.objects["far <b>"] = R"("position": [0, 1, -17], "collider": {"size": 1, "trigger": true})";
    save(course);
    write_walk("half.walk", "goto 0 0 -8\n");
    ASSERT_EQ(amble({"replay", "half.walk", "--report", "report.html"}), 0);
    const std::string page = folder.read("report.html");
    EXPECT_TRUE(contains(page, "They enter 1 of 2 triggers. None enters: <b>far &lt;b&gt;</b>"));
    const std::string_view lead = "The walks visit ";
    EXPECT_NEAR(std::stod(page.substr(page.find(lead) + lead.size())), 50, 8); // From z = 1 to -9, of 20 m.
}

TEST_F(Verdicts, AFieldCanBeCheckedAndANameNeedsNoSuffix) {
    save(Course(0));
    const auto status = [&](const std::string& checks) {
        write_walk("a.walk", "hold 1 forward shoot\n" + checks + '\n');
        return amble({"replay", "a.walk"});
    };
    EXPECT_EQ(status("expect field player shots = 1\nexpect field heap 3 position.y < 5\nexpect not field Player "
                     "grounded == false\n"
                     "expect entered GATE\nexpect never entered ledge-col"),
              0)
        << output;
    EXPECT_EQ(status("expect field player shots > 1"), 1);
    EXPECT_TRUE(contains(output, "'player' has shots 1"));
    EXPECT_EQ(status("expect not field player shotz = 7"), 1);
    EXPECT_TRUE(contains(output, "did you mean 'shots'?"));
    EXPECT_EQ(status("expect entered gatr"), 1);
    EXPECT_TRUE(contains(output, "did you mean 'gate'?"));
    EXPECT_EQ(status("expect field player shots>1"), 2);
}

TEST_F(Verdicts, NoOutputReplacesAnInputOrAWalkLevelOrModel) {
    save(Course(0));
    for (const char* name : {"a.walk", "b.walk", "odd.txt"}) write_walk(name, "follow path.csv\n");
    folder.write("path.csv", "x,y,z\n0,0,0\n0,0,-1\n");
    if (on_windows) // Only an administrator may make a symbolic link there.
        std::filesystem::create_hard_link(folder / "a.walk", folder / "link.xml");
    else
        std::filesystem::create_symlink("b.walk", folder / "link.xml");
    const std::vector<std::vector<std::string>> commands{
        {"replay", "--junit", "a.walk", "b.walk"},
        {"replay", "--report", "odd.txt", "b.walk"},
        {"replay", "a.walk", "--junit", "link.xml"},
        {"replay", "a.walk", "--trace", "floor.obj"},
        {"replay", "a.walk", "--trace", "path.csv"},
        {"replay", "a.walk", "--record", "a.walk", "--force"},
        {"replay", "a.walk", "--record", "course.level.json", "--force"},
        {"audit", "--junit", "course.level.json", "floor.obj"},
        {"waypoints", "a.walk", "-o", "a.walk", "--force"},
        {"generate", "man", "--out", "a.walk"},
    };
    const auto contents = [&] {
        std::string all;
        for (const char* name : {"a.walk", "b.walk", "odd.txt", "path.csv", "floor.obj", "course.level.json"})
            all += folder.read(name);
        return all;
    };
    const std::string before = contents();
    for (const std::vector<std::string>& command : commands) {
        EXPECT_EQ(amble(command), 2) << command[2];
        EXPECT_TRUE(contains(errors, "nothing is written over it")) << errors;
    }
    EXPECT_EQ(contents(), before);
    EXPECT_EQ(amble({"replay", "a.walk", "--junit", "out", "--report", "out"}), 2);
    for (int run = 0; run < 2; ++run)
        EXPECT_EQ(amble({"replay", "a.walk", "--junit", "out.xml", "--trace", "out.csv"}), 0);
}
} // namespace
} // namespace amble::testing
