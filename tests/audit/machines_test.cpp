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

// A slab that fills the doorway at `x`, or the half of it on one `side`, and rises out of it.
std::string door_at(double x, const std::string& trigger, const std::string& manner, double side = 0) {
    return fmt::format(R"({{"position": [{}, 1.2, {}], "collider": {{"size": [0.2, 2.4, {}]}},
                           "rail": {{"speed": 4, "acceleration": 20, "trigger": "{}", {}}}}},)",
                       x, 4 + 0.4 * side, side == 0 ? 1.6 : 0.8, trigger, manner);
}

std::string trigger_at(const std::string& name, const DVec3& middle, const DVec3& size) {
    return fmt::format(
        R"({{"name": "{}", "position": [{}, {}, {}], "collider": {{"size": [{}, {}, {}], "trigger": true}}}},)", name,
        middle.x, middle.y, middle.z, size.x, size.y, size.z);
}

const std::string prize = R"({"name": "prize", "position": [14, 0.5, 4], "goal": {}})";

void expect_sound(const std::string& objects) {
    const Audited audited(Building(2, 1), objects + prize);
    EXPECT_TRUE(audited.is_clean());
    EXPECT_FALSE(audited.result.inconclusive()) << audit_summary(audited.result);
}

TEST(AuditMachines, ADoorThatOpensAndShutsInOneRideIsPassedWhileItIsOpen) {
    expect_sound(door_at(8, "mat", R"("mode": "ride", "points": [[0, 6, 0], [0, 0, 0]])") +
                 trigger_at("mat", {8, 1, 4}, {2, 2, 1}));
}

TEST(AuditMachines, TheLeavesOfDoubleDoorsOpenTogether) {
    std::string doors = trigger_at("mat", {8, 1, 4}, {4, 2, 1});
    for (const double x : {7.8, 8.2})
        for (const double side : {-1, 1})
            doors += door_at(x, "mat", R"("mode": "hold", "points": [[0, 2.5, 0]])", side);
    expect_sound(doors);
}

TEST(AuditMachines, ThreeLeversOpenThreeDoorsInARow) {
    Building building(2, 1);
    building.add("passage", {{8, 0, 3.3}, {12, 5, 3.3}}).add("passage", {{8, 0, 4.7}, {12, 5, 4.7}});
    building.add("passage", {{8, 2.4, 3.3}, {12, 2.4, 4.7}});
    std::string doors;
    for (int i = 0; i < 3; ++i) {
        const std::string lever = fmt::format("lever {}", i);
        doors += door_at(8 + 1.5 * i, lever, R"("mode": "hold", "use": true, "points": [[0, 2.5, 0]])") +
                 trigger_at(lever, {2 + 2 * i, 1, 1}, {1, 2, 1});
    }
    EXPECT_TRUE(Audited(building, doors + prize).is_clean());
    EXPECT_EQ(verdict(building, doors + prize, "route prize"), "");
}

TEST(AuditMachines, AnOpenDoorThatSlamsBehindThePlayerIsATrap) {
    const std::string portcullis = R"({"position": [8, 3.7, 4], "collider": {"size": [0.2, 2.4, 1.6]},
        "rail": {"points": [[0, -2.5, 0]], "mode": "hold", "wait": 0, "speed": 8, "acceleration": 40, "trigger": "cell"}},)";
    EXPECT_TRUE(Audited(Building(2, 1), portcullis + trigger_at("cell", {12.3, 2, 4}, {7.8, 4, 8}) + prize)
                    .finds(Kind::trap, {{12, 0, 4}}, 6));
}

TEST(AuditMachines, AWayOutThatFailsInPlayIsNotTrusted) {
    const std::string door = door_at(8, "mats", R"("mode": "hold", "wait": 0, "points": [[0, 2, 0]])");
    const auto mats = [&](double inner_x) {
        std::string parts =
            trigger_at("outer", {7.2, 1, 4}, {1.4, 2, 1}) + trigger_at("inner", {inner_x, 1, 4}, {0.4, 2, 1});
        parts.pop_back();
        return door + R"({"name": "mats", "children": [)" + parts + "]},";
    };
    const Audited too_far(Building(2, 1), mats(13) + prize);
    EXPECT_TRUE(too_far.result.inconclusive() || !too_far.is_clean());
    expect_sound(mats(8.5));
}

TEST(AuditMachines, AHingeThatCannotTurnIsALockAndOneThatMustBePulledIsADoubt) {
    const auto door = [](double least, double most) {
        return fmt::format(
            R"({{"position": [8.2, 1.05, 4], "collider": {{"size": [0.06, 2, 1.3]}}, "rigidbody": {{"mass": 20}},
            "joint": {{"type": "hinge", "anchor": [0, 0, 0.65], "min": {}, "max": {}, "stiffness": 30, "damping": 10}}}},)",
            least, most);
    };
    EXPECT_TRUE(Audited(Building(2, 1), door(0, 2) + prize).finds(Kind::unreachable, {{14, 0.5, 4}}));
    EXPECT_TRUE(Audited(Building(2, 1), door(0, 100) + prize).result.inconclusive());
    EXPECT_TRUE(Audited(Building(2, 1), door(-100, 0) + prize).result.inconclusive());
}

TEST(AuditMachines, NeitherABroomInAPitNorACrateOutOfReachHidesTheTrap) {
    Building building(2, 1);
    building.dig_pit({6, 0, 6.2}, 3, 1.7);
    EXPECT_TRUE(
        Audited(building, R"({"position": [6, -1.6, 6], "collider": {"size": [1.2, 0.04, 0.04]}, "rigidbody": {}},
                                     {"position": [8.6, 0.45, 7], "collider": {"size": 0.9}, "rigidbody": {"mass": 20}})")
            .finds(Kind::trap, {{6, -1.7, 6.2}}, 2));
}

TEST(AuditMachines, ALiftLeadsToAHoleThatIsOutOfReachWithoutIt) {
    Building building(1, 1);
    building.cut_wall({6, 2.6, 0}, 1.2, 2.2);
    const auto lift = [](double rise) {
        return fmt::format(
            R"({{"position": [6, 0.05, 1], "collider": {{"size": [2, 0.1, 1.9]}}, "rail": {{"points": [[0, {}, 0]], "wait": 3}}}})",
            rise);
    };
    const Audited audited(building, lift(2.5));
    ASSERT_TRUE(audited.finds(Kind::hole, {{6, 2.6, 0}}));
    EXPECT_FALSE(walk_passes(audited.result.findings[0], building, lift(2.5)));
    EXPECT_TRUE(walk_passes(audited.result.findings[0], building, lift(0.5)));
    EXPECT_EQ(verdict(building, "", "hold 0.1 respawn\nexpect respawned\nexpect never fell"), "");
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
