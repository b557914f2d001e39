#include <thread>

#include "amble/render/light/exposure.hpp"
#include "amble/render/section.hpp"
#include "render/rooms.hpp"

namespace amble::testing {
namespace {
/// A lamp 3 m above a floor, and a board between them whose shadow is 2 m wide around x = 2.
struct LampYard : Studio {
    explicit LampYard(const RendererOptions& options = {.quality = Quality::low}) : Studio(options) {
        building.add_box({{-9, -1, -9}, {9, 0, 9}}, grey_paint);
        building.add_lamp(upward(3), 10'000);
        frame = building.frame(upward(6), rotation_from(0, -90));
        frame.meshes.push_back(building.add_box({{0.5, 1.49, -0.5}, {1.5, 1.5, 0.5}}, grey_paint));
    }

    Building building;
};

TEST(Lamps, CastShadowsThatAreKeptUntilSomethingNearChanges) {
    for (const bool clip_control : {true, false}) {
        LampYard yard({.quality = Quality::low, .clip_control = clip_control});
        const auto lamps_drawn = [&] {
            yard.shoot();
            return yard.stats.lamp_shadows;
        };
        yard.frame.lights[0].light.range = 8;
        EXPECT_EQ(lamps_drawn(), 1);
        EXPECT_EQ(brightness(yard.at({2.6, 0, 0})), 0);
        EXPECT_GT(brightness(yard.at({-2.6, 0, 0})), 60);

        yard.frame.view.eye.z += 0.1;
        yard.frame.meshes.push_back(yard.building.add_box({{20, 0, 0}, {21, 1, 1}}, grey_paint));
        EXPECT_EQ(lamps_drawn(), 0) << "the eye moved, and a box came out of reach";

        yard.frame.meshes[0].mobility = Mobility::moving;
        EXPECT_EQ(lamps_drawn(), 1);
        yard.frame.meshes[0].placement.offset.x *= -1;
        EXPECT_EQ(lamps_drawn(), 0) << "a thing that is known to move";
        EXPECT_EQ(brightness(yard.at({-2.6, 0, 0})), 0);
        EXPECT_GT(brightness(yard.at({2.6, 0, 0})), 60);
    }
}

TEST(Lamps, AreInCandelaAndDoNotDimEachOther) {
    LampYard yard;
    const float expected = 0.5f * 10'000 / lumens_per_watt / (3 * 3) / 3.1416f;
    EXPECT_TRUE(looks(yard.middle(), Vec3(expected), 3));
    yard.frame.lights.push_back({{.intensity = 1e7f, .range = 40, .unit = 1}, wall_at({400, 5, 400})});
    EXPECT_TRUE(looks(yard.middle(), Vec3(expected), 3));
}

TEST(Lamps, FiveHundredAllShineAndCastShadowsWhereverTheEyeIs) {
    Building building;
    building.add_box({{-60, -1, -60}, {60, 0, 60}}, grey_paint);
    building.add_box({{-60, 0, 1.9}, {60, 3, 2.05}}, grey_paint);
    for (int i = 0; i < 500; ++i) {
        const glm::ivec2 cell{i % 25 - 12, i / 25};
        building.add_lamp({4 * cell.x, 1.5, -3 * cell.y}, 2000);
    }
    Studio studio;
    studio.frame = building.frame({}, rotation_from(0, -90));
    std::vector<int> shades;
    for (const DVec3& eye : {DVec3{0, 70, 0}, DVec3{40, 70, 30}, DVec3{-30, 70, -40}}) {
        // The picture is of a few metres around one lamp, from ever further across the level.
        studio.frame.view = {.eye = eye, .rotation = glm::quatLookAt(glm::normalize(-eye), DVec3(1, 0, 0)), .fov = 12};
        shades.push_back(brightness(studio.middle()));
        EXPECT_NEAR(shades.back(), shades.front(), 4);
        EXPECT_EQ(brightness(studio.at({0, 0, 4.5})), 0) << "behind the wall";
    }
    EXPECT_GT(shades.front(), 100);

    studio.look_down_from({0, 60, -28});
    studio.frame.view.fov = 90;
    studio.shoot();
    for (const PlacedLight& lamp : building.lights) EXPECT_GT(brightness(studio.at(lamp.placement.offset)), 60);
}

TEST(Glass, IsSeenThroughTintedAndCastsNoShadow) {
    LampYard yard;
    const Color bare = yard.middle();
    yard.frame.meshes = {
        yard.building.add_box({{-2, 2, -2}, {2, 2.01, 2}}, {.base_color = {1, 0.5f, 0, 1}, .transmission = 1})};
    const Color through = yard.middle();
    EXPECT_NEAR(through.r, bare.r, 2);
    EXPECT_NEAR(srgb(0.5 * std::pow((bare.g / 255.0 + 0.055) / 1.055, 2.4)), through.g, 2);
    EXPECT_EQ(through.b, 0);
}

TEST(BouncedLight, ReachesWhatMovesStopsAtAWallAndKeepsTheSkyOutOfMirrors) {
    Building building;
    building.add_room({{0, 0, 0}, {6, 2.5, 3}}, grey_paint);
    building.add_box({{2.85, 0, 0}, {3, 2.5, 3}}, grey_paint);
    building.add_lamp({1.5, 2, 1.5}, 3000);
    Studio studio({.quality = Quality::medium});
    const auto shown = [&](double x, const Material& material) {
        studio.frame = building.frame({x, 0.4, 1.5}, rotation_from(0, 90));
        studio.frame.environment = {.ambient = 1e-3f, .metering = Metering::fixed};
        studio.frame.environment.zenith_color = studio.frame.environment.horizon_color = Vec3(1000);
        // The eye sees its underside, on which no lamp shines.
        MeshInstance panel = Building().add_box(DBounds{{x, 1, 1.5}, {x, 1, 1.5}}.grown(0.1), material);
        panel.mobility = Mobility::moving;
        studio.frame.meshes = {panel};
        studio.renderer.settle(studio.frame, studio.size);
        return brightness(studio.middle());
    };
    EXPECT_GT(shown(1.5, grey_paint), 70);
    EXPECT_LT(shown(3.2, grey_paint), 4);
    EXPECT_LT(shown(4.5, {.metallic = 1, .roughness = 0}), 4);
}

TEST(BouncedLight, ArrivesWhileFramesAreDrawn) {
    Building building;
    building.add_room({{0, 0, 0}, {3, 2.5, 3}}, grey_paint);
    building.lights.push_back({{.kind = LightKind::spot, .intensity = 20'000, .unit = 1}, floor_at({1.5, 2, 1.5}, 1)});
    Studio studio({.quality = Quality::medium});
    studio.frame = building.frame({1.5, 1, 1.5}, rotation_from(0, 90));
    for (int tries = 0; tries < 6000 && brightness(studio.middle()) < 40; ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    EXPECT_GE(brightness(studio.middle()), 40) << "the ceiling, which only the floor lights";
}

TEST(Exposure, AdaptsToADimLampGraduallyUnlessItIsFixed) {
    LampYard yard;
    yard.frame.view.fov = 30;
    yard.frame.meshes.clear();
    yard.frame.seconds = 0.1;
    const int bright = brightness(yard.middle());
    yard.frame.lights[0].light.intensity /= 100;
    const int at_first = brightness(yard.middle());
    EXPECT_LT(at_first, 20);
    for (int frame = 0; frame < 60; ++frame) {
        const float before = yard.stats.exposure;
        yard.shoot();
        EXPECT_LT(yard.stats.exposure, 1.6f * before);
    }
    EXPECT_GT(brightness(yard.middle()), 50);
    EXPECT_LT(brightness(yard.middle()), bright - 30) << "a dim place should still look dimmer";

    yard.frame.environment.metering = Metering::fixed;
    EXPECT_EQ(brightness(yard.middle()), at_first);
}

TEST(Exposure, KeepsNightDarkAndDaylightFromBurningOut) {
    Studio studio;
    studio.add(square(grey_paint), floor_at({0, -1, 0}, 50));
    const auto under = [&](float lux) {
        studio.frame.lights = {{{.kind = LightKind::sun, .intensity = lux, .unit = 1}, floor_at(DVec3(0), 1)}};
        studio.renderer.settle(studio.frame, studio.size);
        studio.shoot();
        return std::pair(brightness(studio.at({0, -1, -2})), brightness(studio.at({0, 1, -2})));
    };
    const auto [noon_floor, noon_sky] = under(100'000);
    const auto [moon_floor, moon_sky] = under(0.3f);
    EXPECT_GT(noon_floor, 140);
    EXPECT_LT(noon_floor, 200);
    EXPECT_GT(moon_floor, 25);
    EXPECT_LT(moon_floor, noon_floor / 2);
    EXPECT_LT(moon_sky, noon_sky / 2);
}

TEST(Exposure, KeepsAClosedRoomWithNoLightsReadable) {
    Building building;
    building.add_room({{0, 0, 0}, {3, 2.5, 3}}, grey_paint);
    Studio studio({.quality = Quality::medium});
    studio.frame = building.frame({1.5, 1.2, 2});
    studio.frame.environment = {};
    studio.renderer.settle(studio.frame, studio.size);
    EXPECT_GT(brightness(studio.middle()), 120);
}

TEST(Exposure, LeavesLightsWithNoUnitAtTheirOldBrightness) {
    Frame frame{.lights = {{{.kind = LightKind::sun, .intensity = 900}}, {{.intensity = 120}}, {{.intensity = 12}}}};
    const light::Lighting lighting = light::lighting_of(frame);
    EXPECT_NEAR(lighting.sun.color.g, 4 / 3.1416f, 1e-3f);
    EXPECT_NEAR(lighting.lamps.at(1).color.g, 6 / 3.1416f, 1e-3f);
    light::Adaptation adaptation;
    std::array darkness{-12.0f};
    adaptation.see(darkness);
    EXPECT_EQ(adaptation.exposure(lighting).scale, 1);
}

TEST(PlanView, OutlinesCutWallsAndHasNoShadowOfTheRoof) {
    Building building;
    building.add_room({{0, 0, 0}, {6, 2.5, 6}}, grey_paint);
    Studio studio;
    studio.frame = building.frame();
    studio.frame.environment = {.to_sun = {0, 1, 0}, .ambient = 0};
    studio.frame.view = plan_view({DVec3(0), {6, 2.5, 6}}, studio.size, 1.2);
    add_section(studio.frame, studio.size);
    EXPECT_GT(brightness(studio.middle()), 150);
    EXPECT_LT(brightness(studio.at({0, 0, 3})), 30);
}

TEST(Instancing, StillCopiesLookAsLooseOnesDoAndAreCulledInGroups) {
    Studio studio;
    studio.frame.view.eye = {3e6, 9, 0};
    studio.frame.view.rotation = rotation_from(0, -60);
    const auto tile = mesh_of(square(Material{}));
    for (int i = 0; i < 10'000; ++i) {
        const glm::ivec2 cell{i % 100 - 50, i / 100 - 50};
        studio.frame.meshes.push_back(
            {tile, floor_at({3e6 + 2 * cell.x, 0, 2 * cell.y}, 0.5), i % 3 == 0 ? red : blue});
    }
    const Image loose = studio.shoot();
    studio.frame.still = std::make_shared<std::vector<MeshInstance>>(std::exchange(studio.frame.meshes, {}));
    studio.shoot();
    studio.shoot();
    int differing = 0;
    for (std::size_t i = 0; i < loose.pixels.size(); ++i)
        differing += std::abs(loose.pixels[i] - studio.picture.pixels[i]) > 1 ? 1 : 0;
    EXPECT_LT(differing, 12) << "more than a few pixels on edges";
    EXPECT_LT(studio.stats.triangles, 20'000 * 3 / 4);
}
} // namespace
} // namespace amble::testing
