#include "amble/physics/mover/move_context.hpp"
#include "physics/mover/walker.hpp"
#include "testing/odd_float_mode.hpp"

namespace amble::testing {
namespace {
Terrain junk_yard(Random& random) {
    Terrain terrain;
    const double bump = random.between(0, 1.2);
    terrain.grid(12, 0.9, [&](double, double) { return random.between(-bump, 0); });
    for (int i = random.below(8); i > 0; --i) {
        const DVec3 corner = horizontal(random.in_cube(4)) + upward(random.between(-1, 0.8));
        terrain.box(corner, corner + glm::abs(random.in_cube(1.5)));
    }
    return terrain.rubble(random, random.below(60), 4).box({-5, -2, -5}, {5, 8, 5});
}

MoverSettings any_settings(Random& random) {
    if (random.chance(0.4)) return {};
    return {.radius = random.between(0.08, 0.8),
            .step_height = random.between(0, 0.7),
            .max_slope = random.between(20, 75),
            .speed = random.between(0.5, 15)};
}

MoveIntent intent_of(const Bout& bout) {
    return {bout.move ? look_direction(bout.yaw) : DVec3(0), bout.sprint, bout.crouch, bout.jump};
}

// The Walker checks each tick. This adds what takes a while to show: shaking, and hanging in the air.
TEST(Wander, AmongJunkNeverSinksShakesOrHangs) {
    each_variant(24, [](Variant& variant) {
        Random& random = variant.random;
        variant.cuts = std::min(variant.cuts, 1);
        const Terrain terrain = junk_yard(random);
        Walker walker(terrain, variant, {0, 4, 0}, any_settings(random));
        for (int i = 0; i < 30 && !HasFailure(); ++i) {
            const Bout bout = next_bout(random, walker.feet(), 3);
            if (random.chance(0.1)) walker.launch(random.in_cube(random.chance(0.5) ? 20 : 570));
            walker.hold(bout.ticks * tick_seconds, intent_of(bout));
            const Watch watch = walker.hold(0.5, intent_of({bout.yaw, 0, bout.move, bout.sprint, bout.crouch}));
            EXPECT_FALSE(watch.airborne == 30 && length(watch.range.size()) < 2 * millimetre) << "hangs, in bout " << i;
            if (!bout.move && watch.airborne == 0) {
                EXPECT_EQ(walker.hold(0.1).longest_move, 0) << "shakes";
            }
            EXPECT_TRUE((DBounds{{-5, -2, -5}, {5, 8, 5}}.contains(watch.range)));
        }
    });
}

// Hands over facets in another order each time, with others that were not asked for, and never lets them be kept.
class Fickle final : public Obstacles {
public:
    explicit Fickle(const Obstacles& real) : real_(real) {}

    void gather(const Region& region, FacetSink& sink) const override {
        struct Collector final : FacetSink {
            bool add(const Facet& facet) override {
                facets.push_back(facet);
                return true;
            }
            std::vector<Facet> facets;
        } all;
        real_.gather({region.box, region.reach + random_.between(0, 1.5)}, all);
        for (auto left = static_cast<int>(all.facets.size()); left > 0; --left) {
            std::swap(all.facets[random_.below(left)], all.facets[left - 1]);
            if (!sink.add(all.facets[left - 1])) return;
        }
    }
    [[nodiscard]] std::uint64_t revision(const DBounds& /*box*/) const override { return random_.bits(); }

private:
    const Obstacles& real_;
    mutable Random random_;
};

TEST(Wander, NeitherTheKernelNorTheCacheChangesOneBit) {
    each_variant(8, [](Variant& variant) {
        Random& random = variant.random;
        const Terrain terrain = junk_yard(random);
        Walker walker(terrain, variant, {0, 4, 0}, any_settings(random));
        const Fickle fickle(walker.obstacles());
        std::vector<Mover> others;
        others.emplace_back(fickle, walker.mover.settings());
        for (const Kernel kernel : {Kernel::scalar, Kernel::four_wide, Kernel::eight_wide})
            if (is_available(kernel)) others.emplace_back(walker.obstacles(), walker.mover.settings(), kernel);
        for (Mover& other : others) other.set_state(walker.mover.state());

        Bout bout;
        for (int tick = 0; tick < 2000; ++tick, bout.jump = false) {
            if (bout.ticks-- == 0) bout = next_bout(random, DVec3(0), 1);
            if (tick % 200 == 199) walker.launch(random.in_cube(300));
            for (Mover& other : others)
                if (tick % 200 == 199) other.launch(walker.mover.velocity());
            walker.mover.tick(intent_of(bout));
            for (Mover& other : others) {
                other.tick(intent_of(bout));
                ASSERT_EQ(other.feet(), walker.mover.feet()) << "tick " << tick << ", mover " << &other - others.data();
                ASSERT_EQ(other.ground(), walker.mover.ground());
                ASSERT_TRUE(std::ranges::equal(other.contacts(), walker.mover.contacts()));
            }
        }
        // NPCs and the audit budget their searches by this count. Only the fickle obstacles may add to it.
        const auto work_of = [](Mover& mover) { return detail::MoverAccess::context(mover).facets.work(); };
        for (Mover& other : std::span(others).subspan(2)) EXPECT_EQ(work_of(other), work_of(others[1]));
    });
}

class TurnedMesh final : public Obstacles {
public:
    explicit TurnedMesh(const PlacedMesh& placed) : placed_(placed) {}
    void gather(const Region& region, FacetSink& sink) const override { gather_mesh(placed_, region, sink); }
    [[nodiscard]] std::uint64_t revision(const DBounds& /*box*/) const override { return 0; }

private:
    PlacedMesh placed_;
};

// Among so many triangles nothing is kept, and each query prunes the tree. Fickle's own sink prunes nothing.
TEST(Wander, SearchingADenseMeshNearestFirstChangesNoBit) {
    each_variant(6, [](Variant& variant) {
        Random& random = variant.random;
        const double bump = random.between(0.002, 0.04);
        Terrain terrain;
        terrain.grid(70, 0.03, [&](double, double) { return random.between(-bump, 0); });
        terrain.rubble(random, 10, 1).box({-1, -1, -1}, {1, 4, 1});
        std::vector<Triangle> triangles;
        triangles.reserve(terrain.triangles.size());
        for (const DTriangle& t : terrain.triangles) triangles.push_back({t.a, t.b, t.c});
        const CollisionMesh mesh(std::move(triangles));
        const TurnedMesh level({mesh, variant.offset, rotation_from(variant.yaw, variant.cuts * 5)});
        const Fickle fickle(level);
        Mover quick(level, {.body = variant.body});
        Mover thorough(fickle, {.body = variant.body});
        ASSERT_TRUE(quick.spawn(variant.offset + upward(1.5)));
        thorough.set_state(quick.state());

        Bout bout;
        for (int tick = 0; tick < 150; ++tick, bout.jump = false) {
            if (tick % 15 == 0) bout = next_bout(random, DVec3(0), 1);
            quick.tick(intent_of(bout));
            thorough.tick(intent_of(bout));
            ASSERT_EQ(quick.feet(), thorough.feet()) << "tick " << tick;
            ASSERT_EQ(quick.ground(), thorough.ground());
            ASSERT_TRUE(std::ranges::equal(quick.contacts(), thorough.contacts()));
        }
    });
}

TEST(Wander, TheCallersFloatingPointModeChangesNoBit) {
    Random random(7);
    const Terrain terrain = junk_yard(random);
    std::vector<MoveIntent> intents(600);
    for (std::size_t tick = 0; tick < intents.size(); ++tick)
        intents[tick] = {.direction = look_direction(static_cast<double>(tick)), .jump = tick % 90 == 0};
    const auto path = [&] {
        const TriangleObstacles level(terrain.triangles);
        Mover mover(level, {.radius = 0.37, .max_slope = 41});
        EXPECT_TRUE(mover.spawn({0.1, 0, 0.2}));
        std::vector<DVec3> places;
        for (const MoveIntent& intent : intents) {
            mover.tick(intent);
            mover.carry({0.001, 0, 0}, 1);
            mover.push_clear();
            places.push_back(mover.feet());
        }
        return places;
    };

    const std::vector<DVec3> expected = path();
    for (const int rounding : {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
        const OddFloatMode odd(rounding);
        EXPECT_TRUE(path() == expected) << "rounding mode " << rounding;
    }
}

TEST(Spawn, ComesOutOfJunkNoFartherThanAnyClearPlaceThatASearchFinds) {
    each_variant(40, [](Variant& variant) {
        Random& random = variant.random;
        variant.yaw = 0;
        variant.cuts = 0;
        const Terrain terrain = junk_yard(random);
        const DVec3 asked = horizontal(random.in_cube(3)) + upward(random.between(-0.8, 0.3));
        Walker walker(terrain, variant, {0, 5, 0});
        const bool spawned = walker.spawn(asked);
        const UprightCapsule body = walker.mover.body();
        EXPECT_GE(walker.clearance(body.base, body.shaft, 1), body.radius);

        // The search is not exhaustive, so it is allowed to be beaten by a few centimetres.
        const double moved = (spawned ? distance(walker.feet(), asked) : 2 * walker.mover.height()) - 0.05;
        for (int i = 0; i < 150 && moved > 0; ++i) {
            const DVec3 direction = random.direction();
            const DVec3 base =
                variant.offset + asked + upward(body.radius) + direction * (moved * random.between(0.5, 1));
            ASSERT_LT(walker.clearance(base, body.shaft, body.radius + 0.02), body.radius + 0.01);
        }
    });
}
} // namespace
} // namespace amble::testing
