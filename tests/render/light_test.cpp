#include "render/studio.hpp"

namespace amble::testing {
namespace {
const Material matt{.base_color = {0.4f, 0.4f, 0.4f, 1}, .double_sided = true};

/// A floor seen from above, and a 2 m roof 2 m up at x = 2. The sun is 45 degrees up, so its shadow is on the origin.
struct Yard : Studio {
    explicit Yard(const RendererOptions& options = {.quality = Quality::low}, const DVec3& place = DVec3{0})
        : Studio(options), origin(place) {
        frame.environment.to_sun = {1, 1, 0};
        add(square(matt), floor_at(origin, 30));
        add(square(matt), floor_at(origin + DVec3{2, 2, 0}, 1));
        look_down_from(origin + DVec3{-1, 4, 0});
    }

    [[nodiscard]] bool is_shaded(double x, double z) const {
        return brightness(at(origin + DVec3{x, 0, z})) < brightness(at(origin + DVec3{-3, 0, 3})) - 30;
    }

    MeshInstance& roof() { return frame.meshes[1]; }

    DVec3 origin;
};

TEST(Shadows, FallAwayFromTheSunAtEveryQualityAndWithoutClipControlOrDepthClamp) {
    for (const RendererOptions& options : {RendererOptions{Quality::low},
                                           {Quality::medium},
                                           {Quality::high},
                                           {.quality = Quality::low, .clip_control = false},
                                           {.quality = Quality::low, .depth_clamp = false}}) {
        Yard yard(options, {3e6, 500, -5e6});
        yard.shoot();
        for (const double side : {-1, 1}) {
            EXPECT_TRUE(yard.is_shaded(0.8 * side, 0.8 * side));
            EXPECT_FALSE(yard.is_shaded(1.2 * side, 0));
            EXPECT_FALSE(yard.is_shaded(0, 1.2 * side));
        }
    }
}

TEST(Shadows, ReachFarAndComeFromCastersOutOfSight) {
    for (const bool depth_clamp : {true, false}) {
        Yard yard({.quality = Quality::low, .depth_clamp = depth_clamp});
        yard.roof().placement = floor_at({900, 900, 0}, 2);
        for (const double height : {20, 60}) {
            yard.frame.view.fov = 600 / height;
            yard.look_down_from({0, height, 0});
            yard.shoot();
            EXPECT_TRUE(yard.is_shaded(0, 0)) << height << " m, " << depth_clamp;
        }
    }
}

TEST(Shadows, DoNotSpeckleALitSurface) {
    Yard yard;
    yard.frame.meshes.pop_back();
    for (const double sun_height : {0.15, 1.0, 50.0}) {
        yard.frame.environment.to_sun = {1, sun_height, 0.3};
        yard.shoot();
        int steepest = 0;
        for (int y = 1; y < yard.size.height; ++y) {
            for (int x = 1; x < yard.size.width; ++x)
                steepest = std::max(steepest, std::abs(yard.pixel(x, y).g - yard.pixel(x - 1, y - 1).g));
        }
        EXPECT_LE(steepest, 2) << sun_height;
    }
}

TEST(Lamps, LeaveThePictureAsItIsWhenWhatTheyCannotReachIsDrawnWithoutThem) {
    Studio studio({.quality = Quality::low, .software = true});
    studio.frame.environment.sun_color = Vec3(0);
    studio.frame.environment.exposure = 1;
    const DVec3 lit{-2, 0, -4};
    const DVec3 unlit{2, 0, -4};
    for (const DVec3& center : {lit, unlit}) studio.add(square(matt), wall_at(center));
    studio.frame.lights.push_back({{.intensity = 2, .range = 1.5f}, {.offset = lit + DVec3{0, 0, 1}}});
    const Image still = studio.shoot();
    ASSERT_GT(brightness(studio.at(lit)), brightness(studio.at(unlit)) + 20);

    studio.frame.seconds = 0.01; // Only a running window builds the simpler shaders.
    for (int frame = 0; frame < 3; ++frame) EXPECT_EQ(studio.shoot().pixels, still.pixels) << frame;
}

TEST(Shadows, HaveTheHolesOfAMask) {
    Yard yard;
    Material leaves = matt;
    leaves.alpha_mode = AlphaMode::mask;
    leaves.base_color_map = texels(2, {white, clear});
    yard.roof().mesh = mesh_of(square(leaves));
    yard.shoot();
    EXPECT_TRUE(yard.is_shaded(-0.5, 0));
    EXPECT_FALSE(yard.is_shaded(0.5, 0));
}

TEST(Shadows, AreKeptUntilSomethingStillChanges) {
    Yard yard;
    const auto maps_drawn = [&] {
        yard.shoot();
        return yard.stats.shadow_maps;
    };
    EXPECT_EQ(maps_drawn(), 3);
    yard.frame.view.rotation = rotation_from(70, -85);
    EXPECT_EQ(maps_drawn(), 0) << "looking about";

    yard.roof().placement.offset.z = -2;
    EXPECT_EQ(maps_drawn(), 3);
    EXPECT_TRUE(yard.is_shaded(0, -2));

    yard.roof().mobility = Mobility::moving;
    maps_drawn();
    yard.roof().placement.offset.z = 0;
    EXPECT_EQ(maps_drawn(), 0) << "a thing that is known to move";
    EXPECT_TRUE(yard.is_shaded(0, 0));
    EXPECT_FALSE(yard.is_shaded(0, -2));
}

// The eye climbs, and zooms to keep the same corner of a shadow in the picture.
TEST(Shadows, KeepTheirEdgesWhereTheyAreAsTheMapsMove) {
    Yard yard;
    yard.roof().placement = floor_at({2, 2, 0}, 1) * to_affine({.rotation = rotation_from(0, 0, 20)});
    yard.frame.environment.ambient = 0;
    const DVec3 corner = yard.roof().placement * DVec3{-1, -1, 0} - DVec3{2, 2, 0};
    std::vector<Image> pictures;
    for (const double height : {0.5, 5.5}) {
        yard.look_down_from(corner + upward(height));
        yard.frame.view.fov = 2 * glm::degrees(std::atan(0.1 / height));
        pictures.push_back(yard.shoot());
        EXPECT_GT(yard.stats.shadow_maps, 0);
    }
    EXPECT_GT(yard.count([](Color color) { return color.g > 40 && color.g < 110; }), 20) << "no soft edge in view";
    for (std::size_t i = 0; i < pictures[0].pixels.size(); ++i) {
        ASSERT_NEAR(pictures[0].pixels[i], pictures[1].pixels[i], 12);
    }
}

TEST(Light, TheFilesSunReplacesOurs) {
    Yard yard;
    yard.frame.lights.push_back(
        {{.kind = LightKind::sun, .intensity = 100'000}, to_affine({.rotation = rotation_from(0, -45)})});
    yard.roof().placement = floor_at({0, 2, 2}, 1);
    yard.look_down_from({0, 5, -1});
    yard.shoot();
    EXPECT_TRUE(yard.is_shaded(0, 0));
    EXPECT_LT(brightness(yard.at({-3, 0, 0})), 230) << "real daylight should not burn the picture out";
}

TEST(Light, AClosedRoomIsReadable) {
    Studio studio;
    const std::array walls{rotation_from(0),   rotation_from(90),    rotation_from(180),
                           rotation_from(270), rotation_from(0, 90), rotation_from(0, -90)};
    for (const DQuat& turn : walls) studio.add(square(matt), to_affine({turn * DVec3{0, 0, -2}, turn, DVec3{2}}));
    std::vector<int> shades;
    for (const DQuat& turn : walls) {
        studio.frame.view.rotation = turn;
        shades.push_back(brightness(studio.middle()));
        EXPECT_GT(shades.back(), 90);
    }
    for (int wall = 0; wall < 4; ++wall) EXPECT_GE(std::abs(shades[wall] - shades[(wall + 1) % 4]), 4) << wall;
}

TEST(Light, CreasesAreShadedAndFlatFloorsAreNot) {
    for (const bool clip_control : {true, false}) {
        Studio studio({.quality = Quality::medium, .clip_control = clip_control});
        studio.frame.environment.sun_color = Vec3{0};
        studio.frame.view.rotation = rotation_from(0, -40);
        studio.add(square(matt), floor_at({0, -1, 0}, 30));
        studio.shoot();
        const DVec3 by_wall{0, -1, -1.35};
        const DVec3 in_the_open{0, -1, -0.15};
        const std::array before{studio.at(by_wall), studio.at(in_the_open)};

        studio.add(square(matt), wall_at({0, 0, -1.5}, 30));
        studio.shoot();
        EXPECT_LT(brightness(studio.at(by_wall)), brightness(before[0]) - 8);
        EXPECT_NEAR(brightness(studio.at(in_the_open)), brightness(before[1]), 1);
    }
}

struct Night : Studio {
    Night() {
        frame.environment = {.sun_color = Vec3{0}, .ambient = 0, .haze_distance = 1e9f};
        add(square(Material{}), floor_at({0, 0, 0}, 30));
        look_down_from({0, 6, 0});
    }
};

TEST(Light, LampsFallOffWithTheSquareOfDistanceAndEndAtTheirRange) {
    Night night;
    night.frame.lights.push_back({{.color = {1, 0.5f, 0}, .intensity = 10}});
    for (const float height : {4.0f, 8.0f}) {
        night.frame.lights[0].placement.offset = upward(height);
        const float lit = 10 / (height * height) / 3.1416f;
        EXPECT_TRUE(looks(night.middle(), {lit, lit / 2, 0}, 3)) << height;
    }
    night.frame.lights[0].light.range = 7.9f;
    EXPECT_EQ(brightness(night.middle()), 0);
}

TEST(Light, SpotsLightOnlyTheirCone) {
    Night night;
    night.frame.lights.push_back({{.kind = LightKind::spot, .intensity = 20, .inner_angle = 30, .outer_angle = 45},
                                  to_affine({upward(3), rotation_from(0, -90)})});
    night.shoot();
    EXPECT_GT(brightness(night.at({1.5, 0, 0})), 150);
    EXPECT_EQ(brightness(night.at({3.3, 0, 0})), 0);
}

TEST(Light, BrightColoursRollOffAndKeepTheirHue) {
    Night night;
    const auto shown = [&](float strength) {
        night.frame.meshes[0].mesh = mesh_of(square(Material{.emissive = Vec3{1, 0.5f, 0.1f} * strength}));
        return night.middle();
    };
    const Color bright = shown(1.2f);
    const Color brighter = shown(3);
    EXPECT_LT(bright.r, brighter.r);
    EXPECT_LT(brighter.r, 255);
    EXPECT_GT(brighter.r, brighter.g + 20);
    EXPECT_GT(brighter.g, brighter.b + 20);
}

TEST(Light, TheSkyIsBlueWithTheSunInItsPlace) {
    Studio studio;
    studio.frame.environment.to_sun = {0.5, 0.5, -1};
    studio.shoot();
    const Color sky = studio.at({-0.7, 0.7, -1});
    EXPECT_GT(sky.b, sky.r + 40);
    EXPECT_GT(brightness(studio.at({0.5, 0.5, -1})), brightness(sky) + 40);
    EXPECT_LT(brightness(studio.at({0, -0.9, -1})), brightness(studio.at({0, 0, -1})));
}
} // namespace
} // namespace amble::testing
