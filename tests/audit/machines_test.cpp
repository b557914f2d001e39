#include <atomic>

#include "amble/audit/report_parts.hpp"
#include "audit/audited.hpp"
#include "testing/expect.hpp"

namespace amble::testing {
namespace {
using Kind = Finding::Kind;

// A door between a building's two rooms, and a prize in the second. The door is called from `mat_x`, if that is given.
std::string vault(std::optional<double> mat_x, double mat_width = 1) {
    const std::string door = R"({"name": "prize", "position": [14, 0.5, 4], "goal": {}},
                                {"name": "door", "position": [8, 1.2, 4], "collider": {"size": [0.2, 2.4, 1.6]}, )";
    if (!mat_x) return door + R"("rigidbody": {"motion": "kinematic"}})";
    return door +
           fmt::format(
               R"("rail": {{"points": [[0, 2.5, 0]], "mode": "hold", "speed": 4, "acceleration": 20, "trigger": "mat"}}}},
        {{"name": "mat", "position": [{}, 1, 4], "collider": {{"size": [{}, 2, 1], "trigger": true}}}})",
               *mat_x, mat_width);
}

std::string verdict(const Building& building, const std::string& objects, const std::string& statements,
                    std::uint64_t budget = AuditOptions{}.budget) {
    return describe(check_walk(parse_walk("spawn 4 0 4\n" + statements, "a.walk"), level_of(building, objects),
                               {.search_check = search_check(budget)}));
}

TEST(AuditMachines, ADoorOpensOnlyFromWhereItsTriggerCanBeReached) {
    const Building building(2, 1);
    const Audited both_sides(building, vault(8, 3));
    EXPECT_TRUE(both_sides.is_clean());
    EXPECT_FALSE(both_sides.result.inconclusive());
    EXPECT_TRUE(Audited(building, vault(std::nullopt)).finds(Kind::unreachable, {{14, 0.5, 4}}));
    EXPECT_TRUE(Audited(building, vault(11)).finds(Kind::unreachable, {{14, 0.5, 4}, {11, 1, 4}}));
    EXPECT_EQ(verdict(building, vault(8, 3), "expect reachable prize\nexpect at 4 0 4 0.01"), "");
    EXPECT_EQ(verdict(building, vault(11), "expect not reachable prize"), "");
}

TEST(AuditMachines, ADoorThatShutsBehindForGoodIsATrapUntilItHasATriggerInside) {
    const Building building(2, 1);
    const Audited audited(building, vault(6.5));
    ASSERT_TRUE(audited.finds(Kind::trap, {{12, 0, 4}}, 6));
    EXPECT_FALSE(walk_passes(audited.result.findings[0], building, vault(6.5)));
    EXPECT_TRUE(walk_passes(audited.result.findings[0], building, vault(8, 4)));
}

TEST(AuditMachines, ALiftLeadsToAHoleThatIsOutOfReachWithoutIt) {
    Building building(1, 1);
    building.cut_wall({6, 2.6, 0}, 1.2, 2.2);
    const auto lift = [](double rise) {
        return fmt::format(
            R"({{"position": [6, 0.05, 1], "collider": {{"size": [2, 0.1, 1.9]}}, "rail": {{"points": [[0, {}, 0]], "wait": 3}}}})",
            rise);
    };
    EXPECT_TRUE(Audited(building, lift(2.5)).finds(Kind::hole, {{6, 2.6, 0}}));
    EXPECT_TRUE(Audited(building, lift(0.5)).is_clean());
}

TEST(AuditMachines, ACanInAPitHidesNoTrapAndACrateIsAWayOut) {
    Building building(1, 1);
    building.dig_pit({2, 0, 6}, 3, 1.7);
    const auto prop = [](double size) {
        return fmt::format(R"({{"position": [2, -1, 6], "collider": {{"size": {}}}, "rigidbody": {{"mass": 30}}}})",
                           size);
    };
    EXPECT_TRUE(Audited(building, prop(0.12)).finds(Kind::trap, {{2, -1.7, 6}}, 2));
    EXPECT_TRUE(Audited(building, prop(0.9)).is_clean());
}

TEST(AuditMachines, AHingedDoorIsPushedOpen) {
    const Audited audited(Building(2, 1), R"({"name": "prize", "position": [14, 0.5, 4], "goal": {}},
        {"position": [8.2, 1.05, 4], "collider": {"size": [0.06, 2, 1.3]}, "rigidbody": {"mass": 20},
         "joint": {"type": "hinge", "anchor": [0, 0, 0.65], "axis": [0, 1, 0]}})");
    EXPECT_TRUE(audited.is_clean());
    EXPECT_FALSE(audited.result.inconclusive());
}

TEST(AuditVerdicts, ASearchThatCannotTellFailsTheCheckEitherWayRound) {
    const Building building(2, 1);
    EXPECT_TRUE(contains(verdict(building, vault(11), "expect not reachable prize", 10'000),
                         "cannot tell, since it ran out of budget"));
    const std::string shelf = R"({"name": "shelf", "position": [1, 3.6, 1], "goal": {"size": 0.1}},
                                 {"position": [6.5, 0.5, 6.5], "collider": {"size": 1}, "rigidbody": {"mass": 30}})";
    for (const char* check : {"expect not reachable shelf", "expect reachable shelf"})
        EXPECT_TRUE(contains(verdict(Building(1, 1), shelf, check), "loose bodies might be moved"));
    EXPECT_TRUE(Audited(building, "", {.budget = 10'000}).result.inconclusive());
}

TEST(AuditVerdicts, WhatItCannotModelMakesItInconclusive) {
    const Audited audited(Building(1, 1), R"({"name": "hoist", "position": [1, 3, 1], "rail": {"points": [[0, 1, 0]]},
        "children": [{"name": "arm", "collider": {"size": 0.5}, "rail": {"points": [[1, 0, 0]]}}]})");
    EXPECT_TRUE(audited.result.inconclusive());
    EXPECT_TRUE(contains(audit_summary(audited.result), "'arm' is moved by several rails"));
}

TEST(AuditVerdicts, ItSaysWhatShareOfTheFloorItReached) {
    Building shut_in(4, 2);
    shut_in.add("bars", {{8, 0, 0}, {8, 5, 8}}).add("bars", {{0, 0, 8}, {8, 5, 8}});
    const Audited audited(shut_in);
    EXPECT_NEAR(audited.result.floor_share, 1.0 / 16, 0.025) << "one room of eight, and none of the roof";
    EXPECT_TRUE(contains(audit_summary(audited.result), "small share"));
    EXPECT_FALSE(contains(audit_summary(Audited(Building(1, 1)).result), "small share"));
}

TEST(AuditMarks, AForbiddenPlaceIsAFindingUntilItIsOutOfReach) {
    const std::string mark = R"({"name": "rafters", "position": [5, 4, 0.6], "forbidden": {"size": 0.2}})";
    const Building bare(1, 1);
    Building climbable(1, 1);
    const Audited audited(climbable.stack_crates(5), mark);
    ASSERT_TRUE(audited.finds(Kind::forbidden, {{5, 4, 0.6}}));
    EXPECT_FALSE(walk_passes(audited.result.findings[0], climbable, mark));
    EXPECT_TRUE(walk_passes(audited.result.findings[0], bare, mark));
    EXPECT_TRUE(Audited(bare, mark).is_clean());
}

TEST(AuditCancelling, StopsWithinARound) {
    std::atomic<int> asked = 0;
    const AuditResult result = Audited(Building(6, 6), "", {.is_cancelled = [&] { return ++asked > 500; }}).result;
    EXPECT_EQ(result.end, AuditResult::End::interrupted);
    EXPECT_LT(result.work, 1'000'000);
}

TEST(AuditReport, FramesEachStoreyOfABuildingOnAHillside) {
    const Audited audited(Building(1, 1, 2).cut_wall({4, 0, 0}, 1.2, 2.4),
                          R"({"position": [4, -0.3, -30], "rotation": [0, 0, 0], "collider": {"size": [60, 0.6, 60]}},
                             {"position": [4, 5, -45], "rotation": [20, 0, 0], "collider": {"size": [60, 0.6, 30]}},
                             {"position": [4, -20, 0], "fall-zone": {"size": [400, 1, 400]}})");
    EXPECT_TRUE(contains(audit_html(audited.result, audited.sandbox), ", storey 2 of 2"));
}
} // namespace
} // namespace amble::testing
