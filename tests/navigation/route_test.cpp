#include <algorithm>

#include "amble/geometry/random.hpp"
#include "amble/world/play/animation.hpp"
#include "amble/world/play/jump_pad.hpp"
#include "amble/world/play/ladder.hpp"
#include "amble/world/play/water.hpp"
#include "navigation/course.hpp"

namespace amble::testing {
namespace {
TEST(Route, GoesThroughADoorwayByNearlyTheShortestWay) {
    Random random(1);
    for (int run = 0; run < 8; ++run) {
        const DVec3 doorway{random.between(-8, 8), 0, -4};
        const DVec3 goal{random.between(-8, 8), 0, random.between(-9, -6)};
        Course course;
        course.add_partition(doorway.x);
        const std::optional<double> walked = course.walk_to(goal);
        ASSERT_TRUE(walked) << run;
        EXPECT_LT(*walked, 1.15 * (length(doorway) + distance(doorway, goal))) << run;
    }
}

TEST(Route, CrouchesJumpsClimbsAndSwims) {
    const DVec3 top{0, 3, -8};
    const auto with_tower = [](const std::function<void(Course&)>& add) {
        auto course = std::make_unique<Course>();
        course->block({0, 1.5, -8}, {2, 1.5f, 2});
        add(*course);
        return course;
    };
    EXPECT_FALSE(with_tower([](Course&) {})->walk_to(top));
    EXPECT_TRUE(with_tower([](Course& course) {
                    for (const float step : {1.0f, 2.0f, 3.0f})
                        course.block({step * 3 - 12.5, step * 0.4, -8}, {0.5f, step * 0.4f, 0.5f});
                })->walk_to(top));
    EXPECT_TRUE(with_tower([](Course& course) {
                    course.world.create("ladder", {{0, 0, -6}}).add<Ladder>({.height = 3});
                })->walk_to(top));
    EXPECT_TRUE(
        with_tower([](Course& course) {
            course.block({5, 0, 0}, {0.5f, 0.2f, 0.5f}, true).add<JumpPad>({.height = 1, .target = DVec3(-5, 3, -8)});
        })->walk_to(top));
    EXPECT_TRUE(
        with_tower([](Course& course) { course.block({0, 1.4, 0}, {10, 1.4f, 10}, true).add<Water>(); })->walk_to(top));

    Course low;
    low.add_partition(3, 1.3);
    EXPECT_TRUE(low.walk_to(DVec3(0, 0, -8)));
}

TEST(Route, UsesTheCharactersOwnSettings) {
    for (const char* jump : {"1", "2"}) {
        Course course({parse_setting("jump-height", jump)});
        course.block({0, 0.9, -8}, {2, 0.9f, 2});
        EXPECT_EQ(course.walk_to(DVec3(0, 1.8, -8)).has_value(), jump == std::string("2"));
    }
}

TEST(Route, WithNoWaySaysHowNearItCame) {
    Course course;
    course.add_partition(0, 0);
    const Route route = find_route(course.player, DVec3(2, 0, -8));
    EXPECT_FALSE(route.found());
    EXPECT_FALSE(route.gave_up());
    EXPECT_LT(distance(route.path().back(), {2, 0, -3.6}), 0.6);
    EXPECT_TRUE(find_route(course.player, DVec3(2, 0, -8), 1000).gave_up());
}

TEST(Route, WaitsForALiftAtAnyMomentOfItsRound) {
    for (const double delay : {0.0, 1.7, 3.3, 5.9}) {
        Course course;
        course.block({0, 2.5, -8}, {2, 2.5f, 2});
        course.block({0, 0.05, -4.9}, {1, 0.05f, 1}).add<Rail>({.points = {upward(4.9)}, .speed = 3, .wait = 2});
        course.hold(delay);
        EXPECT_TRUE(course.walk_to(DVec3(0, 5, -8))) << delay;
    }
}

TEST(Route, PressesAButtonOnTheOtherSideOfTheYardToOpenADoor) {
    Course course;
    course.add_partition(-6);
    course.block({7, 1, 7}, Vec3(0.5f), true, "button");
    course.block({-6, 2, -4}, {0.6f, 2, 0.1f})
        .add<Rail>({.points = {upward(4)}, .mode = Rail::Mode::hold, .trigger = "button", .use = true});
    EXPECT_TRUE(course.walk_to(DVec3(0, 0, -8)));
}

TEST(Route, AimsAtAKeyframedDoorAndPressesUse) {
    Course course;
    course.add_partition(4);
    GameObject& holder = course.world.create("holder");
    GameObject& door = holder.create("door", {{4, 2, -4}});
    door.add<Collider>(Box{{0.6f, 2, 0.1f}});
    auto model = std::make_shared<Model>();
    model->nodes.push_back({.name = "door", .transform = door.transform()});
    model->clips.push_back({"open",
                            1,
                            {{.node = 0,
                              .property = AnimationChannel::Property::translation,
                              .times = {0, 1},
                              .values = {4, 2, -4, 4, 6, -4}}}});
    holder.add<Animation>(model, std::array<Handle, 1>{door});
    EXPECT_TRUE(course.walk_to(DVec3(0, 0, -8)));
}

TEST(Route, PushesALightCrateOutOfADoorwayButNotAHeavyOne) {
    for (const double mass : {20.0, 2000.0}) {
        Course course;
        course.add_partition(0, 2);
        course.block({0, 0.8, -4}, {0.5f, 0.8f, 0.5f}).add<Rigidbody>({.mass = mass});
        course.hold(1);
        EXPECT_EQ(find_route(course.player, DVec3(4, 0, -8)).found(), mass < 100);
    }
}

TEST(Route, ACopyGoesOnAsTheOriginalDoes) {
    Course course;
    course.add_partition(6);
    Route route = find_route(course.player, DVec3(0, 0, -8));
    const auto play = [&](Route& followed, int ticks) {
        for (int tick = 0; tick < ticks; ++tick) course.sandbox.step(followed.next(course.player).value());
        return course.feet();
    };
    play(route, 60);
    Route copy = route;
    const auto snapshot = course.world.snapshot();
    const DVec3 first = play(route, 100);
    course.world.restore(*snapshot);
    EXPECT_EQ(play(copy, 100), first);
}

TEST(Reach, CoversTheGroundOnThisSideOfAWallAndNoMore) {
    Course course;
    course.add_partition(0, 0);
    ReachSearch search(course.player);
    int calls = 1;
    while (!search.advance(100'000)) ++calls;
    EXPECT_GT(calls, 5);
    double area = 0;
    for (const DBounds& patch : search.ground()) {
        area += patch.size().x * patch.size().z;
        EXPECT_GT(patch.center().z, -4);
    }
    EXPECT_NEAR(area, 20 * 13.9, 20);
}

TEST(Route, GoesRoundSomeoneWhoStandsInTheWay) {
    Course course;
    course.world.create("guard", {{0, 0, -1}}).add<Character>(Settings{});
    course.hold(0.1);
    EXPECT_LT(course.walk_to(DVec3(0, 0, -6)).value_or(99), 7);
}
} // namespace
} // namespace amble::testing
