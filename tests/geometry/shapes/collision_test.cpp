#include <gtest/gtest.h>

#include "amble/geometry/shapes/collision.hpp"
#include "amble/geometry/shapes/contacts.hpp"
#include "geometry/shapes/oracle.hpp"

namespace amble::testing {
namespace {
constexpr double tolerance = 2e-4;
const DVec3 far_away{7000, -300, 5000};

void expect_agrees_with_oracle(const Specimen& a, const Specimen& b, int& overlaps) {
    const double distance = signed_distance(a, b);
    if (std::abs(distance) < tolerance) return;
    const auto collision = check_collision(a.placed, b.placed);
    const auto swapped = check_collision(b.placed, a.placed);
    ASSERT_EQ(collision.has_value(), distance < 0) << distance;
    ASSERT_EQ(swapped.has_value(), distance < 0) << distance;
    if (!collision) return;
    ++overlaps;
    EXPECT_NEAR(collision->depth, -distance, tolerance);
    EXPECT_NEAR(swapped->depth, -distance, tolerance);
    EXPECT_NEAR(length(collision->normal), 1, 1e-5);

    ASSERT_FALSE(collision->points.empty());
    for (const DVec3& point : collision->points) {
        EXPECT_LT(signed_distance(Cloud{{point}}, a), collision->depth / 2 + tolerance);
        EXPECT_LT(signed_distance(Cloud{{point}}, b), collision->depth / 2 + tolerance);
    }
    if (a.pieces.size() > 1 || b.pieces.size() > 1) return;
    // Each order's normal must do as the other's reversed, though a tie may make them differ.
    for (const DVec3& normal : {collision->normal, -swapped->normal}) {
        Specimen moved = a;
        moved.placed.pose.position += normal * collision->depth;
        for (Cloud& piece : moved.pieces)
            for (DVec3& point : piece.points) point += normal * collision->depth;
        EXPECT_NEAR(signed_distance(moved, b), 0, 2 * tolerance);
    }
}

TEST(CheckCollision, AgreesWithTheOracleOnEveryPair) {
    for (int kind_a = 0; kind_a < shape_kinds; ++kind_a) {
        for (int kind_b = kind_a; kind_b < shape_kinds; ++kind_b) {
            int overlaps = 0;
            for (int seed = 0; seed < 120 && !HasFailure(); ++seed) {
                SCOPED_TRACE(::testing::Message() << "kinds " << kind_a << ", " << kind_b << " seed " << seed);
                Random random(seed * 64 + kind_a * 8 + kind_b);
                const Specimen a = random_specimen(kind_a, random, far_away);
                const Specimen b = random_specimen(kind_b, random, far_away);
                if (a.pieces.empty() && b.pieces.empty())
                    ++overlaps;
                else
                    expect_agrees_with_oracle(a, b, overlaps);
            }
            ASSERT_GT(overlaps, 20) << kind_a << ", " << kind_b;
        }
    }
}

TEST(CheckCollision, PlanesMissOnlyWhenTheyFaceEachOtherAcrossAGap) {
    const PlacedShape floor{Plane{}, {{0, 1, 0}}};
    EXPECT_FALSE(check_collision({Plane{{0, -1, 0}}, {{5, 3, 0}}}, floor));
    EXPECT_NEAR(check_collision({Plane{{0, -1, 0}}, {{5, 0.25, 0}}}, floor)->depth, 0.75, 1e-6);
    const auto crossing = check_collision({Plane{{1, 0, 0}}, {{4, 9, 0}}}, floor);
    EXPECT_EQ(crossing->depth, world_extent);
    EXPECT_NEAR(distance(crossing->points[0], DVec3(4, 1, 0)), 0, 1e-5);
}

TEST(CheckCollision, ShapesAtTheSamePlaceArePartedAlongSomeDirection) {
    Random random(1);
    for (int kind = 0; kind < 6; ++kind) {
        const Specimen specimen = random_specimen(kind, random, DVec3(0));
        const auto collision = check_collision(specimen.placed, specimen.placed);
        ASSERT_TRUE(collision) << kind;
        PlacedShape moved = specimen.placed;
        moved.pose.position += collision->normal * (collision->depth + tolerance);
        EXPECT_FALSE(check_collision(moved, specimen.placed)) << kind;
    }
}

TEST(CheckCollision, ClipsABoxToTheLedgeThatItOverhangs) {
    const auto collision = check_collision({Box{}, {{0.75, 0.99, 0}}}, {Box{{0.5f, 0.5f, 2}}});
    ASSERT_EQ(collision->points.size(), 4U);
    EXPECT_EQ(collision->normal, upward(1));
    for (const DVec3& point : collision->points) {
        EXPECT_NEAR(std::abs(point.x - 0.375), 0.125, 1e-6);
        EXPECT_NEAR(point.y, 0.495, 1e-6);
        EXPECT_NEAR(std::abs(point.z), 0.5, 1e-6);
    }
}

TEST(CheckCollision, CrossedEdgesMeetAtOnePoint) {
    const double reach = std::sqrt(0.5); // Of a unit cube on its edge.
    const auto collision = check_collision({Box{}, {{0, 2 * reach - 0.02, 0}, rotation_about({1, 0, 0}, 45)}},
                                           {Box{}, {DVec3(0), rotation_about({0, 0, 1}, 45)}});
    ASSERT_EQ(collision->points.size(), 1U);
    EXPECT_NEAR(collision->depth, 0.02, 1e-5);
    EXPECT_NEAR(distance(collision->points[0], upward(reach - 0.01)), 0, 1e-5);
}

TEST(CheckCollision, ALyingCapsuleTouchesAtBothEnds) {
    const PlacedShape lying{Capsule{0.25f, 1}, {{0, 0.74, 0}, rotation_about({0, 0, 1}, 90)}};
    EXPECT_EQ(check_collision(lying, {Box{{2, 0.5f, 2}}})->points.size(), 2U);
    EXPECT_EQ(check_collision(lying, {Capsule{0.5f, 3}, {DVec3(0), lying.pose.rotation}})->points.size(), 2U);
}

TEST(CheckCollision, ACapsuleWhoseAxisIsInAFaceIsInByItsRadius) {
    // It lies within the face, crosses one rim or both, or stands on the face.
    for (const auto& [half_height, up, tilt] :
         {std::tuple(1.0f, 0.0, 0.0), {1.0f, 1.5, 0.0}, {4.0f, 0.0, 0.0}, {1.0f, 0.0, 90.0}}) {
        for (int step = -60; step <= 60; ++step) {
            const DQuat heading = rotation_about({0, 1, 0}, step * 7);
            const double outside = step * 0.5e-6;
            const DVec3 center = heading * DVec3(0.5 + outside + (tilt > 0 ? half_height - 0.25 : 0), up, 0.3);
            const auto collision =
                check_collision({Capsule{0.25f, half_height}, {center, heading * rotation_about({0, 0, 1}, tilt)}},
                                {Box{{0.5f, 2, 2}}, {DVec3(0), heading}});
            ASSERT_TRUE(collision) << outside;
            EXPECT_NEAR(collision->depth, 0.25 - outside, tolerance);
            EXPECT_GT(dot(DVec3(collision->normal), heading * DVec3(1, 0, 0)), 0.99) << outside;
        }
    }
}

TEST(CheckCollision, AOneSidedMeshIsOpenFromBehind) {
    const std::vector<Triangle> floor{{{-5, 0, 5}, {5, 0, 5}, {0, 0, -5}}};
    const PlacedShape mesh{TriangleMesh{std::make_shared<CollisionMesh>(floor), true}};
    EXPECT_TRUE(check_collision({Box{}, {upward(0.4)}}, mesh));
    EXPECT_FALSE(check_collision({Box{}, {upward(-0.4)}}, mesh));
    EXPECT_FALSE(check_collision(mesh, {Sphere{}, {upward(-0.4)}}));
    EXPECT_TRUE(check_collision(Ray{upward(1), upward(-1)}, mesh));
    EXPECT_FALSE(check_collision(Ray{upward(-1), upward(1)}, mesh));
}

TEST(CheckCollision, TakesARayInEitherOrder) {
    const Ray ray{{0, 0, 5}, {0, 0, -2}, 10};
    const PlacedShape ball{Sphere{1}};
    EXPECT_EQ(check_collision(ray, ball)->normal, DVec3(0, 0, 1));
    EXPECT_EQ(check_collision(ball, ray)->normal, DVec3(0, 0, -1));
    EXPECT_EQ(check_collision(ball, ray)->points[0], DVec3(0, 0, 1));
    EXPECT_EQ(check_collision(ray, ball)->depth, 6);
    EXPECT_FALSE(check_collision(Ray{ray.from, ray.direction, 3.9}, ball));
}

// A cast is right if its path is clear up to the hit, and the hit is on the surface.
void expect_cast_agrees(const Specimen& target, const Ray& ray, double radius, int& hits) {
    const auto hit =
        radius > 0 ? cast_sphere(ray, static_cast<float>(radius), target.placed) : cast_ray(ray, target.placed);
    if (signed_distance(Cloud{{ray.from}, radius}, target) < tolerance) return;
    const DVec3 end = ray.from + normalize(ray.direction) * (hit ? hit->distance : ray.length);
    EXPECT_GT(signed_distance(Cloud{{ray.from, end}, radius}, target), -tolerance);
    if (!hit) return;
    ++hits;
    EXPECT_NEAR(signed_distance(Cloud{{end}, radius}, target), 0, tolerance);
    EXPECT_NEAR(distance(hit->point + hit->normal * radius, end), 0, 2 * tolerance);
    EXPECT_LE(dot(hit->normal, ray.direction), 0);
    if (target.pieces.size() > 1) return;
    EXPECT_NEAR(signed_distance(Cloud{{hit->point + hit->normal * 0.1}}, target), 0.1, 2 * tolerance);
}

TEST(Cast, RaysAndSpheresAgreeWithTheOracleOnEveryShape) {
    for (int kind = 0; kind < shape_kinds; ++kind) {
        for (const double radius : {0.0, 0.25}) {
            int hits = 0;
            for (int seed = 0; seed < 150 && !HasFailure(); ++seed) {
                SCOPED_TRACE(::testing::Message() << "kind " << kind << " radius " << radius << " seed " << seed);
                Random random(seed * 8 + kind);
                const Specimen target = random_specimen(kind, random, far_away);
                const DVec3 from = far_away + random.direction() * 6.0;
                expect_cast_agrees(target, {from, target.placed.pose.position + random.in_cube(0.7) - from, 9}, radius,
                                   hits);
            }
            ASSERT_GT(hits, 15) << kind;
        }
    }
}

TEST(Cast, ARayFromInsideHitsAtOnceAndATouchingSphereMayLeave) {
    const PlacedShape box{Box{}};
    EXPECT_TRUE(cast_ray({DVec3(0.1), {1, 0, 0}}, box)->from_inside);
    EXPECT_FALSE(cast_sphere({upward(0.7), upward(1)}, 0.25f, box));
    EXPECT_EQ(cast_sphere({upward(0.7), upward(-1)}, 0.25f, box)->distance, 0);
    EXPECT_NEAR(cast_sphere({upward(900), {1, -1, 0}}, 1, {Plane{}})->distance, 899 * std::sqrt(2.0), 1e-3);
}

TEST(FindContacts, AFastShapeMeetsWhatIsInItsPathAndNotWhatItPasses) {
    const PlacedShape post{Box{{0.05f, 1, 0.05f}}, {{3, 0, 0}}};
    const ContactSearch search{.motion = {10, 0, 0}, .margin = 0.02f};
    std::vector<Manifold> manifolds;
    for (const Shape& shape : {Shape(Sphere{}), Shape(Box{}), Shape(Capsule{})}) {
        find_contacts({shape}, post, search, manifolds);
        ASSERT_EQ(manifolds.size(), 1U);
        EXPECT_NEAR(manifolds[0].fraction * 10 + manifolds[0].separation, 3 - 0.05 - 0.5, 1e-4);
        find_contacts({shape, {{0, 0, 0.6}}}, post, search, manifolds);
        EXPECT_TRUE(manifolds.empty());
    }
}
} // namespace
} // namespace amble::testing
