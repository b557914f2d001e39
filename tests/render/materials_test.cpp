#include "render/studio.hpp"

namespace amble::testing {
namespace {
const DVec3 top_left{-0.5, 0.5, -1};
const DVec3 top_right{0.5, 0.5, -1};
const DVec3 bottom_left{-0.5, -0.5, -1};
const DVec3 bottom_right{0.5, -0.5, -1};

Material quartered() {
    return {.base_color_map = texels(2, {red, green, blue, white}), .unlit = true};
}

TEST(Materials, UnlitColoursComeOutInSrgbAndImagesUpright) {
    Studio studio;
    studio.add(square(flat({0.5f, 0.2f, 0.05f, 1})));
    EXPECT_TRUE(looks(studio.middle(), {0.5f, 0.2f, 0.05f}));

    studio.frame.meshes.clear();
    studio.add(square(Material{.base_color_map = texels(2, {red, green, blue, {0.5f, 0.5f, 0.5f, 1}}), .unlit = true}));
    studio.shoot();
    EXPECT_TRUE(looks(studio.at(top_left), red));
    EXPECT_TRUE(looks(studio.at(top_right), green));
    EXPECT_TRUE(looks(studio.at(bottom_left), blue));
    EXPECT_NEAR(studio.at(bottom_right).g, 128, 1) << "an sRGB texel should come back as it went in";
}

TEST(Materials, MapsFollowTheirCoordinateSetTransformAndWrap) {
    Studio studio;
    const auto top_left_with = [&](auto&& change) {
        Material material = quartered();
        Primitive primitive = square(material);
        change(material.base_color_map, primitive);
        primitive.material = std::make_shared<Material>(material);
        studio.frame.meshes.clear();
        studio.add(primitive);
        studio.shoot();
        return studio.at(top_left);
    };
    const auto shifted = [&](float u, Wrap wrap) {
        return top_left_with([&](Texture& map, Primitive&) {
            map.uv_transform[2].x = u;
            map.wrap_u = wrap;
        });
    };
    EXPECT_TRUE(looks(shifted(1, Wrap::repeat), red));
    EXPECT_TRUE(looks(shifted(1, Wrap::mirror), green));
    EXPECT_TRUE(looks(shifted(2, Wrap::mirror), red));
    EXPECT_TRUE(looks(shifted(2, Wrap::clamp), green));
    EXPECT_TRUE(looks(top_left_with([](Texture& map, Primitive&) { map.uv_transform = {0, 3, 1, 0, 0, 0}; }), blue));
    EXPECT_TRUE(looks(top_left_with([](Texture& map, Primitive& primitive) {
                          map.uv_set = 1;
                          primitive.uvs[1].assign(4, {0.75f, 0.75f});
                      }),
                      white));
    EXPECT_TRUE(looks(top_left_with([](Texture& map, Primitive&) {
                          map.uv_set = 1;
                          map.uv_transform[0].x = 3;
                      }),
                      green))
        << "a missing second set should be the first";
}

TEST(Materials, VertexColoursAndTintsMultiply) {
    Studio studio;
    Primitive primitive = square(flat({1, 0.5f, 1, 1}));
    primitive.colors.assign(4, {0.5f, 1, 1, 1});
    studio.add(primitive).tint = {1, 0.5f, 0, 1};
    EXPECT_TRUE(looks(studio.middle(), {0.5f, 0.25f, 0}));
}

TEST(Materials, FarTexturesAreAveragedInLinearLight) {
    Studio studio;
    Material material{.base_color_map = {.image = image_of(2, {white, red, red, white})}, .unlit = true};
    material.base_color_map.uv_transform = {500, 0, 0, 500, 0, 0};
    studio.add(square(material));
    studio.shoot();
    EXPECT_EQ(studio.count([](Color color) { return !looks(color, {1, 0.5f, 0.5f}, 3); }), 0);
}

TEST(Materials, MasksShowWhatIsBehindAtEveryQuality) {
    for (const Quality quality : {Quality::low, Quality::high}) {
        Studio studio({.quality = quality});
        studio.add(square(Material{.base_color_map = texels(2, {{0, 1, 0, 0.75f}, {0, 1, 0, 0.65f}}),
                                   .alpha_mode = AlphaMode::mask,
                                   .alpha_cutoff = 0.7f,
                                   .unlit = true}));
        studio.add(square(flat(blue)), wall_at({0, 0, -2}, 2));
        studio.shoot();
        EXPECT_TRUE(looks(studio.at(top_left), green));
        EXPECT_TRUE(looks(studio.at(top_right), blue));
    }
}

TEST(Materials, BlendingIsSortedAcrossMeshesWithinThemAndWithSprites) {
    Studio studio;
    // Two red panes in one primitive, the nearer first, with a green sprite between them.
    Primitive panes = square(flat({1, 0, 0, 0.5f}));
    for (int i = 0; i < 4; ++i) panes.positions.push_back(panes.positions[i] - Vec3{0, 0, 2});
    for (int i = 0; i < 6; ++i) panes.indices.push_back(panes.indices[i] + 4);
    panes.uvs = {};
    studio.add(panes);
    studio.frame.sprites.push_back({image_of(1, {green}), {0, 0, -2}, {1, 1}, {1, 1, 1, 0.5f}});
    studio.add(square(flat(blue)), wall_at({0, 0, -4}));
    EXPECT_TRUE(looks(studio.middle(), {0.5f + 0.125f, 0.25f, 0.125f}));
}

TEST(Materials, SolidPartsOfBlendedMaterialsHideEachOther) {
    Studio studio;
    // The steep blue sheet crosses the red one, so no order of drawing is right for both.
    Material sheet = flat(red);
    sheet.alpha_mode = AlphaMode::blend;
    studio.add(square(sheet), wall_at({0, 0, -2}, 2));
    sheet.base_color = blue;
    studio.add(square(sheet), to_affine({{0, 0, -2}, rotation_from(30)}));
    studio.shoot();
    EXPECT_TRUE(looks(studio.at({-0.5, 0, -2}), blue));
    EXPECT_TRUE(looks(studio.at({0.5, 0, -2}), red));
}

TEST(Materials, SpritesFaceTheEyeFromAnywhere) {
    Studio studio;
    studio.frame.sprites.push_back({image_of(2, {red, clear}), {0, 0, 0}, {2, 2}});
    studio.add(square(flat(blue)), floor_at({0, -1, 0}, 9));
    studio.look_down_from({0, 2, 0});
    studio.shoot();
    EXPECT_TRUE(looks(studio.at({-0.8, 0, 0}), red));
    EXPECT_TRUE(looks(studio.at({0.8, 0, 0}), blue));
    EXPECT_TRUE(looks(studio.at({-1.2, 0, 0}), blue));
}

TEST(Materials, OneSidedSurfacesShowFromTheFrontEvenMirroredAndFaintlyFromCloseBehind) {
    Studio studio;
    studio.add(square(flat(blue)), wall_at({0, 0, -9}, 9));
    MeshInstance& wall = studio.add(square(quartered()), to_affine({.position = {0, 0, -1}, .scale = {-1, 1, 1}}));
    studio.shoot();
    EXPECT_TRUE(looks(studio.at(top_left), green));

    const auto is_touched = [](Color color) { return !looks(color, blue); };
    wall.placement = to_affine({{0, 0, -3}, rotation_from(180)});
    studio.shoot();
    EXPECT_EQ(studio.count(is_touched), 0);

    wall.placement.offset.z = -0.5;
    studio.shoot();
    EXPECT_GT(studio.count(is_touched), 48 * 48 / 2);
    EXPECT_EQ(studio.count([](Color color) { return color.b < color.r + 30; }), 0) << "it should still be seen through";
}

TEST(Materials, TwoSidedSurfacesAreLitAlikeHoweverTheyAreWound) {
    Studio studio;
    Primitive primitive = square(Material{.double_sided = true});
    primitive.normals.assign(4, {0, 0, 1});
    studio.add(primitive);
    const Color right_way = studio.middle();

    std::ranges::reverse(primitive.indices);
    studio.frame.meshes = {{mesh_of(primitive), wall_at({0, 0, -1})}};
    EXPECT_EQ(studio.middle(), right_way);

    primitive.normals.assign(4, {0, 0, -1});
    studio.frame.meshes = {{mesh_of(primitive), wall_at({0, 0, -1})}};
    EXPECT_EQ(studio.middle(), right_way);
}

class SurfaceMaps : public ::testing::Test {
protected:
    /// Shows the material, and returns its left and right halves.
    std::pair<Color, Color> halves(const Material& material) {
        studio.frame.meshes = {{mesh_of(square(material)), wall_at({0, 0, -5})}};
        studio.shoot();
        return {studio.at({-0.5, 0, -5}), studio.at({0.5, 0, -5})};
    }

    Studio studio{{.quality = Quality::medium}};
};

TEST_F(SurfaceMaps, NormalMapsHaveRedToTheRightAndGreenUp) {
    studio.frame.environment.to_sun = {1, 0, 1};
    const auto [leftward, rightward] =
        halves({.normal_map = texels(2, {{0.15f, 0.5f, 0.85f, 1}, {0.85f, 0.5f, 0.85f, 1}})});
    EXPECT_GT(brightness(rightward), brightness(leftward) + 40);

    studio.frame.environment.to_sun = {0, 1, 1};
    const auto [downward, upward] =
        halves({.normal_map = texels(2, {{0.5f, 0.15f, 0.85f, 1}, {0.5f, 0.85f, 0.85f, 1}})});
    EXPECT_GT(brightness(upward), brightness(downward) + 40);
}

TEST_F(SurfaceMaps, OcclusionDimsAmbientLightAndEmissionNeedsNone) {
    studio.frame.environment.sun_color = Vec3{0};
    const auto [open, occluded] = halves({.occlusion_map = texels(2, {red, green})});
    EXPECT_GT(brightness(open), 128);
    EXPECT_LT(brightness(occluded), 15);

    studio.frame.environment.ambient = 0;
    studio.frame.environment.haze_distance = 1e9f;
    const auto [left, right] = halves({.emissive = Vec3{0.5f}, .emissive_map = texels(2, {red, blue})});
    EXPECT_TRUE(looks(left, {0.5f, 0, 0}));
    EXPECT_TRUE(looks(right, {0, 0, 0.5f}));
}

TEST_F(SurfaceMaps, SmoothMetalIsDarkOutsideItsHighlight) {
    studio.frame.environment = {.to_sun = {1, 0, 1}, .ambient = 0};
    Material material{.metallic = 1};
    material.metallic_roughness_map = texels(2, {{0, 1, 0, 1}, {0, 0.2f, 1, 1}});
    const auto [chalk, metal] = halves(material);
    EXPECT_GT(brightness(chalk), 180);
    EXPECT_LT(brightness(metal), 60);

    studio.frame.environment.to_sun = {0.5, 0, 5}; // Mirrored into the eye at the middle of the right half.
    EXPECT_GT(brightness(halves(material).second), 240);
}

TEST(Materials, BareSurfacesGetAGridOnTheWorldsMetres) {
    Studio studio;
    const DVec3 far_away{4'000'003, 0, -7'000'004};
    const auto line_contrast = [&] {
        studio.shoot();
        return brightness(studio.at(far_away + DVec3{0.1, 0, 0.2})) -
               brightness(studio.at(far_away + DVec3{0, 0, 0.2}));
    };
    studio.look_down_from(far_away + DVec3{0.03, 0.3, 0.1});
    studio.add(square(std::nullopt), floor_at(far_away + DVec3{0.37, 0, 0.21}, 5));
    EXPECT_GT(line_contrast(), 15);

    studio.frame.meshes[0].mesh = mesh_of(square(Material{.base_color = {0.4f, 0.4f, 0.4f, 1}}));
    EXPECT_LT(std::abs(line_contrast()), 4);
    studio.frame.blockout = true;
    EXPECT_GT(line_contrast(), 15);
    studio.frame.meshes[0].mobility = Mobility::resting;
    EXPECT_LT(std::abs(line_contrast()), 4) << "the grid would slide over a thing that moves";
}
} // namespace
} // namespace amble::testing
