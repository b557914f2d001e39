#include <algorithm>

#include "amble/replay/record/world_state.hpp"
#include "audit/audited.hpp"
#include "testing/expect.hpp"

namespace amble::testing {
namespace {
using enum Finding::Kind;

// The default body is 0.6 m wide, 1.2 m high when crouched, and jumps 1 m.
TEST(Holes, LookAlikesThatTheBodyCannotPassAreLeftAlone) {
    Building building(2, 2);
    building.cut_wall({2, 0, 0}, 0.58, 2.4).cut_wall({6, 0, 0}, 0.9, 1.17).cut_wall({12, 1.3, 0}, 1.2, 2.7);
    building.cut_floor({12, 0, 12}, 0.58, 3).dig_pit({4, 0, 12}, 1.8, 0.95).turn(25);
    const Audited audited(building);
    EXPECT_TRUE(audited.is_clean());
    EXPECT_EQ(audited.result.end, AuditResult::End::dry);
    EXPECT_NEAR(audited.result.area, 4 * 64, 30);
}

TEST(Holes, OpeningsTwoCentimetresWiderThanTheBodyAreEachFoundOnceAtAnyAngle) {
    for (const double yaw : {0.0, 17.0, 45.0, 200.0}) {
        SCOPED_TRACE(yaw);
        Building building(2, 1);
        building.cut_wall({2.3, 0, 0}, 0.62, 2.4).cut_wall({13.1, 0, 0}, 0.62, 1.22);
        building.cut_floor({11.7, 0, 5.9}, 0.62, 0.62).turn(yaw);
        EXPECT_TRUE(Audited(building).finds(
            hole, {building.at({2.3, 0, 0}), building.at({13.1, 0, 0}), building.at({11.7, 0, 5.9})}));
    }
}

TEST(Holes, AWindowThreeJumpsUpIsFoundAtItsSill) {
    Building building(1, 1);
    building.cut_wall({5, 2.2, 0}, 0.7, 1.3).turn(63);
    EXPECT_TRUE(Audited(building).is_clean());
    EXPECT_TRUE(Audited(building.stack_crates(5)).finds(hole, {building.at({5, 2.2, 0})}));
}

TEST(Holes, ARunningJumpFromPillarToPillarIsFound) {
    Building building(1, 1);
    building.cut_wall({6.5, 2.6, 0}, 0.8, 2);
    building.add("pillar", {{1, 0, 6.6}, {1.4, 0.9, 7}}).add("pillar", {{3.8, 0, 6.6}, {4.2, 1.7, 7}});
    building.add("pillar", {{6.3, 0, 3.1}, {6.7, 2.5, 3.5}});
    EXPECT_TRUE(Audited(building).finds(hole, {{6.5, 2.6, 0}}));
}

TEST(Holes, SillsThatCanBeReachedOnlyFromOutsideAreNoMoreHoles) {
    Building building(2, 1, 2);
    building.cut_wall({7, 5, 0}, 0.7, 2.4).cut_wall({9, 5, 0}, 0.55, 2.4);
    building.cut_wall({9, 2.2, 0}, 1.2, 2.7).cut_wall({6.5, 0, 0}, 0.55, 2.4);
    EXPECT_TRUE(Audited(building).finds(hole, {{7, 5, 0}}));
}

TEST(Holes, AGapInAnUpperFloorIsOneOnlyIfNothingIsBelow) {
    Building building(1, 1, 3);
    building.cut_floor({6, 10, 6}, 0.8, 0.8).cut_floor({6, 0, 2}, 0.8, 0.8).cut_wall({5, 10, 0}, 0.68, 2.4);
    EXPECT_TRUE(Audited(building).finds(hole, {{6, 0, 2}, {5, 10, 0}}));
}

TEST(Holes, TheBodyIsTheLevelsOwn) {
    Building building(1, 1);
    building.cut_wall({2, 0, 0}, 0.5, 0.5);
    EXPECT_TRUE(Audited(building).is_clean());
    const std::vector ball{parse_setting("body", "sphere"), parse_setting("radius", "0.2")};
    const Audited audited(building, "", {}, ball);
    ASSERT_TRUE(audited.finds(hole, {{2, 0, 0}}));
    EXPECT_FALSE(walk_passes(audited.result.findings[0], building)) << "the walk carries its settings";
}

TEST(Holes, ARimIsOneFindingAndAHoleInWideGroundAnother) {
    Building ground(0, 0);
    ground.add("ground", {{-200, 0, -200}, {200, 0, 200}}).add("rock", {{10, 0, 197}, {14, 3, 201}});
    ground.cut_floor({150, 0, -120}, 0.7, 0.7).cut_floor({198, 0, 50}, 0.7, 0.7).turn(10);
    const AuditResult result = Audited(ground).result;
    ASSERT_EQ(result.findings.size(), 3U) << audit_summary(result);
    EXPECT_EQ(std::ranges::count(result.findings, true, &Finding::rim), 1);
    for (const Finding& finding : result.findings) {
        if (finding.rim) continue;
        EXPECT_LT(std::min(distance(finding.position, ground.at({150, 0, -120})),
                           distance(finding.position, ground.at({198, 0, 50}))),
                  0.5);
    }
    EXPECT_NEAR(result.area, 400 * 400, 8000);
    EXPECT_LT(result.places, 20000U) << "a million of the smallest cells would cover it";
}

TEST(Holes, AWalkIsShortAndFailsUntilTheOpeningIsClosed) {
    const Building sound(3, 1);
    Building leaky = sound;
    const Audited audited(leaky.cut_wall({21, 0, 0}, 0.68, 2.4));
    ASSERT_TRUE(audited.finds(hole, {{21, 0, 0}}));
    const Finding& finding = audited.result.findings[0];
    EXPECT_LT(std::ranges::count(finding.script, '\n'), 16) << finding.script;
    EXPECT_EQ(finding.objects, std::vector<std::string>{"floor"});
    EXPECT_FALSE(walk_passes(finding, leaky));
    EXPECT_TRUE(walk_passes(finding, sound));
}

TEST(Traps, AWalkFailsUntilThePitIsFilledCoveredOrGivenAWayOut) {
    const Building sound(2, 1);
    const Building pitted = Building(sound).dig_pit({12, 0, 4}, 3, 1.6);
    const Audited audited(pitted);
    ASSERT_TRUE(audited.finds(trap, {{12, -1.6, 4}}, 2));
    const Finding& finding = audited.result.findings[0];
    EXPECT_EQ(finding.objects, std::vector<std::string>{"pit"});
    EXPECT_FALSE(walk_passes(finding, pitted));
    EXPECT_TRUE(walk_passes(finding, sound));
    EXPECT_TRUE(walk_passes(finding, Building(pitted).add("lid", {{10, 0.05, 2}, {14, 0.05, 6}})));
    EXPECT_TRUE(walk_passes(finding, Building(sound).dig_pit({12, 0, 4}, 3, 0.8)));
    EXPECT_TRUE(walk_passes(finding, Building(pitted).add("step", {{13, -1.6, 5}, {13.5, -0.8, 5.5}})));
}

TEST(Traps, OneNarrowFootholdIsAWayOut) {
    Building building(1, 1);
    building.dig_pit({6, 0, 6}, 2.5, 1.9).add("foothold", {{7.05, -1.9, 5.9}, {7.25, -0.95, 6.1}}).turn(33);
    EXPECT_TRUE(Audited(building).is_clean());
}

TEST(Traps, APitThatOneCanFallOutOfIsAHoleInstead) {
    Building building(1, 1);
    building.dig_pit({6, 0, 6}, 2.5, 2).cut_floor({6, -2, 6}, 0.8, 0.8);
    EXPECT_TRUE(Audited(building).finds(hole, {{6, -2, 6}}));
}

TEST(Traps, APenBehindAThinWallIsOneThoughItsFloorIsLevel) {
    Building building(2, 1);
    building.cut({{7.9, 0, 0}, {8.1, 5, 8}})
        .add("fence", {{8, 0, 0}, {8, 1.6, 8}})
        .add("crate", {{7, 0, 3.5}, {8, 0.8, 4.5}})
        .turn(45);
    const Audited audited(building);
    ASSERT_TRUE(audited.finds(trap, {building.at({9, 0, 4})}, 6));
    EXPECT_GT(length(audited.result.findings[0].bounds.size()), 8);
}

// No level is known to break the mover, so these do what a faulty one would: leave the feet in the floor.
void sink_player(World& world) {
    const ObjectState sunk{.fields = {{"feet", {room_middle.x, -0.01, room_middle.z}}, {"grounded", {0}}}};
    StateSerializer(world).restore(world, {{"player", sunk}});
}

struct Sinker : Component {
    void tick() override { sink_player(world()); }
};

TEST(Bugs, ATickThatEndsInsideSomethingIsReportedWithAWalkThatShowsIt) {
    const Building building(1, 1);
    const auto add_fault = [](Sandbox& game) { game.world().create("fault").add<Sinker>(); };
    Sandbox sandbox(level_of(building), {.spawn = room_middle, .set_up = add_fault});
    sink_player(sandbox.world());
    const AuditResult result = audit(sandbox, {.budget = 100'000});
    ASSERT_FALSE(result.findings.empty()) << audit_summary(result);

    const Finding& finding = result.findings[0];
    EXPECT_EQ(finding.walk, "bug-1.walk");
    EXPECT_EQ(finding.objects, std::vector<std::string>{"floor"});
    EXPECT_LT(distance(finding.position, room_middle), 0.1) << "one tick's walk from the spawn";
    const Walk walk = parse_walk(finding.script, finding.walk);
    const WalkResult faulty = check_walk(walk, sandbox.level(), {.sandbox = {.set_up = add_fault}});
    EXPECT_TRUE(contains(describe(faulty), "'expect clear' failed"));
    EXPECT_TRUE(walk_passes(finding, building));
}

TEST(Bugs, OneThatAReplayDoesNotShowIsOnlyCounted) {
    Sandbox sandbox(level_of(Building(1, 1)), {.spawn = room_middle});
    sink_player(sandbox.world());
    const AuditResult result = audit(sandbox, {.budget = 100'000});
    EXPECT_TRUE(result.findings.empty()) << audit_summary(result);
    EXPECT_GT(result.unconfirmed, 0U);
}

TEST(Search, GivesTheSameResultOnAnyNumberOfThreads) {
    Building building(2, 2);
    building.cut_wall({5, 2.2, 0}, 1.2, 2.7).stack_crates(5).dig_pit({12, 0, 12}, 1.8, 2.2).turn(71);
    const auto outcome = [&](const AuditOptions& options) {
        const AuditResult result = Audited(building, "", options).result;
        std::string text = audit_summary(result) + std::to_string(result.work);
        for (const Finding& finding : result.findings) text += finding.script;
        return text;
    };
    const std::string alone = outcome({.jobs = 1});
    EXPECT_TRUE(contains(alone, "2 findings"));
    EXPECT_EQ(outcome({.jobs = 5}), alone);
    EXPECT_NE(outcome({.seed = 1, .jobs = 1}), alone);
    EXPECT_EQ(outcome({.budget = 300'000, .jobs = 3}), outcome({.budget = 300'000, .jobs = 1}));
}

TEST(Search, CallsNothingATrapThatItHasNotFinishedWith) {
    const Audited audited(Building(6, 6), "", {.budget = 200'000});
    EXPECT_EQ(audited.result.end, AuditResult::End::out_of_budget);
    EXPECT_TRUE(audited.is_clean());
    EXPECT_LT(audited.result.area, 36 * 64 / 2);
}

TEST(Search, ReportsWhatItHasFoundWhenInterrupted) {
    Building building(6, 6);
    const auto for_a_while = [](const AuditProgress& progress) { return progress.places < 600; };
    const Audited audited(building.cut_wall({4, 0, 0}, 1, 2.4), "", {.on_progress = for_a_while});
    EXPECT_EQ(audited.result.end, AuditResult::End::interrupted);
    EXPECT_TRUE(audited.finds(hole, {{4, 0, 0}}));
}
} // namespace
} // namespace amble::testing
