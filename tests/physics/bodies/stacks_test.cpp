#include <vector>

#include <gtest/gtest.h>

#include "amble/geometry/random.hpp"
#include "yard.hpp"

namespace amble::testing {
namespace {
// The furthest that the body strays from where it is now, in that time.
double widest_drift(Yard& yard, BodyId body, double seconds) {
    const DVec3 start = yard.position(body);
    double widest = 0;
    for (long i = std::lround(seconds * 60); i > 0; --i) {
        yard.step(Yard::tick);
        widest = std::max(widest, distance(yard.position(body), start));
    }
    return widest;
}

TEST(Stacks, ATallColumnStandsAtAnySizeEvenIfItIsUntidy) {
    for (const auto& [size, count] : {std::pair(0.05, 9), {0.1, 9}, {0.1, 20}, {0.5, 16}, {1.0, 20}}) {
        for (const double untidiness : {0.0, 0.03}) {
            SCOPED_TRACE(::testing::Message() << count << " of " << size << ", untidy by " << untidiness);
            Yard yard;
            yard.add_fixed(tiled_floor(4));
            Random random(1);
            BodyId top{};
            for (int i = 0; i < count; ++i) {
                const DVec3 place = (horizontal(random.in_cube(untidiness)) + upward(i + 0.5)) * size;
                const DQuat heading = rotation_from(30 + random.between(-150, 150) * untidiness);
                top = yard.add(Box{DVec3(size / 2)}, {place, heading}, {.can_sleep = false});
            }
            EXPECT_LT(widest_drift(yard, top, 8), size / 20);
        }
    }
}

TEST(Stacks, AJengaTowerStandsWithBlocksTakenOutAndFallsAsleep) {
    for (const double scale : {1.0, 4.0}) {
        SCOPED_TRACE(scale);
        const DVec3 block = DVec3(0.075, 0.015, 0.025) * scale;
        Yard yard;
        yard.add_fixed(Plane{});
        BodyId top{};
        for (int layer = 0; layer < 18; ++layer) {
            const DQuat heading = rotation_from(25 + layer % 2 * 90);
            for (const int place : {-1, 0, 1})
                if (place != 0 || layer % 3 != 1)
                    top = yard.add(Box{block / 2.0}, {heading * (block * DVec3(0, layer + 0.5, place)), heading});
        }
        EXPECT_LT(widest_drift(yard, top, 5), block.y / 10);
        EXPECT_EQ(yard.awake_count(), 0U);
    }
}

TEST(Stacks, AHeavyCrateThatLandsOnALightOneStaysOnTopOfIt) {
    for (const double ratio : {60.0, 1000.0}) {
        for (const double size : {0.2, 1.0}) {
            SCOPED_TRACE(::testing::Message() << ratio << " times the mass, at " << size);
            Yard yard;
            yard.add_fixed(Plane{});
            yard.add(Box{DVec3(size / 2)}, {upward(size / 2)}, {.mass = 1});
            const BodyId heavy = yard.add(Box{DVec3(size / 2)}, {upward(size * 1.5 + 0.3)}, {.mass = ratio});
            yard.run(3);
            EXPECT_LT(distance(yard.position(heavy), upward(size * 1.5)), 0.01);
        }
    }
}

TEST(Stacks, ALightCrateUnderAHeavyOneAddsOnlyItsOwnWeight) {
    Yard yard;
    const BodyId deck = yard.add(Box{{1, 0.1f, 1}}, {upward(-0.1)}, {.mass = 50});
    const JointId scales =
        yard.add_joint({deck, {}}, {yard.add_body({upward(-0.1)}, {.motion = Motion::fixed}), {}}, weld_joint());
    yard.add(Box{}, {upward(0.5)}, {.mass = 1});
    yard.add(Box{}, {upward(1.5)}, {.mass = 100});
    yard.run(2);
    EXPECT_NEAR(yard.report(scales).force, 151 * Yard::gravity, Yard::gravity / 2);
}
} // namespace
} // namespace amble::testing
