#include "amble/render/world_frame.hpp"
#include "amble/world/world.hpp"
#include "render/studio.hpp"

namespace amble::testing {
namespace {
// All of it follows its one joint.
std::shared_ptr<const MeshData> skinned_square(const Material& material) {
    Primitive primitive = square(material);
    primitive.deformation = std::make_shared<Deformation>(Deformation{.positions = primitive.positions,
                                                                      .bounds = {{-1, -1, 0}, {1, 1, 0}},
                                                                      .influences = {4, {0, 1}},
                                                                      .first_influence = {0, 1, 2, 3, 4}});
    return mesh_of(primitive);
}

TEST(Skin, IsDrawnWhereItsJointIsEvenIfItsObjectIsOutOfView) {
    World world;
    GameObject& joint = world.create("joint", {.position = {0, 0, 20}});
    world.create("skin", {.position = {0, 0, 20}}).add<Mesh>(skinned_square(flat(red))).set_skin({joint}, {Affine{}});
    Studio studio;
    studio.frame = frame_of(world, studio.frame.view);
    EXPECT_FALSE(looks(studio.middle(), red));
    for (const double x : {-3, 3}) {
        world.step();
        joint.set_position({x, 0, -5});
        studio.shoot();
        EXPECT_TRUE(looks(studio.at({x, 0, -5}), red));
        EXPECT_FALSE(looks(studio.at({-x, 0, -5}), red));
    }
    EXPECT_LE(studio.renderer.usage().meshes, 2U) << "earlier poses stay on the GPU";
}

TEST(Skin, CastsItsShadowInItsPresentPose) {
    World world;
    world.create("floor", {DVec3(0), rotation_from(0, -90), DVec3(9)}).add<Mesh>(mesh_of(square(Material{})));
    GameObject& joint = world.create("joint", {{0, 8, 0}, rotation_from(0, -90)});
    world.create("skin").add<Mesh>(skinned_square({.double_sided = true})).set_skin({joint}, {Affine{}});
    Studio studio;
    studio.look_down_from({0, 5, 0});
    studio.frame = frame_of(world, studio.frame.view);
    studio.frame.environment.to_sun = {0, 1, 0};
    for (const double x : {-2, 2}) {
        world.step();
        joint.set_position({x, 8, 0});
        studio.shoot();
        EXPECT_LT(brightness(studio.at({x, 0, 0})) + 20, brightness(studio.at({-x, 0, 0})));
    }
}
} // namespace
} // namespace amble::testing
