#include "amble/audit/report_parts.hpp"
#include "amble/replay/report/storeys.hpp"
#include "amble/support/json.hpp"
#include "audit/audited.hpp"
#include "testing/expect.hpp"
#include "testing/process.hpp"

namespace amble::testing {
namespace {
class AuditProgram : public ::testing::Test {
protected:
    int run(std::vector<std::string> words) {
        words.insert(words.begin(), AMBLE_PROGRAM);
        Process process(std::move(words), folder.path());
        const int status = process.wait().value_or(-1);
        output = process.output();
        errors = process.errors();
        return status;
    }

    int audit_of(const Building& building, std::vector<std::string> flags) {
        folder.write("my level.obj", building.obj());
        flags.insert(flags.begin(), {"audit", "my level.obj", "--spawn=4,0,4"});
        return run(std::move(flags));
    }

    ScratchFolder folder;
    std::string output;
    std::string errors;
    const Building sound{1, 1};
    const Building leaky = Building(sound).cut_wall({2, 0, 0}, 0.7, 2.4);
};

TEST_F(AuditProgram, WritesWalksThatFailUntilTheLevelIsMended) {
    ASSERT_EQ(audit_of(Building(leaky).dig_pit({6, 0, 6}, 1.8, 2.2), {"--out", "a/b", "--json"}), 1) << errors;
    const Json json = Json::parse(output);
    ASSERT_EQ(json.at("findings").items().size(), 2U);
    EXPECT_EQ(json.at("end").text(), "dry");
    EXPECT_EQ(json.at("findings").items()[1].at("walk").text(), "trap-1.walk");
    EXPECT_EQ(folder.read("a/b/audit.json"), output);
    EXPECT_EQ(run({"replay", "a/b"}), 1);
    EXPECT_TRUE(contains(output, "0 passed, 2 failed"));

    folder.write("my level.obj", sound.obj());
    EXPECT_EQ(run({"replay", "a/b"}), 0) << output;
    folder.write("a/b/mine.walk", "hold 1");
    EXPECT_EQ(audit_of(sound, {"--out", "a/b"}), 0);
    EXPECT_FALSE(std::filesystem::exists(folder / "a/b/hole-1.walk"));
    EXPECT_TRUE(std::filesystem::exists(folder / "a/b/mine.walk"));
}

TEST_F(AuditProgram, KeepsTheEarlierAuditIfItCannotWriteTheNewOne) {
    ASSERT_EQ(audit_of(leaky, {"--out", "out"}), 1);
    const std::string findings = folder.read("out/audit.json");
    std::filesystem::remove(folder / "out/report.html");
    std::filesystem::create_directory(folder / "out/report.html");
    EXPECT_EQ(audit_of(sound, {"--out", "out"}), 2);
    EXPECT_TRUE(contains(errors, "report.html"));
    EXPECT_EQ(folder.read("out/audit.json"), findings);
    EXPECT_TRUE(std::filesystem::exists(folder / "out/hole-1.walk"));
}

TEST_F(AuditProgram, WithABaselineFailsOnNewFindingsOnly) {
    ASSERT_EQ(audit_of(leaky, {"--out", "before"}), 1);
    EXPECT_EQ(audit_of(leaky, {"--baseline", "before", "--seed", "7"}), 0);
    EXPECT_TRUE(contains(output, "1 finding, 0 new"));
    const Building worse = Building(leaky).cut_floor({6, 0, 6}, 1, 1);
    EXPECT_EQ(audit_of(worse, {"--baseline", "before/audit.json", "--junit", "audit.xml"}), 1);
    EXPECT_TRUE(contains(folder.read("audit.xml"), R"(tests="3" failures="1")"));
}

TEST_F(AuditProgram, RefusesBadInputBeforeSearching) {
    folder.write("bad.json", "{\"findings\": [\n{\"kind\": \"hoel\", \"position\": [0, 0, 0]}]}");
    EXPECT_EQ(audit_of(sound, {"--baseline", "bad.json"}), 2);
    EXPECT_TRUE(contains(errors, "bad.json:2"));
    EXPECT_TRUE(contains(errors, "'hole'"));
    EXPECT_EQ(audit_of(sound, {"--budget", "0"}), 2);
    EXPECT_EQ(audit_of(sound, {"--out", "bad.json"}), 2);
    EXPECT_TRUE(contains(errors, "cannot make the folder"));

    folder.write("out/audit.json", R"({"findings": [{"kind": "hole", "position": [0, 0, 0], "walk": "../my.walk"}]})");
    folder.write("my.walk", "hold 1");
    EXPECT_EQ(audit_of(sound, {"--out", "out"}), 2);
    EXPECT_TRUE(std::filesystem::exists(folder / "my.walk"));
}

TEST_F(AuditProgram, FindsNothingInTheDemo) {
    EXPECT_EQ(run({"audit", std::filesystem::absolute("assets/island.level.json").string()}), 0) << output << errors;
    EXPECT_TRUE(contains(output, "ran dry"));
    EXPECT_FALSE(contains(output, "Not reported"));
}

TEST(AuditMarks, AFallZoneExcusesOnlyWhatIsInIt) {
    Building building(1, 1);
    building.cut_floor({2, 0, 6}, 1, 1).dig_pit({6, 0, 6}, 1.8, 2.2).cut_wall({6, 0, 0}, 0.8, 2.4);
    const std::string zones = R"({"position": [2, -10, 6], "fall-zone": {"size": [7, 1, 3]}},
                                 {"position": [2, -0.5, 6], "fall-zone": {"size": [1, 0.2, 1]}},
                                 {"position": [6, -2, 6], "fall-zone": {"size": [2, 1, 2]}})";
    EXPECT_TRUE(Audited(building, zones).finds(Finding::Kind::hole, {{6, 0, 0}}));
}

TEST(AuditMarks, AGoalOutOfReachIsReportedUntilThereIsAWayUp) {
    const std::string goals = R"({"name": "low", "position": [2, 2.7, 6], "goal": {"size": 0.2}},
                                 {"name": "high shelf", "position": [5, 4, 0.6], "goal": {"size": 0.2}})";
    Building building(1, 1);
    const Audited audited(building, goals);
    ASSERT_TRUE(audited.finds(Finding::Kind::unreachable, {{5, 4, 0.6}}));
    const Finding& finding = audited.result.findings[0];
    EXPECT_TRUE(contains(finding.message, "not reached in this search"));
    EXPECT_FALSE(walk_passes(finding, building, goals));
    EXPECT_TRUE(walk_passes(finding, building.stack_crates(5), goals));
}

TEST(AuditDevices, ALadderAndAJumpPadEachLeadToAHoleAndOutOfAPit) {
    Building building(1, 1);
    building.add("tower", {{5, 0, 0}, {8, 2.8, 2}}).cut_wall({7, 2.8, 0}, 0.8, 2).dig_pit({2, 0, 6}, 3, 2.2);
    const auto pad = [](std::string_view position, std::string_view target) {
        return fmt::format(R"({{"position": {}, "collider": {{"size": [0.6, 0.2, 0.6], "trigger": true}},
                               "jump-pad": {{"height": 0.3, "target": {}}}}})",
                           position, target);
    };
    const std::string ladders = R"({"position": [6, 0, 2], "ladder": {"height": 2.8}},
                                   {"position": [2, -2.2, 4.5], "ladder": {"height": 2.2}})";
    for (const std::string& devices :
         {ladders, pad("[1, 0, 1]", "[5.5, 2.8, 0]") + ',' + pad("[1, -2.2, 7]", "[3.5, 2.2, 0]")}) {
        SCOPED_TRACE(devices);
        EXPECT_TRUE(Audited(building, devices).finds(Finding::Kind::hole, {{7, 2.8, 0}}));
    }
}

TEST(AuditDevices, APitIsNoTrapWhenItIsFullOfWater) {
    Building building(1, 1);
    building.dig_pit({2, 0, 6}, 3, 2.2);
    const auto water = [](double depth) {
        return fmt::format(
            R"({{"position": [2, {}, 6], "collider": {{"size": [3, {}, 3], "trigger": true}}, "water": true}})",
            depth / 2 - 2.2, depth);
    };
    EXPECT_TRUE(Audited(building, water(2.1)).is_clean());
    EXPECT_TRUE(Audited(building, water(0.5)).finds(Finding::Kind::trap, {{2, -2.2, 6}}, 2));
}

TEST(AuditDevices, IceAndAConveyorOnTheWayDoNotHideAHole) {
    Building building(1, 1);
    building.cut_wall({6, 0, 0}, 0.8, 2.4);
    for (const char* surface : {R"("slipperiness": 0.97)", R"("conveyor": [1, 0, 0])"}) {
        const std::string mat =
            fmt::format(R"({{"position": [4, 0, 1.5], "collider": {{"size": [8, 0.02, 3], {}}}}})", surface);
        EXPECT_TRUE(Audited(building, mat).finds(Finding::Kind::hole, {{6, 0, 0}})) << surface;
    }
}

TEST(AuditDevices, ADoorIsWaitedForAndAPitWithALiftIsNoTrap) {
    Building building(2, 1);
    building.cut_wall({14, 0, 0}, 0.8, 2.4).dig_pit({2, 0, 6}, 3, 2.2);
    const Audited audited(building, R"(
        {"name": "porch", "position": [8, 1, 4], "collider": {"size": 2, "trigger": true}},
        {"position": [8, 1.1, 4], "collider": {"size": [0.1, 2.2, 1.2]}, "rail": {"points": [[0, 2.3, 0]], "mode": "hold", "trigger": "porch"}},
        {"position": [1.2, -2.1, 6.8], "collider": {"size": [1, 0.2, 1]}, "rail": {"points": [[0, 2, 0]]}})");
    EXPECT_TRUE(audited.finds(Finding::Kind::hole, {{14, 0, 0}}));
    EXPECT_EQ(audited.result.moving, 2U);
}

TEST(AuditReport, HasAPlanForEachStoreyAndKeepsNamesAsText) {
    const Audited audited(Building(2, 1, 3).dig_pit({12, 0, 4}, 1.8, 0.7),
                          R"({"name": "<script>&", "position": [4, 30, 4], "goal": true})");
    const auto storeys = detail::storeys_of(audited.result.reached, 1.8);
    ASSERT_EQ(storeys.size(), 3U);
    for (std::size_t i = 0; i < storeys.size(); ++i)
        EXPECT_NEAR(storeys[i].floor, Building::storey * static_cast<double>(i), 0.01);
    const std::string page = audit_html(audited.result, audited.sandbox);
    EXPECT_TRUE(contains(page, "Storey 3 of 3"));
    EXPECT_TRUE(contains(page, "&lt;script&gt;&amp;"));
    EXPECT_FALSE(contains(page + audit_junit(audited.result), "<script>"));
}
} // namespace
} // namespace amble::testing
