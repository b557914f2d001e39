#include <gtest/gtest.h>

#include "amble/geometry/facets/facet_pack.hpp"
#include "amble/geometry/facets/sphere_triangle.hpp"
#include "amble/geometry/random.hpp"
#include "testing/axis_distance.hpp"

namespace amble::testing {
namespace {
// From a millimetre to two kilometres, with slivers, collapsed ones, and upright and level ones among them.
Facet any_facet(Random& random) {
    const DVec3 near = random.in_cube(1);
    const double size = std::array{0.001, 0.1, 1.0, 1.0, 30.0, 1000.0}[random.below(6)];
    DVec3 along = random.in_cube(size);
    DVec3 across = random.in_cube(random.chance(0.2) ? 0.001 : size);
    const int kind = random.below(10);
    if (kind == 0) across = along * 0.3;
    if (kind == 1) along = across = DVec3(0);
    if (kind == 2) along.y = across.y = 0;
    if (kind == 3) along = upward(along.y);
    const DVec3 corner = near - (along + across) * random.between(0, 0.4);
    return {{corner, corner + along, corner + across}, {}, random.chance(0.2) ? 0.2f : 0};
}

UprightCapsule any_body(Random& random) {
    return {random.in_cube(1), random.chance(0.5) ? 0 : random.between(0, 1.5), random.between(0.05, 0.5)};
}

double true_gap(const UprightCapsule& body, const DVec3& shift, const Facet& facet) {
    return axis_distance(body.base + shift, body.shaft, facet.corners) - body.radius - facet.radius;
}

TEST(Facet, SeparationIsWhatASearchFinds) {
    Random random(1);
    for (int i = 0; i < 20000; ++i) {
        const Facet facet = any_facet(random);
        const UprightCapsule body = any_body(random);
        const Separation at = sphere_vs_triangle(body, facet);
        ASSERT_NEAR(at.gap, true_gap(body, DVec3(0), facet), 1e-6) << i;
        if (at.normal == DVec3(0)) continue;
        ASSERT_NEAR(point_distance(at.point, facet.corners), facet.radius, 1e-6) << i;
        // Only the true normal widens the gap as fast as it is followed.
        ASSERT_NEAR(true_gap(body, at.normal * 0.1, facet), at.gap + 0.1, 1e-6) << i;
    }
}

TEST(Facet, ASweepStopsAtTheFirstTouchAndMissesNone) {
    Random random(2);
    int hits = 0;
    for (int i = 0; i < 4000; ++i) {
        const Facet facet = any_facet(random);
        const UprightCapsule body = any_body(random);
        const DVec3 motion = random.in_cube(i % 10 == 0 ? 20 : 1.5);
        if (true_gap(body, DVec3(0), facet) < 0.01) continue;
        const auto impact = sweep_sphere_vs_triangle(body, motion, facet, BarycentricFrame(facet.corners), 0.01);
        const DVec3 travelled = motion * (impact ? impact->fraction : 1);
        ASSERT_GE(least_of([&](double share) { return true_gap(body, travelled * share, facet); }), 0.01 - 1e-6) << i;
        if (!impact) continue;
        ++hits;
        ASSERT_NEAR(true_gap(body, travelled, facet), 0.01, 1e-6) << i;
    }
    EXPECT_GT(hits, 300);
}

TEST(Facet, ABodyThatStartsTooNearMayLeaveOrSlideButGoNoDeeper) {
    const Facet floor{{{-9, 0, 9}, {9, 0, 9}, {0, 0, -9}}};
    const auto sweep_by = [&](const DVec3& motion) {
        return sweep_sphere_vs_triangle({upward(0.2), 0, 0.3}, motion, floor, BarycentricFrame(floor.corners), 0);
    };
    EXPECT_FALSE(sweep_by({0, 1, 0}));
    EXPECT_FALSE(sweep_by({1, 0, 0}));
    EXPECT_EQ(sweep_by({1, -1e-6, 0}).value().fraction, 0);
}

TEST(PackKernel, NeverRulesOutAFacetInReachAndRulesOutMostOthers) {
    for (const Kernel width : {Kernel::four_wide, Kernel::eight_wide}) {
        if (!is_available(width)) continue;
        const PackKernel kernel = pack_kernel(width);
        Random random(3);
        int needless = 0;
        for (int i = 0; i < 20000; ++i) {
            const Facet facet = any_facet(random);
            const int lane = i % FacetPack::width;
            FacetPack pack{};
            const std::array corners{facet.corners.a, facet.corners.b, facet.corners.c};
            for (int k = 0; k < 9; ++k) pack.corners[k / 3][k % 3][lane] = static_cast<float>(corners[k / 3][k % 3]);
            pack.radius[lane] = facet.radius;
            kernel.prepare(&pack, 1);

            const UprightCapsule body{Vec3(random.in_cube(2)), i % 2 * 1.25, 0};
            const Vec3 motion = random.in_cube(0.2);
            const auto chosen_at = [&](double reach) {
                const Vec3 base = body.base;
                return kernel.select(&pack, 1U << lane,
                                     {{base.x, base.y, base.z},
                                      {motion.x, motion.y, motion.z},
                                      static_cast<float>(body.shaft),
                                      static_cast<float>(reach)}) != 0;
            };
            const double gap = least_of([&](double share) {
                return sphere_vs_triangle({body.base + DVec3(motion) * share, body.shaft, 0}, facet).gap;
            });
            ASSERT_TRUE(chosen_at(std::max(gap, 0.0))) << i;
            needless += gap > 0.3 && chosen_at(gap / 2) ? 1 : 0;
        }
        EXPECT_LT(needless, 20000 / 10);
    }
}
} // namespace
} // namespace amble::testing
