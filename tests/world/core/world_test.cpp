#include "amble/support/error.hpp"
#include "amble/world/archive.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/world.hpp"
#include "testing/expect.hpp"

namespace amble::testing {
namespace {
/// Writes each hook that it hears into a shared log, and does `on_tick` too.
class Witness : public Component {
public:
    explicit Witness(std::string& log, std::function<void(Witness&)> on_tick = {})
        : log_(&log), on_tick_(std::move(on_tick)) {}

    void on_enable() override { note("+"); }
    void on_disable() override { note("-"); }
    void tick() override {
        note("t");
        ++ticks;
        if (on_tick_) on_tick_(*this);
    }

    int ticks = 0;

private:
    void late_tick() override { note("l"); }
    void note(const char* what) { *log_ += what + object().name() + " "; }

    std::string* log_;
    std::function<void(Witness&)> on_tick_;
};

TEST(SceneGraph, ChildrenFollowTheirParents) {
    World world;
    GameObject& arm = world.create("arm", {.position = {10, 0, 0}, .rotation = rotation_from(90), .scale = DVec3(2)});
    GameObject& hand = arm.create("hand", {.position = {0, 0, -1}});
    EXPECT_LT(distance(hand.world_position(), DVec3{8, 0, 0}), 1e-12);
    hand.set_world_pose({0, 4, 0}, rotation_from(0));
    EXPECT_LT(distance(hand.transform().position, DVec3{0, 2, -5}), 1e-12);
    EXPECT_EQ(world.find("hand"), &hand);
    hand.set_parent(world.root());
    EXPECT_EQ(hand.world_position(), hand.transform().position);
    EXPECT_TRUE(arm.children().empty());
}

TEST(SceneGraph, RefusesCyclesAndNonFiniteValuesByName) {
    World world;
    GameObject& outer = world.create("outer");
    EXPECT_EQ(error_of([&] { outer.set_parent(outer.create("inner")); }), "'outer' cannot be put under itself");
    EXPECT_TRUE(contains(error_of([&] { outer.set_position({0, NAN, 0}); }), "'outer' has a position"));
    EXPECT_TRUE(contains(error_of([&] { world.create("far", {.scale = DVec3(INFINITY)}); }), "'far' has a position"));
    EXPECT_EQ(world.find("far"), nullptr);
}

TEST(SceneGraph, IsDrawnBetweenTheLastTwoTicksOnlyWhileItMoves) {
    World world;
    std::string log;
    GameObject& cart = world.create("cart");
    cart.add<Witness>(log, [](Witness& self) { self.ticks == 1 ? self.object().set_position({4, 0, 0}) : void(); });
    const GameObject& load = cart.create("load", {.position = {0, 1, 0}});
    world.step();
    EXPECT_EQ(load.placement(0.25).offset, DVec3(1, 1, 0));
    world.step();
    EXPECT_EQ(load.placement(0.25).offset, DVec3(4, 1, 0));
}

TEST(Components, HearTheirHooksInTheOrderThatTheyWereAdded) {
    World world;
    std::string log;
    GameObject& a = world.create("a");
    GameObject& b = a.create("b");
    b.add<Witness>(log);
    a.add<Witness>(log);
    world.step();
    a.set_active(false);
    world.step();
    a.set_active(true);
    a.destroy();
    world.step();
    EXPECT_EQ(log, "+b +a tb ta lb la -a -b +a +b -a -b ");
}

TEST(Components, MayCreateAndDestroyFromInsideAHook) {
    World world;
    std::string log;
    const Handle first = world.create("a");
    const Handle second = world.create("b");
    first->add<Witness>(log, [&](Witness& self) {
        second->destroy();
        self.object().destroy();
        for (int i = 0; i < 100; ++i) world.create("");
        world.create("c").add<Witness>(log);
    });
    second->add<Witness>(log);
    world.step();
    EXPECT_FALSE(first || second);
    world.step();
    EXPECT_EQ(log, "+a +b ta -b -a +c tc lc ");
}

TEST(Components, OneThatRefusesToStartIsTakenOffAgain) {
    struct Refuser : Component {
        void on_enable() override { throw std::runtime_error("no"); }
        void tick() override { ADD_FAILURE(); }
    };
    World world;
    GameObject& object = world.create("object");
    EXPECT_EQ(error_of([&] { object.add<Refuser>(); }), "no");
    EXPECT_EQ(object.get<Refuser>(), nullptr);
    world.step();
}

TEST(Snapshot, BringsBackWhatWasDestroyedAndTakesAwayWhatWasMade) {
    struct Uncopyable : Component {
        void tick() override { ++*count; }
        void exchange(Archive& archive) override { archive.field("count", *count); }
        std::unique_ptr<int> count = std::make_unique<int>(0);
    };
    World world;
    std::string log;
    const Handle old = world.create("old");
    const Witness& witness = old->add<Witness>(log);
    const Uncopyable& counter = world.create("counter").add<Uncopyable>();
    world.step();
    const auto before = world.snapshot();

    world.step();
    old->destroy();
    const Handle young = world.create("young");
    world.step();
    const auto after = world.snapshot();

    world.restore(*before);
    EXPECT_TRUE(old && !young);
    world.step();
    EXPECT_EQ(witness.ticks, 2);
    EXPECT_EQ(*counter.count, 2);
    EXPECT_EQ(world.ticks(), 2);
    world.restore(*after);
    EXPECT_TRUE(!old && young);
    EXPECT_EQ(*counter.count, 3);
    EXPECT_TRUE(contains(error_of([&] { World().restore(*after); }), "only into the World that made it"));
}

TEST(World, RefusesABadGravityWithAnError) {
    EXPECT_THROW(World({.gravity = NAN}), Error);
}

TEST(World, KeepsNothingOfAnObjectWhoseRecipeThrows) {
    World world;
    world.define("dud", [](GameObject& object) { object.create("part", {.scale = DVec3(NAN)}); });
    EXPECT_THROW(world.spawn("dud"), Error);
    EXPECT_TRUE(world.root().children().empty());
}

TEST(Archive, KeepsAnInfinityAndTakesNoNumberThatAFieldCannotHold) {
    struct Giving final : Archive {
        double given = 0;
        void numbers(std::string_view /*name*/, std::span<double> values) override { values[0] = given; }
        [[nodiscard]] bool restoring() const override { return true; }
    } archive;
    const auto taken = [&](auto value, double given) {
        archive.given = given;
        archive.field("value", value);
        return value;
    };
    EXPECT_EQ(taken(0.0, INFINITY), INFINITY);
    EXPECT_EQ(taken(7, 1e30), std::numeric_limits<int>::max());
    EXPECT_EQ(taken(7, NAN), 7);
}

TEST(World, FindsTheFirstOfANameDepthFirstThroughEveryChange) {
    World world;
    GameObject& left = world.create("left");
    GameObject& right = world.create("right");
    EXPECT_EQ(world.find("key"), nullptr);
    GameObject& older = right.create("key");
    EXPECT_EQ(world.find("key"), &older);
    EXPECT_EQ(left.find("key"), nullptr);
    GameObject& newer = left.create("box").create("key");
    EXPECT_EQ(world.find("key"), &newer);
    EXPECT_EQ(right.find("key"), &older);

    const auto before = world.snapshot();
    left.destroy();
    world.step();
    EXPECT_EQ(world.find("box"), nullptr);
    EXPECT_EQ(world.find("key"), &older);
    world.create("latecomer");
    world.restore(*before);
    EXPECT_EQ(world.find("key"), &newer);
    EXPECT_EQ(world.find("latecomer"), nullptr);
    newer.set_parent(right);
    EXPECT_EQ(left.find("key"), nullptr);
    EXPECT_EQ(world.find("key"), &older);
}

// A World this large looks ahead at the components that are about to tick, some of which are then gone.
TEST(World, ThousandsTickInOrderWhileTheyDestroyThoseAhead) {
    struct Culler : Component {
        Culler(std::vector<Handle>& objects, std::vector<std::size_t>& order, std::size_t own)
            : all(&objects), log(&order), place(own) {}
        void tick() override {
            log->push_back(place);
            if (place % 2 == 0 && (*all)[place + 1]) (*all)[place + 1]->destroy();
        }
        std::vector<Handle>* all;
        std::vector<std::size_t>* log;
        std::size_t place;
    };
    World world;
    std::vector<Handle> all;
    std::vector<std::size_t> log;
    std::vector<std::size_t> survivors;
    for (std::size_t i = 0; i < 5000; ++i) {
        GameObject& object = world.create("thing", {{3 * i, 0, 0}});
        object.add<Collider>(Box{});
        object.add<Culler>(all, log, i);
        all.emplace_back(object);
        if (i % 2 == 0) survivors.push_back(i);
    }
    for (int tick = 0; tick < 2; ++tick) {
        world.step();
        EXPECT_EQ(std::exchange(log, {}), survivors);
    }
}
} // namespace
} // namespace amble::testing
