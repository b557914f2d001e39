#include <functional>
#include <sstream>

#include "cli/course.hpp"

namespace amble::testing {
namespace {
class Following : public OnACourse {
protected:
    Following() { save(course); }

    /// The feet after each tick of those statements.
    std::vector<DVec3> path_of(const std::string& statements) {
        write_walk("source.walk", statements);
        EXPECT_EQ(amble({"replay", "source.walk", "--trace", "trace.csv"}), 0) << output << errors;
        std::istringstream rows(folder.read("trace.csv"));
        std::vector<DVec3> path;
        std::string row;
        for (std::getline(rows, row); std::getline(rows, row);) {
            std::ranges::replace(row, ',', ' ');
            int ignored = 0;
            DVec3& feet = path.emplace_back();
            std::istringstream(row) >> ignored >> ignored >> feet.x >> feet.y >> feet.z;
        }
        return path;
    }

    /// `row` gives the text for a time and a position.
    static std::string table(std::span<const DVec3> path, std::size_t every,
                             const std::function<std::string(double, const DVec3&)>& row) {
        std::string text;
        for (std::size_t i = 0; i < path.size(); i += every) text += row(static_cast<double>(i) / 60, path[i]);
        return text;
    }
    static std::string plain(std::span<const DVec3> path, std::size_t every) {
        return "x,y,z\n" +
               table(path, every, [](double, const DVec3& p) { return fmt::format("{},{},{}\n", p.x, p.y, p.z); });
    }

    int follow(const std::string& csv, const std::string& options = "", const std::string& after = "") {
        folder.write("my path.csv", csv);
        write_walk("follow.walk", "follow my path.csv " + options + '\n' + after);
        return amble({"replay", "follow.walk", "--verify"});
    }

    Course course{0};
};

TEST_F(Following, TakesTelemetryAsEnginesAndSpreadsheetsWriteIt) {
    const std::vector<DVec3> path = path_of(std::string("spawn 1 0 0\n") + Course::run);
    const std::string arrives = fmt::format("expect at 1 {} -11.2 0.3\nexpect entered gate\n", course.ledge_height);
    EXPECT_EQ(follow(folder.read("trace.csv"), "0.05", arrives), 0) << output << errors;
    for (const std::size_t every : {1, 4, 12})
        EXPECT_EQ(follow(plain(path, every), "", arrives), 0) << output << errors;

    std::string german = table(
        path, 6, [](double t, const DVec3& p) { return fmt::format("\"a; b\";{};{};{};{};\r\n", p.z, t, p.y, p.x); });
    std::ranges::replace(german, '.', ',');
    EXPECT_EQ(follow("\xEF\xBB\xBFRun 7, Tuesday\r\n\r\nNote;Z;Time (s);Y;X;\r\n" + german + ";;;;\r\n", "", arrives),
              0)
        << output << errors;
    const auto unity = [](double t, const DVec3& p) {
        return fmt::format("{}\t{}\t{}\t{}\t0\t0\t0\n", t * 1000, -p.x, p.y + 0.9, p.z);
    };
    EXPECT_EQ(follow("timestamp\tpos.x\tpos.y\tpos.z\tvel.x\tvel.y\tvel.z\n" + table(path, 3, unity), "Unity centre",
                     arrives),
              0)
        << output << errors;
    const auto unreal = [](double, const DVec3& p) {
        return fmt::format("{},{},{}\n", p.x * 100, p.z * 100, (p.y + 1.65) * 100);
    };
    EXPECT_EQ(follow("LocationX,LocationY,LocationZ\n" + table(path, 2, unreal), "0.4 unreal eye", arrives), 0)
        << output << errors;
    EXPECT_EQ(follow("X (cm),Y (cm),Z (cm)\n0,0,0\n0,0,-500\n", "", "expect at 0 0 -5 0.2"), 0) << output << errors;
}

TEST_F(Following, WhatIsAmbiguousIsRefusedWithItsLine) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"0,0,0\n0,0,-1\n", "has no header with the columns x, y and z"},
        {"x,y,z\n0,0,0\n0,5,0,0,-1,5\n", "path.csv:3: the row has 6 cells, and the header 3; with decimal commas"},
        {"x;y;z\n0.5;0;0\n1,234;0;0\n", "path.csv:3: '1,234': the positions have both commas and points"},
        {"x,y,z,X\n0,0,0,0\n", "path.csv:1: two columns are named 'x'"},
        {"player_pos_x,player_pos_y,player_pos_z,cam_pos_x,cam_pos_y,cam_pos_z\n", "could be the position"},
        {"t,x,y,z\n0,0,0,0\n2,0,0,-1\n1,0,0,-2\n", "path.csv:4: the time goes back"},
        {"x,y,z\n0,0,0\n0,NaN,1\n", "path.csv:3: y is 'NaN'"},
        {"x,y,z\n0,0,0\n0,0\n", "path.csv:3: z is missing"},
        {"x,y,z,note\n0,0,0,\"oops\n0,0,1,\n", "path.csv:2: a quote is not closed"},
        {"x,y,z\n0,0,0\n", "fewer than two positions"},
        {"x,y,z\n0,0,0\n0,0,9e7\n", "longer than the limit"},
    };
    for (const auto& [csv, message] : cases) {
        EXPECT_EQ(follow(csv), 2) << csv;
        EXPECT_TRUE(contains(errors, message));
    }
}

TEST_F(Following, TeleportsAreTakenAndSaidButALongLegIsWalked) {
    const std::vector<DVec3> path = path_of("hold 1 forward\nspawn 12 0 0\nhold 1 forward\nexpect grounded\n");
    course.box("wall", {8, 2, 0}, {0.2, 4, 30});
    save(course);
    EXPECT_EQ(follow(plain(path, 5), "", "expect inside 11 -1 -5 13 1 -3"), 0) << output;
    EXPECT_TRUE(contains(errors, "taken for a teleport: line 14"));
    EXPECT_EQ(follow("x,y,z\n0,0,0\n0,0,0.5\n12,0,1\n12,0,1.5\n"), 1);
    EXPECT_TRUE(contains(output, "blocked by 'wall'"));
}

TEST_F(Following, SaysWhenItCannotUseTheTimes) {
    EXPECT_EQ(follow("t,x,y,z\n0,0,0,0\n0.25,0,0,-1\n0.5,0,0,-2\n"), 0) << output;
    EXPECT_EQ(errors, "");
    EXPECT_EQ(follow("t,x,y,z\n0,0,0,0\nn/a,0,0,-1\n0.5,0,0,-2\n"), 0) << output;
    EXPECT_TRUE(contains(errors, "path.csv:3: the time is not a number"));
    EXPECT_EQ(follow("t,x,y,z\n0,0,0,0\n1e7,0,0,-1\n2e7,0,0,-2\n"), 0) << output;
    EXPECT_TRUE(contains(errors, "the times give no pace"));
}

TEST_F(Following, JumpsCrouchesClimbsOpensAndWaitsWhereItMust) {
    course.objects.clear();
    course.box("floor", {0, -0.5, -9}, {4, 1, 20});
    course.box("beam", {0, 2.4, -3}, {4, 2, 1});
    course.box("hurdle", {0, 0.3, -6}, {4, 0.6, 0.1});
    course.box("door", {0, 1.5, -10}, {4, 3, 0.2},
               R"("rail": {"points": [[0, 3, 0]], "mode": "hold", "trigger": "button", "use": true})");
    course.objects["button-trigger"] = R"("position": [0, 1, -9], "collider": {"size": 2, "trigger": true})";
    course.box("tower", {0, 1.5, -16}, {4, 3, 4});
    course.objects["ladder"] = R"("position": [0, 0, -14], "ladder": {"height": 3})";
    course.box("ferry", {0, 2.9, -27}, {4, 0.2, 2}, R"("rail": {"points": [[0, 0, 8]], "wait": 2, "speed": 0.7})");
    save(course);
    const std::string csv = "x,y,z\n0,0,0\n0,0,-4.5\n0,0.6,-6\n0,0,-7.5\n0,0,-13.7\n0,3,-13.7\n0,3,-17\n0,3,-27\n";
    EXPECT_EQ(follow(csv, "", "expect never respawned\nexpect grounded"), 0) << output;
    course.objects.erase("ladder");
    save(course);
    EXPECT_EQ(follow(csv), 1);
    EXPECT_TRUE(contains(output, "my path.csv:7")) << output;
}

TEST_F(Following, ToJumpThroughTheEndOfAPathIsNotToArrive) {
    const std::string csv = "x,y,z\n0,0,0\n0,0,-6\n";
    course.objects.clear();
    course.box("floor", {0, -0.5, 0}, {4, 1, 8});
    course.box("landing", {0, -0.5, -6}, {4, 1, 4});
    save(course);
    EXPECT_EQ(follow(csv), 0) << output;
    course.objects.erase("landing");
    save(course);
    EXPECT_EQ(follow(csv, "1"), 1);
}

TEST_F(Following, ADeadEndMustBeWalkedToItsEnd) {
    const std::string there_and_back = "x,y,z\n0,0,0\n0,0,-6\n0,0,0\n";
    EXPECT_EQ(follow(there_and_back), 0);
    course.box("wall", {0, 1, -5}, {3, 2, 0.1});
    save(course);
    EXPECT_EQ(follow(there_and_back), 1);
    EXPECT_EQ(follow(there_and_back, "1.5"), 0) << output;
    folder.write("follow.walk", "level course.level.json\nspawn 0 0 3\nfollow my path.csv\n");
    EXPECT_EQ(amble({"replay", "follow.walk"}), 1);
    EXPECT_TRUE(contains(output, "3.00 m from the player"));
}

TEST_F(Following, AWalkThatFollowsCanBeRecordedAndMoved) {
    ASSERT_EQ(follow("x,y,z\n3,0,5\n3,0,9\n", "0.3 unity"), 0);
    std::filesystem::create_directory(folder / "elsewhere");
    ASSERT_EQ(amble({"replay", "follow.walk", "--record", "elsewhere/a.walk"}), 0);
    EXPECT_EQ(amble({"replay", "elsewhere", "--tolerance", "0"}), 0) << output << errors;
    EXPECT_EQ(amble({"replay", "elsewhere", "--follow", "--speed", "1"}), 0) << output << errors;
}

TEST_F(Following, WaypointsAreFewAndOutliveAHarmlessEdit) {
    std::string wobble;
    for (int i = 0; i < 60; ++i) wobble += fmt::format("look {}\nhold 0.05 forward\n", 90 + i % 5 - 2);
    record("long.walk", "spawn 12 0 3\n" + wobble + "look 0\nhold 0.75 forward\n" + Course::run);
    ASSERT_EQ(amble({"waypoints", "long.walk", "-o", "short.walk"}), 0) << errors;
    const std::string text = folder.read("short.walk");
    EXPECT_LT(std::ranges::count(text, '\n'), 14) << text;
    EXPECT_TRUE(contains(text, "expect entered gate-trigger\n"));
    EXPECT_TRUE(contains(text, "\nroute ")); // A goto does not jump.
    course.player = R"("speed": 5,)";
    save(course);
    EXPECT_EQ(amble({"replay", "short.walk"}), 0) << output;
    course.objects.erase("gate-trigger");
    save(course);
    EXPECT_EQ(amble({"replay", "short.walk"}), 1);
}
} // namespace
} // namespace amble::testing
