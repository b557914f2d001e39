#include "amble/world/play/npc.hpp"
#include "navigation/course.hpp"

namespace amble::testing {
namespace {
Character& add_walker(Playroom& room, const DVec3& feet) {
    return room.world.create("npc", {feet}).add<Character>(room.world.options().settings);
}

// It opens away from the player.
void add_u_shaped_wall(Playroom& room) {
    room.block({0, 1.5, -3}, {3, 1.5f, 0.1f});
    for (const double side : {-3, 3}) room.block({side, 1.5, -5}, {0.1f, 1.5f, 2});
}

TEST(Wayfinding, AFollowerLeavesAUShapedWallOnlyWithTheNewDefaults) {
    for (const Defaults defaults : {Defaults::format_1, Defaults::format_2}) {
        Playroom room({}, defaults);
        add_u_shaped_wall(room);
        Character& npc = add_walker(room, {0, 0, -4.5});
        npc.object().add<Follow>({.distance = 1.5});
        room.hold(12);
        EXPECT_EQ(distance(npc.mover().feet(), room.feet()) < 2, defaults == Defaults::format_2);
    }
}

TEST(Wayfinding, AFollowerJumpsOntoALedgeAndWaitsForADoor) {
    Course course;
    course.add_partition(5);
    course.block({5, 1, -4}, {1, 1, 1.5f}, true, "mat");
    course.block({5, 2, -4}, {0.6f, 2, 0.1f})
        .add<Rail>({.points = {upward(4)}, .mode = Rail::Mode::hold, .trigger = "mat"});
    course.block({0, 0.4, 3}, {3, 0.4f, 3});
    course.player.teleport({0, 0.8, 4});
    Character& npc = add_walker(course, {-3, 0, -8});
    npc.object().add<Follow>({.distance = 1, .range = 30});
    course.hold(25);
    EXPECT_LT(distance(npc.mover().feet(), course.feet()), 1.5);
}

TEST(Wayfinding, FollowersClimbAnOpenStaircaseFromAnySideAloneOrInACrowd) {
    const auto all_arrive = [](const std::vector<DVec3>& starts, double seconds) {
        Course course;
        course.block({0, 2.9, -7}, {8, 0.1f, 3});
        for (int step = 1; step <= 15; ++step)
            course.block({7, 0.1 * step, 0.65 - 0.3 * step}, {0.6f, 0.1f * static_cast<float>(step), 0.15f});
        course.player.teleport({-4, 3, -7});
        std::vector<Character*> npcs;
        for (const DVec3& start : starts)
            npcs.emplace_back(&add_walker(course, start))->object().add<Follow>({.range = 60});
        course.hold(seconds);
        return std::ranges::all_of(npcs, [](const Character* npc) { return npc->mover().feet().y > 2.9; });
    };
    std::vector<DVec3> crowd;
    for (const double x : {-6, 2, 6, 9})
        for (const double z : {-8, -2, 4}) EXPECT_TRUE(all_arrive({crowd.emplace_back(x, 0, z)}, 25)) << x << ' ' << z;
    EXPECT_TRUE(all_arrive(crowd, 60));
    // A crowd is chaotic: each small shift jostles other walkers on to the rim of the stairs.
    for (int shift = 0; shift < 40; ++shift) {
        EXPECT_TRUE(all_arrive(crowd, 30)) << shift;
        for (DVec3& start : crowd) start += DVec3(-0.013, 0, 0.021);
    }
}

TEST(Wayfinding, TwoWhoMeetHeadOnPassWithoutStopping) {
    Course course;
    std::vector<Character*> npcs;
    for (const double side : {-1, 1}) {
        npcs.push_back(&add_walker(course, {4 * side, 0, -5}));
        npcs.back()->object().add<Patrol>({.points = {{-8 * side, 0, 0}}, .pace = 1, .wait = 9});
    }
    course.hold(0.6);
    for (int tick = 0; tick < 70; ++tick) {
        course.hold(0);
        for (const Character* npc : npcs) ASSERT_GT(length(npc->mover().velocity()), 2) << tick;
    }
    course.hold(1.5);
    EXPECT_GT(npcs[0]->mover().feet().x, 3.5);
}

TEST(Wayfinding, ACrowdAllGetsThroughADoorwayAndRepeatsFromASnapshot) {
    Course course;
    course.add_partition(-6);
    course.player.teleport({5, 0, 5});
    std::vector<Character*> npcs;
    for (int i = 0; i < 12; ++i) {
        npcs.push_back(&add_walker(course, {i - 3, 0, -6 - i % 3}));
        npcs.back()->object().add<Follow>({.range = 40});
    }
    course.hold(0.5);
    const auto snapshot = course.world.snapshot();
    const auto play = [&] {
        course.hold(20);
        std::vector<DVec3> ends;
        ends.reserve(npcs.size());
        for (const Character* npc : npcs) ends.push_back(npc->mover().feet());
        return ends;
    };
    const std::vector<DVec3> first = play();
    for (const DVec3& end : first) EXPECT_LT(distance(end, course.feet()), 5);
    course.world.restore(*snapshot);
    EXPECT_EQ(play(), first);
}
} // namespace
} // namespace amble::testing
