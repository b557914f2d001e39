#include <set>

#include "amble/geometry/collision_mesh.hpp"
#include "amble/geometry/mesh_search.hpp"
#include "amble/geometry/random.hpp"
#include "testing/expect.hpp"

namespace amble::testing {
namespace {
std::vector<Triangle> scatter(Random& random, int count) {
    std::vector<Triangle> triangles;
    for (int i = 0; i < count; ++i) {
        const DVec3 corner = random.in_cube(10);
        const double size = random.chance(0.02) ? 20 : 0.5;
        triangles.push_back({corner, corner + random.in_cube(size), corner + random.in_cube(size)});
    }
    return triangles;
}

TEST(CollisionMesh, VisitsExactlyTheTrianglesWhoseBoxesAreInReach) {
    Random random(1);
    for (const int count : {0, 1, 5, 33, 3000}) {
        const std::vector<Triangle> triangles = scatter(random, count);
        const CollisionMesh mesh(triangles);
        for (int query = 0; query < 50; ++query) {
            const Vec3 corner = random.in_cube(10);
            const Bounds region{corner, corner + 2.0f};
            std::multiset<TriangleId> expected, visited;
            for (TriangleId id = 0; id < triangles.size(); ++id) {
                Bounds box;
                for (const Vec3& point : {triangles[id].a, triangles[id].b, triangles[id].c}) box.add(point);
                if (length(glm::max(glm::max(box.min - region.max, region.min - box.max), 0.0f)) <= 1)
                    expected.insert(id);
            }
            MeshSearch(mesh).visit(region, 1, [&](const Triangle&, TriangleId id) { visited.insert(id); });
            ASSERT_EQ(visited, expected);
        }
    }
}

TEST(CollisionMesh, ARayFindsWhatTryingEachTriangleAloneFinds) {
    Random random(2);
    const std::vector<Triangle> triangles = scatter(random, 500);
    const CollisionMesh mesh(triangles);
    int hits = 0;
    for (int query = 0; query < 200; ++query) {
        const DVec3 from = random.in_cube(10);
        const DVec3 direction = random.direction();
        double nearest = 15;
        for (const Triangle& triangle : triangles)
            if (const auto hit = CollisionMesh(std::vector{triangle}).cast_ray(from, direction, nearest))
                nearest = hit->distance;
        const auto hit = mesh.cast_ray(from, direction, 15);
        EXPECT_EQ(hit ? hit->distance : 15, nearest);
        hits += hit ? 1 : 0;
    }
    EXPECT_GT(hits, 20);
}

TEST(CollisionMesh, KeepsMillimetresAtSurveyCoordinates) {
    const DVec3 site{500000, 100.001, 5000000};
    const std::vector<DTriangle> floor{{site, site + DVec3{0, 0, 1}, site + DVec3{1, 0, 0}}};
    const auto hit = CollisionMesh(floor).cast_ray(site + DVec3{0.001, 2, 0.001}, upward(-1), 5, true);
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit->distance, 2, 1e-5);
    EXPECT_EQ(hit->normal, upward(1));
}

// Identical triangles give the heuristic nothing to cut, and doubling sizes tempt it into a chain.
TEST(CollisionMesh, StaysSmallOnAwkwardTriangles) {
    std::vector<Triangle> triangles(20000, Triangle{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
    for (int i = 0; i < 2000; ++i) {
        const float x = std::ldexp(1.0f, i / 20 - 50);
        triangles.push_back({{x, 0, 0}, {x, x, 0}, {x, 0, x}});
    }
    const CollisionMesh mesh(triangles);
    std::size_t visited = 0;
    MeshSearch(mesh).visit({Vec3(-1e30f), Vec3(1e30f)}, 0, [&](const Triangle&, TriangleId) { ++visited; });
    EXPECT_EQ(visited, triangles.size());
    EXPECT_LT(mesh.memory_bytes(), 100 * triangles.size());
}

TEST(CollisionMesh, RefusesACornerThatIsNotFinite) {
    const std::vector<DTriangle> triangles{{}, {{0, NAN, 0}, {}, {}}};
    EXPECT_EQ(error_of([&] { return CollisionMesh(triangles); }), "triangle 1 is not finite");
    EXPECT_THROW(CollisionMesh(std::vector<Triangle>(1), DVec3(NAN)), std::invalid_argument);
}

TEST(CollisionMesh, ARayThatIsNotFiniteHitsNothing) {
    const CollisionMesh floor(std::vector<Triangle>{{{-1, 0, 1}, {1, 0, 1}, {0, 0, -1}}});
    ASSERT_TRUE(floor.cast_ray(upward(1), upward(-1), INFINITY));
    EXPECT_FALSE(floor.cast_ray({NAN, 1, 0}, upward(-1), 5));
    EXPECT_FALSE(floor.cast_ray(upward(1), {0, -1, NAN}, 5));
    EXPECT_FALSE(floor.cast_ray(upward(1), upward(-1), NAN));
}
} // namespace
} // namespace amble::testing
