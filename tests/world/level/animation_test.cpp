#include "amble/world/components/mesh.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "amble/world/play/animation.hpp"
#include "amble/world/play/rail.hpp"
#include "world/level/levels.hpp"

namespace amble::testing {
namespace {
using Property = AnimationChannel::Property;
using Mode = Animation::Mode;

AnimationChannel keyed(int node, Property property, std::vector<float> times, std::initializer_list<DVec3> keys) {
    AnimationChannel channel{.node = node, .property = property, .times = std::move(times)};
    for (const DVec3& key : keys) channel.values.insert(channel.values.end(), {key.x, key.y, key.z});
    return channel;
}

// In one second.
AnimationChannel slide(int node, const DVec3& from, const DVec3& to) {
    return keyed(node, Property::translation, {0, 1}, {from, to});
}

// Once about Y in four seconds.
AnimationChannel full_turn(int node) {
    AnimationChannel channel{.node = node, .property = Property::rotation, .width = 4, .times = {0, 1, 2, 3, 4}};
    for (int quarter = 0; quarter <= 4; ++quarter) {
        const DQuat turn = rotation_from(90 * quarter);
        channel.values.insert(channel.values.end(), {turn.x, turn.y, turn.z, turn.w});
    }
    return channel;
}

class Animated : public Levels {
protected:
    // The ground, and as node 1 a slab 2 m square whose top is 0.2 m up.
    void set_clips(std::vector<AnimationClip> clips, std::vector<Node> more = {}) {
        more.insert(more.begin(), {ground(), block("slab", {-1, 0, -1}, {1, 0.2, 1})});
        add_model("a.glb", std::move(more));
        models["a.glb"].clips = std::move(clips);
    }

    // With the player's feet there, and those further keys on the object that names the model.
    void start(const DVec3& feet, const std::string& keys = "") {
        level = load_text(R"({"version": 2, "objects": [{"name": "holder", "model": "a.glb")" + keys + "}]}");
        sandbox.emplace(level, SandboxOptions{.spawn = feet});
    }

    void run(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) sandbox->step({.yaw = yaw});
    }
    void press_use() { sandbox->step({.keys = {Key::use}, .yaw = yaw}); }

    [[nodiscard]] GameObject& object(std::string_view name) const { return *sandbox->world().find(name); }
    [[nodiscard]] Animation& animation() const { return *object("holder").get<Animation>(); }
    [[nodiscard]] DVec3 slab() const { return object("slab").world_position(); }
    [[nodiscard]] DVec3 feet() const { return sandbox->player().mover().feet(); }

    const DVec3 low{0, 0.1, 0}, high{0, 3.1, 0}, aside{9, 0, 9};
    const AnimationClip rise{"rise", 1, {slide(1, low, high)}};
    float yaw = 0;
    std::shared_ptr<const Level> level;
    std::optional<Sandbox> sandbox;
};

TEST_F(Animated, ALoopIsAtItsTickModuloItsLength) {
    set_clips({{"rise-loop", 1, rise.channels}});
    start(aside);
    run(75);
    EXPECT_NEAR(slab().y, 0.1 + 3 * 0.25, 1e-12);
}

TEST_F(Animated, TheOldDefaultsLeaveClipsIdleAndSayHowToPlayThem) {
    set_clips({{"rise-loop", 1, rise.channels}, {"spin", 4, {full_turn(1)}}});
    level = load("a.glb");
    EXPECT_TRUE(level->warnings().empty());
    sandbox.emplace(level);
    run(30);
    EXPECT_EQ(slab(), low);
    EXPECT_EQ(object("a").components().size(), 0U);
    EXPECT_TRUE(contains(sandbox->idle_warning().value_or(""), "leave its 2 animations idle"));
    EXPECT_TRUE(contains(sandbox->idle_warning().value_or(""), "format 2"));
    EXPECT_FALSE(Sandbox(level, {.defaults = Defaults::format_2}).idle_warning());
    EXPECT_FALSE(Sandbox(level, {.settings = {{Setting::animations, 0}}}).idle_warning());
}

TEST_F(Animated, UseTakesThePlayerUpOnALiftAndDownAgain) {
    set_clips({rise});
    start({0, 0.2, 0});
    run(30);
    EXPECT_EQ(slab(), low);
    EXPECT_EQ(animation().clips_used_by(sandbox->player()), std::vector<std::size_t>{0});
    press_use();
    run(90);
    EXPECT_NEAR(feet().y, 3.2, 0.005);
    press_use();
    run(90);
    EXPECT_NEAR(feet().y, 0.2, 0.005);
}

TEST_F(Animated, UseReachesThreeMetresEvenToAMeshThatDoesNotCollide) {
    for (const char* name : {"panel", "panel-nocol"}) {
        for (const double away : {2.9, 3.1}) {
            SCOPED_TRACE(name + std::to_string(away));
            set_clips({{"open", 1, {slide(2, {5, 1.5, -0.1}, {7, 1.5, -0.1})}}},
                      {block(name, {4, 0, -0.2}, {6, 3, 0})});
            start({5, 0, away});
            run(2);
            press_use();
            run(60);
            EXPECT_EQ(object(name).world_position().x, away < Animation::reach ? 7 : 5);
        }
    }
}

TEST_F(Animated, AJumpBackToTheStartOfALoopSweepsNobodyAlong) {
    set_clips({{"pass-loop", 1, {slide(2, {-10, 1, 5}, {-4, 1, 5})}}}, {block("ram", DVec3(-0.5), DVec3(0.5))});
    start(aside);
    run(58);
    sandbox->player().spawn({-7, 0, 5});
    run(4);
    EXPECT_LT(distance(feet(), {-7, 0, 5}), 0.005);
}

TEST_F(Animated, WhatShrinksToNothingStopsCollidingUntilItGrowsAgain) {
    set_clips({{"vanish", 1, {keyed(1, Property::scale, {0, 1}, {DVec3(1), DVec3(0)})}}});
    start({0, 0.2, 0});
    const auto height_at = [&](double x) {
        return sandbox->world().cast_ray({{x, 5, 0}, {0, -1, 0}, 9}, {.layers = default_layer})->point.y;
    };
    animation().play("vanish", {.mode = Mode::shuttle});
    run(30);
    EXPECT_NEAR(height_at(0.4), 0.15, 1e-6);
    EXPECT_NEAR(height_at(0.6), 0, 1e-6);
    run(30);
    EXPECT_FALSE(object("slab").active());
    run(60);
    EXPECT_NEAR(height_at(0.9), 0.2, 1e-6);
}

TEST_F(Animated, AClipThatWouldSpinTheWholeLevelIsLeftStillUnlessItIsAskedFor) {
    add_model("a.glb", {ground()});
    models["a.glb"].clips = {{"turntable", 4, {full_turn(0)}}};
    start({1, 0, 0});
    run(60);
    EXPECT_EQ(object("ground").world_rotation(), DQuat(1, 0, 0, 0));
    EXPECT_TRUE(contains(level->warnings().at(0), "'turntable' would spin the whole level"));
    start({1, 0, 0}, R"(, "animation": true)");
    run(60);
    EXPECT_LT(distance(feet(), {0, 0, -1}), 0.05);
    EXPECT_TRUE(level->warnings().empty());
}

TEST_F(Animated, TheComponentChoosesClipModeAndSpeed) {
    set_clips({rise, {"shift", 1, {slide(1, low, {4, 0.1, 0})}}});
    start(aside, R"(, "animation": {"clip": "shift", "mode": "shuttle", "speed": 2})");
    run(45); // Half a second out, and half of the way back.
    EXPECT_LT(distance(slab(), {2, 0.1, 0}), 1e-9);
    EXPECT_EQ(animation().mode(0), Mode::off);
    EXPECT_TRUE(contains(
        error_of([&] {
            start(aside, R"(, "animation": {"clip": "shfit"})");
            return 0;
        }),
        "a.level.json:1: the animation of 'holder': the model has no clip named 'shfit'; did you mean 'shift'?"));
}

TEST_F(Animated, ACustomPropertyHoldsAClipAtItsEndWhileItsTriggerIsOccupied) {
    set_clips({rise}, {block("mat-trigger", {4, 0, -1}, {6, 2, 1})});
    models["a.glb"].nodes[1].extras = R"({"animation.trigger": "mat-trigger"})";
    start({5, 0, 0});
    run(90);
    EXPECT_EQ(slab(), high);
    sandbox->player().spawn(aside);
    run(90);
    EXPECT_EQ(slab(), low);
}

TEST_F(Animated, AClipTakesThePlaceOfARailAndWaitsIfTheRailDid) {
    set_clips({{"bob", 2, {keyed(1, Property::translation, {0, 1, 2}, {low, high, low})}}},
              {block("mat-trigger", {-1, 0, -1}, {1, 2, 1})});
    models["a.glb"].nodes[1].extras = R"({"rail": {"points": [[5, 0, 0]], "mode": "hold", "trigger": "mat-trigger"}})";
    start({0, 0.2, 0});
    run(90);
    EXPECT_EQ(slab(), low);
    EXPECT_TRUE(contains(level->warnings().at(0), "both a rail and a clip"));
    press_use();
    run(60);
    EXPECT_EQ(slab(), high);
    run(100);
    EXPECT_EQ(slab(), low);
    EXPECT_NE(Sandbox(load("a.glb")).world().find("slab")->get<Rail>(), nullptr);
}

TEST_F(Animated, ACrossFadeBlendsTwoClipsEvenly) {
    set_clips({{"west", 1, {keyed(1, Property::translation, {0}, {{-4, 1, 0}})}},
               {"east", 1, {keyed(1, Property::translation, {0}, {{4, 1, 0}})}}});
    start(aside);
    animation().play("east", {.fade = 1});
    run(15);
    EXPECT_NEAR(slab().x, -2, 1e-9);
    run(45);
    EXPECT_EQ(slab().x, 4);
    animation().stop(1, 0.5);
    run(30);
    EXPECT_EQ(slab(), low);
}

TEST_F(Animated, EachCopyOfAModelPlaysByItselfAndASnapshotRewindsIt) {
    set_clips({rise});
    level = load_text(R"({"version": 2, "objects": [{"name": "other", "model": "a.glb", "position": [50, 0, 0]},
                                                    {"name": "holder", "model": "a.glb"}]})");
    sandbox.emplace(level, SandboxOptions{.spawn = DVec3(0, 0.2, 0)});
    run(2);
    press_use();
    run(20);
    const auto saved = sandbox->world().snapshot();
    run(20);
    const DVec3 first = feet();
    sandbox->world().restore(*saved);
    run(20);
    EXPECT_EQ(feet(), first);
    EXPECT_NEAR(first.y, 0.2 + 3 * 40.0 / 60, 0.005);
    EXPECT_EQ(object("other").find("slab")->world_position(), DVec3(50, 0.1, 0));
}

TEST_F(Animated, AClipOverrulesItsOwnBodyButNotOneThatRidesOnIt) {
    Node crate = block("crate-rigid", {-0.2, 0.1, -0.2}, {0.2, 0.5, 0.2});
    crate.parent = 1;
    set_clips({{"drift-loop", 10, {keyed(1, Property::translation, {0, 10}, {low, {2, 2.1, 0}})}}}, {crate});
    models["a.glb"].nodes[1].extras = R"({"rigidbody": true})";
    start(aside);
    run(120);
    EXPECT_EQ(object("slab").get<Rigidbody>()->definition().motion, Motion::kinematic);
    EXPECT_LT(distance(object("crate-rigid").world_position(), slab() + upward(0.3)), 0.02);
}

TEST_F(Animated, AMorphedMeshCollidesWhereItIsDrawn) {
    set_clips(
        {{"swell", 1, {{.node = 1, .property = Property::weights, .width = 1, .times = {0, 1}, .values = {0, 1}}}}});
    Node& node = models["a.glb"].nodes[1];
    MeshData mesh = *node.mesh;
    Primitive& part = mesh.primitives.at(0);
    const MorphTarget raised{std::vector<Vec3>(part.positions.size(), {0, 1, 0}), {}, {{0, 1, 0}, {0, 1, 0}}};
    part.deformation = std::make_shared<Deformation>(Deformation{part.positions, {}, mesh.bounds, {raised}});
    node.mesh = std::make_shared<MeshData>(mesh);
    node.morph_weights = {0};
    start({0, 0.2, 0});
    run(2);
    press_use();
    run(70);
    EXPECT_NEAR(object("slab").get<Mesh>()->posed()->bounds.max.y, 1.1, 1e-6);
    EXPECT_NEAR(feet().y, 1.2, 0.005);
}

TEST_F(Animated, ACharacterIdlesWalksAndRunsByItsSpeed) {
    add_model("ground.glb", {ground()});
    add_model("a.glb", {block("leg", DVec3(0), DVec3(0.1))});
    for (const char* name : {"trunk_wave", "Rig|FastRun", "walk.001", "fight_idle", "idle"})
        models["a.glb"].clips.push_back({name, 1, {slide(0, DVec3(0), DVec3(1))}});
    for (const auto& [orders, clip] :
         {std::pair{R"("visible": true)", "idle"},
          {R"("patrol": {"points": [[0, 0, -15]], "pace": 0.4, "wait": 0})", "walk.001"},
          {R"("patrol": {"points": [[0, 0, -15]], "pace": 1, "wait": 0})", "Rig|FastRun"}}) {
        start(aside, std::string(R"(, "character": {}, )") + orders + R"(}, {"model": "ground.glb")");
        run(60);
        for (std::size_t i = 0; i < animation().clips().size(); ++i)
            EXPECT_EQ(animation().weight(i), animation().clips()[i].name == clip ? 1 : 0) << clip << i;
    }
}

TEST_F(Animated, ThePlayersModelIsNoPartOfTheSimulation) {
    add_model("a.glb", {block("leg", DVec3(0), DVec3(0.1))});
    for (const char* name : {"idle", "walk"})
        models["a.glb"].clips.push_back({name, 1, {slide(0, DVec3(0), DVec3(1))}});
    level = load_text(R"({"version": 2, "player": {"model": "a.glb"}})");
    EXPECT_EQ(Sandbox(level).world().find("leg"), nullptr);
    World stage;
    GameObject& avatar = *level->add_avatar(stage);
    avatar.get<Locomotion>()->set_motion(1.5, true);
    for (int tick = 0; tick < 30; ++tick) stage.step();
    EXPECT_EQ(avatar.get<Animation>()->weight(1), 1);
}

TEST_F(Animated, TheBoundsOfAnAnimatedObjectHoldAllOfItsTravel) {
    Node tip{.name = "tip", .parent = 1, .transform = {{3, 0, 0}}};
    set_clips({{"rise and spin", 4, {slide(1, low, high), full_turn(1)}}}, {tip});
    start(aside);
    EXPECT_FALSE(is_animated(object("ground")));
    EXPECT_FALSE(animated_bounds(object("ground"), {DVec3(0), DVec3(1)}));
    const DVec3 place = object("tip").world_position();
    const DBounds reach = animated_bounds(object("tip"), {place, place}).value();
    EXPECT_LT(distance(reach.min, {-3, 0.1, -3}), 1e-6);
    EXPECT_LT(distance(reach.max, {3, 3.1, 3}), 1e-6);
}
} // namespace
} // namespace amble::testing
