#include <cmath>
#include <map>
#include <numbers>

#include <gtest/gtest.h>

#include "amble/world/archive.hpp"
#include "amble/world/components/joint.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "world/level/levels.hpp"
#include "world/play/playroom.hpp"

namespace amble::testing {
namespace {
constexpr double gravity = 9.81;

void advance(World& world, double seconds) {
    for (long i = std::lround(seconds * ticks_per_second); i > 0; --i) world.step();
}

GameObject& add_weight(World& world, const DVec3& position, double mass = 2) {
    GameObject& object = world.create("weight", {position});
    object.add<Collider>(Sphere{0.1f});
    object.add<Rigidbody>({.mass = mass});
    return object;
}

struct MemoryArchive final : Archive {
    std::map<std::string, std::vector<double>, std::less<>> fields;
    bool reading = false;

    void numbers(std::string_view name, std::span<double> values) override {
        if (reading)
            std::ranges::copy(fields.at(std::string(name)), values.begin());
        else
            fields[std::string(name)].assign(values.begin(), values.end());
    }
    [[nodiscard]] bool restoring() const override { return reading; }
};

TEST(JointComponent, FindsBodiesThatComeLaterAndLetsGoOfThoseThatLeave) {
    World world;
    GameObject& upper = world.create("upper", {{0, -1, 0}});
    GameObject& lower = world.create("lower", {{0, -2, 0}});
    upper.add<Joint>({.frame = {upward(1)}});
    const Joint& link = lower.create("eye", {upward(0.5)}).add<Joint>({.connected = upper});
    upper.add<Rigidbody>({.mass = 1});
    lower.add<Rigidbody>({.mass = 3});
    advance(world, 1);
    EXPECT_NEAR(lower.world_position().y, -2, 0.002);
    EXPECT_NEAR(link.force(), 3 * gravity, 0.1);

    upper.set_active(false);
    advance(world, 0.1);
    EXPECT_FALSE(link.attached());
    upper.set_active(true);
    advance(world, 1);
    EXPECT_NEAR(lower.world_position().y, -2, 0.002);

    upper.destroy();
    advance(world, 1);
    EXPECT_NEAR(lower.world_position().y, -2 - gravity / 2, 0.05);
    EXPECT_FALSE(link.broken());
}

TEST(JointComponent, FollowsAnObjectThatHasNoBody) {
    World world;
    GameObject& hook = world.create("hook");
    GameObject& weight = add_weight(world, {0, -1, 0});
    weight.add<Joint>({.constraint = rope_joint(1), .connected = hook, .connected_frame = Pose{}});
    advance(world, 1);
    for (int tick = 1; tick <= 60; ++tick) {
        hook.set_position(upward(tick / 60.0));
        world.step();
    }
    EXPECT_NEAR(weight.world_position().y, 0, 0.005);
}

TEST(JointComponent, CanMeasureEitherEndFromTheOther) {
    for (const bool measures_connected : {false, true}) {
        World world;
        GameObject& block = add_weight(world, DVec3(0));
        block.add<Joint>({.constraint = slider_joint(-1, 2),
                          .frame = joint_frame({}, upward(1)),
                          .measures_connected = measures_connected});
        advance(world, 2);
        EXPECT_NEAR(block.world_position().y, measures_connected ? -2 : -1, 0.002);
    }
}

TEST(JointComponent, ASnapshotBringsBackABrokenJointToTheBit) {
    World world;
    GameObject& bob = add_weight(world, {1, 0, 0});
    // The tension reaches three times the weight at the bottom of the swing.
    JointDefinition weak = ball_joint();
    weak.break_force = static_cast<float>(2.5 * 2 * gravity);
    const Joint& joint = bob.add<Joint>({.constraint = weak, .frame = {{-1, 0, 0}}});
    advance(world, 0.2);
    const auto snapshot = world.snapshot();
    advance(world, 1);
    EXPECT_TRUE(joint.broken());
    const Transform end = bob.transform();
    world.restore(*snapshot);
    EXPECT_FALSE(joint.broken());
    advance(world, 1);
    EXPECT_EQ(bob.transform(), end);
}

TEST(JointComponent, ExchangesItsFrameItsConstraintAndWhetherItIsBroken) {
    World world;
    Joint& played = add_weight(world, {4, 5, 6}).add<Joint>({.constraint = rope_joint(1)});
    JointDefinition longer = rope_joint(2);
    longer.break_force = 30; // The jerk of the fall is more than this, and the weight is less.
    played.set_constraint(longer);
    advance(world, 1);
    MemoryArchive archive;
    played.exchange(archive);

    World fresh;
    GameObject& weight = add_weight(fresh, {4, 3, 6});
    Joint& resumed = weight.add<Joint>({.constraint = rope_joint(1)});
    archive.reading = true;
    resumed.exchange(archive);
    EXPECT_TRUE(resumed.broken());
    EXPECT_EQ(resumed.definition().constraint, longer);
    resumed.repair();
    advance(fresh, 1);
    EXPECT_LT(distance(weight.world_position(), {4, 3, 6}), 0.002);
}

TEST(JointComponent, ABadValueNamesTheObject) {
    World world;
    GameObject& weight = add_weight(world, DVec3(0));
    EXPECT_THROW(weight.add<Joint>({.connected = weight}), Error);
    try {
        weight.add<Joint>({.constraint = hinge_joint(1, 0)});
        ADD_FAILURE();
    } catch (const Error& error) {
        EXPECT_NE(std::string(error.what()).find("weight"), std::string::npos);
    }
}

TEST(JointComponent, ThePlayerPushesAHingedDoorOpenAndWalksThrough) {
    for (const double mass : {5.0, 30.0, 150.0}) {
        SCOPED_TRACE(mass);
        Playroom room;
        GameObject& door = room.block({0, 1.05, -2}, {0.6f, 1, 0.03f});
        door.add<Rigidbody>({.mass = mass});
        JointDefinition hinge = hinge_joint(0, std::numbers::pi_v<float> / 2);
        hinge.drives = {joint_motor(Freedom::angular, 0, 3)};
        door.add<Joint>({.constraint = hinge, .frame = joint_frame({-0.6, 0, 0}, upward(1))});
        room.hold(3, {Key::forward});
        EXPECT_LT(room.feet().z, -4);
        EXPECT_LT(distance(door.placement() * DVec3(-0.6, 0, 0), {-0.6, 1.05, -2}), 0.003);
        EXPECT_LT(door.world_position().z, -2.4);
    }
}

TEST(JointComponent, ThePlayerCrossesARopeBridge) {
    for (const double mass : {2.0, 25.0}) {
        SCOPED_TRACE(mass);
        constexpr int planks = 16;
        constexpr double pitch = 0.5;
        constexpr double span = planks * pitch;
        Playroom room({parse_setting("mass", "80")});
        room.block({0, 1.5, 0}, {1, 1.5f, 1});
        room.block({0, 1.5, -2 - span}, {1, 1.5f, 1});
        // Each plank is tied to the last by two short ropes, whose slack lets the bridge hang.
        const auto tie = [](GameObject& plank, const Handle& other, double end) {
            for (const double side : {-0.7, 0.7})
                plank.add<Joint>({.constraint = rope_joint(0.01f), .connected = other, .frame = {{side, 0, end}}});
        };
        Handle last;
        for (int i = 0; i < planks; ++i) {
            GameObject& plank = room.block({0, 2.97, -1 - (i + 0.5) * pitch}, {0.7f, 0.03f, 0.22f});
            plank.add<Rigidbody>({.mass = mass, .linear_damping = 0.5f});
            tie(plank, std::exchange(last, plank), pitch / 2);
        }
        tie(*last, {}, -pitch / 2);
        room.player.spawn(upward(3));
        room.hold(3);
        // A rope with this much slack hangs lowest under a point load, as two straight lines.
        const double slack = (planks + 1) * (0.01 + 0.005);
        const double deepest = std::sqrt(std::pow((span + slack) / 2, 2) - std::pow(span / 2, 2));
        for (int tick = 0; tick < 400 && room.feet().z > -1.5 - span; ++tick) {
            room.hold(0, {Key::forward});
            ASSERT_GT(room.feet().y, 3 - deepest - 0.05);
        }
        EXPECT_LT(room.feet().z, -1.5 + -span);
        EXPECT_GT(room.feet().y, 2.99);
    }
}

using JointKeys = Levels;

TEST_F(JointKeys, EachNamedJointComesToRestWhereItsKeysSay) {
    const std::vector<std::pair<std::string, DVec3>> cases{
        {R"("type": "weld", "anchor": [-1, 0, 0])", {0, 0, 0}},
        {R"("type": "hinge", "anchor": [-1, 0, 0], "axis": [0, 0, 1], "min": -30)", {std::sqrt(0.75) - 1, -0.5, 0}},
        {R"("type": "hinge", "anchor": [-1, 0, 0], "motor-speed": 90, "max": 90)", {-1, 0, -1}},
        {R"("type": "hinge", "anchor": [-1, 0, 0], "target": -90, "stiffness": 50, "damping": 20)", {-1, 0, 1}},
        {R"("type": "slider", "min": -2, "max": 0)", {0, -2, 0}},
        {R"("type": "slider", "motor-force": 30)", {0, 0, 0}},
        {R"("type": "ball", "anchor": [-1, 0, 0], "axis": [1, 0, 0], "cone": 30)", {std::sqrt(0.75) - 1, -0.5, 0}},
        {R"("type": "rope", "connected": "hook")", {0, 0, 0}},
        {R"("type": "rope", "connected-anchor": [0, 1, 0], "length": 3)", {0, -2, 0}},
        {R"("type": "spring", "connected": "hook", "stiffness": 100, "damping": 30)", {0, -2 * gravity / 100, 0}},
        {R"("type": "custom", "limits": [{"axes": "x", "min": -0.5}],
            "drives": [{"axis": "y", "target": -1, "stiffness": 100, "damping": 30}])",
         {1, -0.5, 0}},
    };
    for (const auto& [keys, rest] : cases) {
        SCOPED_TRACE(keys);
        World world;
        load_text(R"({"objects": [{"name": "weight", "position": [0, 5, 0], "joint": {)" + keys + R"(},
            "collider": {"shape": "sphere", "radius": 0.1}, "rigidbody": {"mass": 2}},
            {"name": "hook", "position": [0, 7, 0]}]})")
            ->populate(world);
        advance(world, 4);
        EXPECT_LT(distance(world.find("weight")->world_position(), upward(5) + rest), 0.005);
    }
}

TEST_F(JointKeys, AMistakeIsNamed) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "type"},
        {R"("type": "weld", "length": 2)", "length"},
        {R"("type": "hinge", "min": 5, "max": 1)", "minimum"},
        {R"("type": "hinge", "axis": [0, 0, 0])", "axis"},
        {R"("type": "hinge", "target": 5)", "stiffness"},
        {R"("type": "rope")", "connected"},
        {R"("type": "ball", "connected": "nothing")", "nothing"},
        {R"("type": "custom", "limits": [{"mni": 1}])", "mni"},
    };
    for (const auto& [keys, word] : cases) {
        try {
            World world;
            load_text(R"({"objects": [{"name": "a", "joint": {)" + keys + "}}]}")->populate(world);
            ADD_FAILURE() << keys;
        } catch (const Error& error) {
            EXPECT_NE(std::string(error.what()).find(word), std::string::npos) << error.what();
            EXPECT_NE(std::string(error.what()).find("a.level.json:1"), std::string::npos) << error.what();
        }
    }
}

TEST(RigidbodyStart, ItsVelocityIsAlongItsOwnAxesAndItsCentreTakesItsScale) {
    World world;
    GameObject& object = world.create("ball", {.rotation = rotation_from(90), .scale = DVec3(2)});
    const Rigidbody& body = object.add<Rigidbody>(
        {.center_of_mass = DVec3(1, 0, 0), .initial_velocity = {3, 0, 0}, .initial_spin = {0, 0, 2}});
    EXPECT_LT(distance(body.center_of_mass(), {0, 0, -2}), 1e-6);
    EXPECT_LT(distance(body.velocity(), {0, 0, -3}), 1e-6);
    EXPECT_LT(distance(body.spin(), {2, 0, 0}), 1e-6);
    EXPECT_THROW(object.add<Collider>({.slipperiness = 2}), Error);
}
} // namespace
} // namespace amble::testing
