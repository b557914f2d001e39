#include "amble/model/shape_mesh.hpp"
#include "amble/render/collision_views.hpp"
#include "amble/render/world_frame.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/components/light.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "render/studio.hpp"

namespace amble::testing {
namespace {
TEST(ShapeMesh, EnclosesTheShapesVolumeWithItsFrontsOutwards) {
    constexpr double ball = 4 * 3.14159 / 3;
    const std::vector<Vec3> corners{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const std::vector<std::pair<Shape, double>> volumes{{Box{{1, 2, 3}}, 48},
                                                        {Wedge{{1, 2, 3}}, 24},
                                                        {Sphere{1}, ball},
                                                        {Capsule{1, 2}, ball + 2 * 3.14159},
                                                        {ConvexHull(corners), 1.0 / 6}};
    for (const auto& [shape, expected] : volumes) {
        const Primitive primitive = shape_mesh(shape)->primitives.at(0);
        const auto corner = [&](std::size_t i) { return primitive.positions.at(primitive.indices.at(i)); };
        double volume = 0;
        for (std::size_t i = 0; i < primitive.indices.size(); i += 3)
            volume += dot(corner(i), cross(corner(i + 1), corner(i + 2))) / 6;
        EXPECT_NEAR(volume, expected, 0.04 * expected) << shape.index();
    }
}

TEST(WorldFrame, AsksTheWorldForWhatIsInViewAndDrawsBetweenTicks) {
    World world;
    const auto panel = mesh_of(square(flat(red)));
    GameObject& mover = world.create("mover", {.position = {-3, 0, -5}});
    mover.add<Mesh>(panel);
    world.create("behind", {.position = {0, 0, 5}}).add<Mesh>(panel);
    world.step();
    mover.set_position({3, 0, -5});

    Studio studio;
    studio.frame = frame_of(world, studio.frame.view, 0.5);
    std::vector<MeshInstance> found;
    studio.frame.find_meshes(frustum_of(studio.frame.view, studio.size), found);
    ASSERT_EQ(found.size(), 1);
    EXPECT_EQ(found[0].mobility, Mobility::moving);
    EXPECT_TRUE(looks(studio.middle(), red));
    EXPECT_FALSE(looks(studio.at({3, 0, -5}), red));
}

TEST(WorldFrame, KeepsWhatIsStillUntilItMovesAndAgainOnceItRests) {
    World world;
    const auto panel = mesh_of(square(flat(red)));
    world.create("wall").add<Mesh>(panel);
    GameObject& door = world.create("door");
    door.add<Mesh>(panel);
    const auto still = [&] { return frame_of(world, {}).still; };
    const auto at_first = still();
    world.step();
    EXPECT_EQ(still(), at_first);
    EXPECT_EQ(at_first->size(), 2);

    door.set_position({1, 0, 0});
    EXPECT_EQ(still()->size(), 1);
    for (int tick = 0; tick < 2 * ticks_per_second; ++tick) world.step();
    ASSERT_EQ(still()->size(), 2);
    EXPECT_EQ(still()->back().placement.offset.x, 1);

    door.add<Light>();
    EXPECT_EQ(frame_of(world, {}).lights.size(), 1);
    door.destroy();
    EXPECT_EQ(still()->size(), 1);
    EXPECT_TRUE(frame_of(world, {}).lights.empty());
}

TEST(WorldFrame, AmbientLightRisesUnderARoof) {
    World world;
    const float outside = shelter_of(world, {});
    world.create("roof", {.position = upward(3)}).add<Collider>(Box{{9, 0.1f, 9}});
    EXPECT_GT(shelter_of(world, {}), 1.3f * outside);
}

TEST(WorldFrame, APlanShowsTheGroundThatIsSolidAndNotTheSeaAroundIt) {
    World world;
    world.create("sea").add<Mesh>(shape_mesh(Box{{3000, 1, 3000}}));
    EXPECT_EQ(plan_bounds(world).size(), DVec3(6000, 2, 6000)) << "with nothing solid, all that is drawn";

    world.create("island", {.position = {5, 0, 0}}).add<Collider>(Box{{30, 4, 20}});
    world.create("buoy", {.position = {900, 0, 0}}).add<Collider>({.trigger = true});
    GameObject& lost = world.create("lost crate", {.position = {0, -500, 700}});
    lost.add<Collider>(Box{});
    lost.add<Rigidbody>();
    EXPECT_LT(distance(plan_bounds(world).min, DVec3{-25, -1, -20}), 0.01);
    EXPECT_LT(distance(plan_bounds(world).max, DVec3{35, 1, 20}), 0.01);

    world.create("sea bed").add<Collider>(Plane{});
    EXPECT_EQ(plan_bounds(world).size().x, 6000) << "a plane has no end, but what is drawn has";
}

TEST(CollisionViews, ShowCollidersThatAreNotDrawnAndWhereBodiesTouch) {
    World world;
    world.create("floor", {.position = {0, -0.5, 0}}).add<Collider>(Box{{3, 0.5f, 3}});
    world.create("zone", {.position = {-2, 1, 0}}).add<Collider>({.trigger = true});
    GameObject& crate = world.create("crate", {.position = {2, 0.5, 0}});
    crate.add<Collider>(Box{});
    crate.add<Rigidbody>();
    for (int tick = 0; tick < 3; ++tick) world.step();

    Studio studio;
    CollisionPainter painter;
    const auto shoot_with = [&](const CollisionViews& views) {
        studio.frame = frame_of(world, plan_view({{-3, -1, -3}, {3, 2, 3}}, studio.size));
        painter.paint(studio.frame, world, views);
        studio.shoot();
    };
    shoot_with({.slopes = true});
    EXPECT_GT(studio.at({0, 0, 2}).g, studio.at({0, 0, 2}).r + 60);

    shoot_with({.colliders = true});
    EXPECT_GT(studio.count([](Color c) { return c.r > 200 && c.b > 200 && c.g < 100; }), 15) << "the trigger";
    EXPECT_GT(studio.count([](Color c) { return c.r > 200 && c.b < 50; }), 15) << "the crate";
    EXPECT_EQ(studio.renderer.usage().meshes, 2) << "two boxes of one size should share a mesh";

    shoot_with({.contacts = true});
    EXPECT_GT(studio.at({2.5, 0, 0.5}).r, 200);
    EXPECT_LT(studio.at({2, 0, 0}).r, 100);
}
} // namespace
} // namespace amble::testing
