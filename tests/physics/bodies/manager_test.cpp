#include <algorithm>
#include <map>

#include "amble/geometry/random.hpp"
#include "physics/bodies/yard.hpp"
#include "testing/expect.hpp"

namespace amble::testing {
namespace {
// "+" for each enter and "-" for each leave since the last call.
std::string story(Yard& yard) {
    std::string signs;
    for (const TouchEvent& event : yard.take_events()) signs += event.entered ? '+' : '-';
    return signs;
}

TEST(BoundsTree, FindsWhatASearchOfEveryLeafFindsAndStaysShallow) {
    Random random(1);
    bodies::BoundsTree tree;
    std::map<bodies::Index, std::pair<bodies::Index, Bounds>> leaves;
    for (bodies::Index item = 0; item < 3000; ++item) {
        // In a row and all alike: the two orders that make a careless tree into a list.
        const Vec3 at = item % 3 == 0 ? Vec3(item, 0, 0) : item % 3 == 1 ? Vec3(0) : Vec3(random.in_cube(50));
        const Bounds bounds = Bounds{at, at}.grown(item == 77 ? 1e9f : 1);
        leaves[item] = {tree.insert(bounds, item), bounds};
        if (const auto victim = leaves.find(random.below(3000)); victim != leaves.end()) {
            tree.remove(victim->second.first);
            leaves.erase(victim);
        }
    }
    for (auto& [item, leaf] : leaves) {
        const Vec3 move(random.in_cube(item % 2 == 0 ? 0.5 : 20));
        leaf.second = {leaf.second.min + move, leaf.second.max + move};
        leaf.first = tree.update(leaf.first, leaf.second);
    }
    EXPECT_LT(tree.depth(), 32);
    for (int i = 0; i < 100; ++i) {
        const Vec3 at = random.in_cube(i);
        const Bounds region = Bounds{at, at}.grown(10);
        std::vector<bodies::Index> expected;
        for (const auto& [item, leaf] : leaves)
            if (leaf.second.overlaps(region)) expected.push_back(item);
        std::vector<bodies::Index> found;
        tree.visit(region, [&](bodies::Index item) { found.push_back(item); });
        std::ranges::sort(found);
        ASSERT_EQ(found, expected);
    }
}

TEST(Sleep, AStackWakesWhenItIsHitOrItsSupportGoes) {
    for (const int cause : {0, 1, 2, 3}) {
        SCOPED_TRACE(cause);
        Yard yard;
        yard.add_fixed(Plane{}, {upward(-5)});
        const BodyId shelf = yard.add_fixed(Box{}, {upward(-0.5)});
        const BodyId bottom = yard.add(Box{}, {upward(0.5)});
        const BodyId top = yard.add(Box{}, {upward(1.5)});
        const BodyId bystander = yard.add(Box{}, {{-9, -4.5, 9}});
        yard.run(1);
        ASSERT_EQ(yard.awake_count(), 0U);

        if (cause == 0) yard.remove_body(shelf);
        if (cause == 1) yard.teleport(shelf, {upward(-1)});
        if (cause == 2) yard.remove_body(bottom);
        if (cause == 3) yard.set_velocity(yard.add(Sphere{}, {{-2, 0.6, 0}}, {.mass = 500}), {20, 0, 0}, DVec3(0));
        yard.run(0.6);
        EXPECT_GT(distance(yard.position(top), upward(1.5)), 0.3);
        EXPECT_FALSE(yard.is_awake(bystander));
    }
}

TEST(Events, EnterOnLandingAndLeaveOnRemovalButNotOnSleep) {
    Yard yard;
    const BodyId floor = yard.add_fixed(tiled_floor(4));
    const BodyId box = yard.add(Box{}, {upward(1.5)}, {.mass = 10});
    yard.set_reporting(yard.last_collider, Reporting::always);
    yard.run(2);
    const std::vector<TouchEvent> events = yard.take_events();
    ASSERT_EQ(events.size(), 1U);
    EXPECT_EQ(yard.body_of(events[0].a), box);
    EXPECT_EQ(yard.body_of(events[0].b), floor);
    EXPECT_EQ(events[0].normal, upward(1));
    EXPECT_NEAR(events[0].point.y, 0, 0.1);
    EXPECT_NEAR(events[0].impulse, 10 * std::sqrt(2 * Yard::gravity), 8);
    EXPECT_NEAR(events[0].speed, std::sqrt(2 * Yard::gravity), 0.2);
    ASSERT_FALSE(yard.is_awake(box));

    yard.apply_impulse(box, upward(30), yard.position(box));
    yard.run(2);
    EXPECT_EQ(story(yard), "-+");
    yard.remove_body(floor);
    EXPECT_EQ(story(yard), "-");
}

TEST(Events, AFastBodyDoesNotSkipAThinTrigger) {
    for (const Shape& sheet : {Shape(Box{{1, 0.001f, 1}}), Shape(tiled_floor(2))}) {
        for (const double speed : {1, 30, 450}) {
            for (const double aside : {0.0, 1.2}) {
                Yard yard;
                yard.add_fixed(sheet, {}, {.trigger = true});
                yard.set_reporting(yard.last_collider, Reporting::always);
                const BodyId bullet = yard.add(Sphere{0.05f}, {{aside, 1.03, 0}}, {.gravity_scale = 0});
                yard.set_velocity(bullet, upward(-speed), DVec3(0));
                yard.run(2);
                EXPECT_EQ(story(yard), aside == 0 ? "+-" : "") << speed;
                EXPECT_EQ(yard.velocity(bullet).y, -speed);
            }
        }
    }
}

TEST(Events, ASlidBodyIsSweptThroughTriggersAndATeleportedOneIsNot) {
    Yard yard;
    yard.add_fixed(Box{{0.01f, 1, 1}}, {}, {.trigger = true});
    const BodyId walker = yard.add(Capsule{}, {{-9, 0, 0}}, {.motion = Motion::kinematic});
    yard.set_reporting(yard.last_collider, Reporting::always);
    yard.run(0.1);
    yard.slide_to(walker, {9, 0, 0});
    yard.run(0.1);
    EXPECT_EQ(story(yard), "+-");
    yard.teleport(walker, {{-9, 0, 0}});
    yard.run(0.1);
    EXPECT_EQ(story(yard), "");
    for (int i = -90; i <= 0; ++i) {
        yard.slide_to(walker, {i * 0.1, 0, 0});
        yard.step(Yard::tick);
    }
    yard.run(1);
    EXPECT_EQ(story(yard), "+");
}

TEST(Events, ATriggerMadeAroundASleeperFindsItAndLetsItSleep) {
    Yard yard;
    yard.add_fixed(Plane{});
    const BodyId box = yard.add(Box{}, {upward(0.5)});
    yard.run(1);
    const BodyId trigger = yard.add_fixed(Sphere{2}, {}, {.trigger = true});
    yard.set_reporting(yard.last_collider, Reporting::always);
    yard.run(0.1);
    EXPECT_EQ(story(yard), "+");
    EXPECT_FALSE(yard.is_awake(box));
    yard.teleport(trigger, {upward(9)});
    yard.run(0.1);
    EXPECT_EQ(story(yard), "-");
}

TEST(Layers, CollidersMeetOnlyIfBothAgree) {
    Yard yard;
    yard.add_fixed(Plane{}, {}, {.layers = 2, .collides_with = 1});
    const BodyId unwelcome = yard.add(Box{}, {{-3, 0.5, 0}}, {}, {.layers = 4});
    const BodyId unwilling = yard.add(Box{}, {{3, 0.5, 0}}, {}, {.collides_with = 1});
    const BodyId resting = yard.add(Box{}, {upward(0.5)});
    yard.run(1);
    EXPECT_LT(yard.position(unwelcome).y, -4);
    EXPECT_LT(yard.position(unwilling).y, -4);
    EXPECT_NEAR(yard.position(resting).y, 0.5, 0.001);
    yard.redefine(yard.last_collider, {.layers = 4});
    yard.run(1);
    EXPECT_LT(yard.position(resting).y, -4);
}

TEST(Queries, FindWhatTryingEveryColliderFinds) {
    Random random(2);
    Yard yard;
    std::vector<ColliderId> wanted;
    for (int i = 0; i < 200; ++i) {
        const Shape shape = std::array<Shape, 4>{Sphere{}, Box{}, Wedge{}, tiled_floor(1)}[i % 4];
        const DVec3 at = random.in_cube(8);
        yard.add(shape, {at, rotation_about(random.direction(), i)},
                 {.motion = i % 3 == 0 ? Motion::fixed : Motion::kinematic},
                 {.layers = i % 5 == 0 ? 2U : 1U, .trigger = i % 7 == 0});
        if (i % 5 != 0 && i % 7 != 0 && i != 1) wanted.push_back(yard.last_collider);
    }
    const QueryFilter filter{.layers = 1, .ignored = BodyId{1}};
    int hits = 0;
    for (int i = 0; i < 100; ++i) {
        const DVec3 from = random.direction() * 16.0;
        const Ray ray{from, random.in_cube(5) - from, 25};
        const PlacedShape probe{Capsule{1, 2}, {random.in_cube(8)}};
        const ShapeHit miss{99};
        double nearest_to_ray = miss.distance;
        double nearest_to_sphere = miss.distance;
        std::vector<ColliderId> overlapping;
        for (const ColliderId id : wanted) {
            nearest_to_ray = std::min(nearest_to_ray, cast_ray(ray, yard.placed(id)).value_or(miss).distance);
            nearest_to_sphere =
                std::min(nearest_to_sphere, cast_sphere(ray, 0.4f, yard.placed(id)).value_or(miss).distance);
            if (check_collision(probe, yard.placed(id))) overlapping.push_back(id);
        }
        EXPECT_NEAR(yard.cast_ray(ray, filter).value_or(ColliderHit{miss}).distance, nearest_to_ray, 1e-9);
        EXPECT_NEAR(yard.cast_sphere(ray, 0.4f, filter).value_or(ColliderHit{miss}).distance, nearest_to_sphere, 1e-4);
        EXPECT_EQ(yard.overlapping(probe, filter), overlapping);
        hits += nearest_to_ray < miss.distance && !overlapping.empty() ? 1 : 0;
    }
    EXPECT_GT(hits, 10);
}

TEST(Queries, ARegionsRevisionChangesOnlyWithWhatIsInIt) {
    Yard yard;
    const DBounds region{DVec3(-2), DVec3(2)};
    const BodyId near = yard.add(Box{}, {}, {.motion = Motion::kinematic});
    yard.add(Box{}, {{20, 0, 0}});
    const std::uint64_t before = yard.revision(region);
    yard.run(0.5);
    EXPECT_EQ(yard.revision(region), before);
    yard.slide_to(near, {0.001, 0, 0});
    EXPECT_NE(yard.revision(region), before);
}

// Adds, removes, changes and kicks bodies at random, and keeps count of what the events say is touching.
struct Churn {
    Yard yard;
    Random random{4};
    std::vector<std::pair<BodyId, ColliderId>> bodies;
    std::map<std::pair<ColliderId, ColliderId>, bool> touching;

    void change_one() {
        const auto chosen = bodies.begin() + random.below(static_cast<int>(bodies.size()));
        const auto [body, collider] = *chosen;
        switch (random.below(6)) {
        case 0: yard.remove_body(body), bodies.erase(chosen); break;
        case 1: yard.redefine(body, {.motion = static_cast<Motion>(random.below(3))}); break;
        case 2:
            yard.redefine(collider,
                          {.layers = 1U << random.below(2), .collides_with = 1, .trigger = random.chance(0.3)});
            break;
        case 3: yard.set_reporting(collider, static_cast<Reporting>(random.below(3))); break;
        case 4: yard.teleport(body, {random.in_cube(2) + upward(2)}); break;
        default: yard.apply_impulse(body, random.in_cube(300), yard.position(body));
        }
    }

    void run(int steps) {
        for (int i = 0; i < steps; ++i) {
            while (bodies.size() < 40) {
                const BodyId body = yard.add_body({random.in_cube(2) + upward(3)});
                yard.add_collider(body, {Wedge{Vec3(0.3f)}, {upward(0.3)}});
                bodies.emplace_back(body, yard.add_collider(body, {Capsule{0.2f, 0.5f}}));
                yard.set_reporting(bodies.back().second, Reporting::always);
            }
            change_one();
            yard.step(Yard::tick);
            hear();
        }
    }

    void hear() {
        for (const TouchEvent& event : yard.take_events())
            ASSERT_NE(std::exchange(touching[std::minmax(event.a, event.b)], event.entered), event.entered);
    }
};

TEST(Simulation, ACopyGoesOnExactlyAsTheOriginalDoes) {
    Churn original;
    original.yard.add_fixed(tiled_floor(20));
    original.run(150);
    Churn copy = original;
    const std::uint64_t halfway = copy.yard.hash();
    original.run(150);
    copy.run(150);
    EXPECT_NE(copy.yard.hash(), halfway);
    EXPECT_EQ(copy.yard.hash(), original.yard.hash());
    EXPECT_EQ(copy.touching, original.touching);
}

TEST(Events, EveryEnterHasExactlyOneLeave) {
    Churn churn;
    churn.yard.add_fixed(Plane{});
    churn.run(600);
    for (const auto& [body, collider] : churn.bodies) churn.yard.remove_body(body);
    churn.hear();
    EXPECT_GT(churn.touching.size(), 200U);
    EXPECT_TRUE(std::ranges::none_of(churn.touching, [](const auto& pair) { return pair.second; }));
}

TEST(Simulation, BadValuesAreRefusedByName) {
    Yard yard;
    const double infinite = std::numeric_limits<double>::infinity();
    const BodyId body = yard.add(Box{}, {});
    EXPECT_TRUE(contains(error_of([&] { yard.add_body({}, {.mass = 0}); }), "mass"));
    EXPECT_TRUE(contains(error_of([&] { yard.add_body({upward(infinite)}); }), "position"));
    EXPECT_TRUE(contains(error_of([&] { yard.add_collider(body, {Plane{}}); }), "dynamic body"));
    EXPECT_TRUE(contains(error_of([&] { yard.add_collider(body, {Box{}}, {.restitution = 2}); }), "restitution"));
    EXPECT_TRUE(contains(error_of([&] { yard.apply_force(body, upward(infinite), {}); }), "force"));
    EXPECT_TRUE(contains(error_of([&] { return yard.cast_ray({DVec3(0), DVec3(0)}); }), "direction"));
    yard.remove_body(body);
    EXPECT_TRUE(contains(error_of([&] { yard.wake(body); }), "no such body"));
}
} // namespace
} // namespace amble::testing
