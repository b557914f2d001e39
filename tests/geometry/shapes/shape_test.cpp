#include "amble/geometry/angles.hpp"
#include "amble/geometry/shapes/collision.hpp"
#include "amble/geometry/shapes/mass.hpp"
#include "amble/geometry/shapes/placing.hpp"
#include "amble/geometry/shapes/polyhedron.hpp"
#include "amble/geometry/shapes/shape.hpp"
#include "geometry/shapes/oracle.hpp"
#include "testing/expect.hpp"

namespace amble::testing {
namespace {
std::string complaint_about(const Shape& shape) {
    return error_of([&] { validate(shape); });
}

TEST(Shape, BadSizesAreRefusedByName) {
    const float not_a_number = std::numeric_limits<float>::quiet_NaN();
    EXPECT_TRUE(contains(complaint_about(Sphere{0}), "sphere's radius"));
    EXPECT_TRUE(contains(complaint_about(Capsule{1, 0.5f}), "at least its radius"));
    EXPECT_TRUE(contains(complaint_about(Box{{1, -1, 1}}), "box's half extents"));
    EXPECT_TRUE(contains(complaint_about(Aabb{{1, 1, not_a_number}}), "AABB's half extents"));
    EXPECT_TRUE(contains(complaint_about(Wedge{{1, 0, 1}}), "wedge's half extents"));
    EXPECT_TRUE(contains(complaint_about(Plane{Vec3(0)}), "plane's normal"));
    EXPECT_TRUE(contains(complaint_about(TriangleMesh{}), "needs a mesh"));
    EXPECT_TRUE(contains(complaint_about(Wedge{{1, -1, -1}}), "nothing was thrown"));
}

TEST(Shape, BoundsHoldEveryPieceAndFitSolidsTightly) {
    Random random(3);
    for (int i = 0; i < 200; ++i) {
        const Specimen specimen = random_specimen(i % shape_kinds, random, DVec3(900));
        const DBounds bounds = bounds_of(specimen.placed);
        for (const Cloud& piece : specimen.pieces) {
            for (int axis = 0; axis < 3; ++axis) {
                const DVec3 along = DMat3(1)[axis];
                const double spare = bounds.max[axis] - bounds.min[axis] - piece.reach(along) - piece.reach(-along);
                EXPECT_LT(piece.reach(along), bounds.max[axis] + 1e-4);
                EXPECT_GT(-piece.reach(-along), bounds.min[axis] - 1e-4);
                EXPECT_TRUE(spare < 1e-4 || specimen.pieces.size() > 1);
            }
        }
    }
}

TEST(Shape, PlacingWorksInScaleShearAndMirroring) {
    Random random(4);
    for (int i = 0; i < 150; ++i) {
        const int kind = std::array{3, 4, 5, 6, 7}[i % 5];
        const Shape shape = unplaced_specimen(kind, random).placed.shape;
        const auto random_affine = [&] {
            const DVec3 turn = random.in_cube(180);
            const DVec3 scale = random.in_cube(0.5) + 1.0;
            return to_affine(
                {random.in_cube(3), rotation_from(turn.x, turn.y, turn.z), scale * sign(random.in_cube(1))});
        };
        const Affine outer = random_affine();
        const Affine affine = i % 2 == 0 ? outer : outer * random_affine();
        const DVec3 from = random.direction() * 4.0;
        const auto before = cast_ray({from, -from}, {shape});
        const auto after = cast_ray({affine * from, affine.linear * -from}, place(shape, affine));
        ASSERT_EQ(before.has_value(), after.has_value()) << i;
        if (!before) continue;
        EXPECT_NEAR(distance(affine * before->point, after->point), 0, 1e-3) << i;
    }
}

TEST(Shape, PlacingSharesAMeshThatIsOnlyMovedAndRefusesAFlatScale) {
    Random random(5);
    const Shape mesh = unplaced_specimen(7, random).placed.shape;
    const PlacedShape placed = place(mesh, to_affine({{1, 2, 3}, rotation_from(10, 20, 30)}));
    EXPECT_EQ(std::get<TriangleMesh>(placed.shape).mesh, std::get<TriangleMesh>(mesh).mesh);
    EXPECT_TRUE(contains(error_of([] { return place(Box{}, to_affine({.scale = {1, 0, 1}})); }), "scale"));
}

TEST(ConvexHull, OfAGridOfPointsIsABoxHoweverItIsTurned) {
    Random random(6);
    for (int trial = 0; trial < 40; ++trial) {
        const DQuat turn = rotation_about(random.direction(), trial * 7);
        std::vector<Vec3> points(250);
        for (int i = 0; i < 250; ++i) points[i] = turn * DVec3(i % 5, i / 5 % 5 * 2, i / 25 % 5 * 0.5);
        const ConvexHull hull(points);
        EXPECT_EQ(polyhedron_of(hull).face_count(), 6) << trial;
        EXPECT_NEAR(mass_of({hull}, 1).mass, 4 * 8 * 2, 0.01);
    }
}

TEST(ConvexHull, OfManyPointsIsClosedConvexAndNearlyHoldsThem) {
    Random random(7);
    std::vector<Vec3> ball(20000);
    for (Vec3& point : ball) point = random.direction();
    std::vector<Vec3> drum(400);
    for (int i = 0; i < 400; ++i) drum[i] = look_direction(i % 200 * 1.8) + upward(i < 200 ? 0 : 1);
    for (const std::vector<Vec3>& points : {ball, drum}) {
        const ConvexHull hull(points);
        const convex::Polyhedron& solid = polyhedron_of(hull);
        EXPECT_EQ(std::ssize(hull.corners()) - std::ssize(solid.topology->edges) + solid.face_count(), 2);
        for (int face = 0; face < solid.face_count(); ++face) {
            const auto height = [&](const Vec3& point) { return solid.height(face, point); };
            EXPECT_LT(height(std::ranges::max(hull.corners(), {}, height)), 1e-4);
            EXPECT_LT(height(std::ranges::max(points, {}, height)), 0.08);
        }
    }
}

TEST(ConvexHull, RefusesFlatAndNonFinitePoints) {
    const auto complaint = [](const std::vector<Vec3>& points) { return error_of([&] { return ConvexHull(points); }); };
    EXPECT_TRUE(contains(complaint({}), "four points"));
    EXPECT_TRUE(contains(complaint({{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, -1}}), "flat"));
    EXPECT_TRUE(contains(complaint({Vec3(0), Vec3(1), Vec3(2), Vec3(3)}), "flat"));
    EXPECT_TRUE(contains(complaint({Vec3(1), Vec3(1), Vec3(1), Vec3(1)}), "flat"));
    EXPECT_TRUE(
        contains(complaint({Vec3(0), Vec3(1), Vec3(2), Vec3(std::numeric_limits<float>::infinity())}), "finite"));
}

// Counts the cells of a grid whose middles are inside.
MassProperties counted_mass(const PlacedShape& placed) {
    constexpr int cells = 40;
    const DBounds bounds = bounds_of(placed);
    const DVec3 cell = bounds.size() / double{cells};
    std::vector<DVec3> inside;
    for (int i = 0; i < cells * cells * cells; ++i) {
        const DVec3 point = bounds.min + (DVec3(i % cells, i / cells % cells, i / cells / cells) + 0.5) * cell;
        if (cast_ray({point, upward(1), 0}, placed)) inside.push_back(point);
    }
    const double each = cell.x * cell.y * cell.z;
    MassProperties total{each * static_cast<double>(inside.size())};
    for (const DVec3& point : inside) total.center += point * (each / total.mass);
    for (const DVec3& point : inside) {
        const DVec3 arm = point - total.center;
        total.inertia += (DMat3(dot(arm, arm)) - outerProduct(arm, arm)) * each;
    }
    return total;
}

TEST(Mass, MatchesACountOfTheCellsInside) {
    Random random(8);
    for (int kind = 0; kind < 6; ++kind) {
        const PlacedShape placed{unplaced_specimen(kind, random).placed.shape, {{3, 4, 5}, rotation_from(20, 30, 40)}};
        const MassProperties mass = mass_of(placed, 2);
        const MassProperties counted = counted_mass(placed);
        EXPECT_NEAR(mass.mass / counted.mass, 2, 0.02) << kind;
        EXPECT_NEAR(distance(mass.center, counted.center), 0, 0.01) << kind;
        for (int axis = 0; axis < 3; ++axis)
            EXPECT_LT(distance(mass.inertia[axis] / 2.0, counted.inertia[axis]), 0.02 * length(counted.inertia[axis]))
                << kind;
    }
}

TEST(Mass, OfTwoWedgesIsThatOfTheirBox) {
    const Vec3 half{1, 2, 3};
    const MassProperties both = mass_of({Wedge{half}}, 5) + mass_of({Wedge{-half}}, 5);
    const MassProperties box = mass_of({Box{half}}, 5);
    EXPECT_NEAR(both.mass, 5 * 48, 1e-9);
    for (int axis = 0; axis < 3; ++axis) EXPECT_NEAR(distance(both.inertia[axis], box.inertia[axis]), 0, 1e-9);
}
} // namespace
} // namespace amble::testing
