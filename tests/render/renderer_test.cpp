#include "amble/geometry/random.hpp"
#include "amble/render/gpu/objects.hpp"
#include "amble/render/preset.hpp"
#include "render/studio.hpp"
#include "testing/expect.hpp"

namespace amble::testing {
namespace {
TEST(Depth, TellsSurfacesApartFromFiveCentimetresToFiveKilometres) {
    for (const bool clip_control : {true, false}) {
        Studio studio({.quality = Quality::low, .clip_control = clip_control});
        studio.frame.view.near_plane = 0.02;
        for (const double distance : {0.05, 5.0, 500.0, 5000.0}) {
            // The gap is 5 cm at 5 km. The far wall is drawn first, so it wins wherever they cannot be told apart.
            const auto wall = [&](double away) {
                return to_affine({{0, 0, -away}, rotation_from(15), DVec3{2 * distance}});
            };
            studio.frame.meshes.clear();
            studio.add(square(flat(red)), wall(distance * (1 + 1e-5)));
            studio.add(square(flat(green)), wall(distance));
            studio.shoot();
            EXPECT_EQ(studio.count([](Color color) { return !looks(color, green); }), 0)
                << distance << " m, " << clip_control;
        }
    }
}

void scatter_panels(Studio& studio, const DVec3& origin) {
    Random random(1);
    const auto fine = mesh_of(square(Material{.double_sided = true}, 40));
    for (int i = 0; i < 24; ++i) {
        // Eighths of a metre are exact however far the origin is.
        const Transform place{origin + glm::round(random.in_cube(80)) / 8.0, rotation_about(random.direction(), 100),
                              DVec3{3}};
        const Vec4 tint(glm::abs(random.direction()), 1);
        studio.frame.meshes.push_back({i < 3 ? fine : mesh_of(square(Material{})), to_affine(place), tint});
    }
    studio.frame.view.eye = origin;
}

TEST(Culling, ChangesNothingButTheWork) {
    std::vector<Image> pictures;
    std::vector<std::size_t> triangles;
    for (const bool culling : {true, false}) {
        Studio studio({.quality = Quality::low, .culling = culling});
        scatter_panels(studio, DVec3{0});
        triangles.push_back(0);
        for (int turn = 0; turn < 6; ++turn) {
            studio.frame.view.rotation = rotation_from(60 * turn, 20 * turn - 50);
            pictures.push_back(studio.shoot());
            if (turn > 0) triangles.back() += studio.stats.triangles;
        }
    }
    for (int turn = 0; turn < 6; ++turn) EXPECT_TRUE(pictures[turn].pixels == pictures[turn + 6].pixels) << turn;
    EXPECT_LT(triangles[0], triangles[1] / 2);
}

TEST(Culling, LeavesOutMostOfALargeMesh) {
    Studio studio;
    studio.add(square(flat(green), 150), floor_at({0, 0, 0}, 150));
    studio.look_down_from({40, 3, 40});
    EXPECT_TRUE(looks(studio.middle(), green));
    EXPECT_LT(studio.stats.triangles, 2 * 150 * 150 / 10);
}

TEST(Precision, APictureIsTheSameMillionsOfMetresAway) {
    std::vector<Image> pictures;
    for (const DVec3& origin : {DVec3{0}, DVec3{6'500'000, 300, -4'200'000}}) {
        Studio studio;
        studio.frame.environment.sun_color = Vec3{0}; // The shadow maps' texels lie elsewhere.
        scatter_panels(studio, origin);
        studio.frame.view.eye.x += 1.0 / 64;
        pictures.push_back(studio.shoot());
    }
    EXPECT_TRUE(pictures[0].pixels == pictures[1].pixels);
}

TEST(Instancing, TenThousandThingsTakeAFewDrawCalls) {
    Studio studio;
    const std::array kinds{mesh_of(square(Material{})), mesh_of(square(Material{.roughness = 0.5f}))};
    for (int i = 0; i < 10'000; ++i) {
        const glm::ivec2 cell{i % 100 - 50, i / 100 - 50};
        studio.frame.meshes.push_back({kinds.at(i % 2), floor_at({cell.x, 0, cell.y}, 0.5), cell.x < 0 ? red : blue,
                                       i % 3 == 0 ? Mobility::moving : Mobility::resting});
    }
    studio.look_down_from({0, 60, 0});
    studio.shoot();
    EXPECT_GE(studio.stats.triangles, 20'000);
    EXPECT_LT(studio.stats.draw_calls, 20);
    EXPECT_GT(studio.at({-30, 0, 30}).r, studio.at({-30, 0, 30}).b + 100);
    EXPECT_GT(studio.at({30, 0, -30}).b, studio.at({30, 0, -30}).r + 100);
}

TEST(Quality, HighSmoothsEdgesAndKeepsSlantedTexturesSharp) {
    const auto is_mixed = [](Color color) { return color.r > 60 && color.b > 60; };
    Studio studio;
    const auto mixed_pixels = [&](Quality quality) {
        studio.renderer.set_quality(quality);
        studio.shoot();
        return studio.count(is_mixed);
    };
    studio.add(square(flat(blue)), wall_at({0, 0, -90}, 99));
    studio.add(square(flat(red)), to_affine({{0, 0, -2}, rotation_from(0, 0, 20)}));
    EXPECT_EQ(mixed_pixels(Quality::low), 0);
    EXPECT_GT(mixed_pixels(Quality::high), 40);

    // Stripes six pixels wide, squeezed along their length as on a floor seen from low down.
    std::vector<Vec4> stripes(std::size_t{64} * 64);
    for (std::size_t i = 0; i < stripes.size(); ++i) stripes[i] = i / 8 % 2 == 0 ? red : blue;
    const Texture map{.image = image_of(64, stripes), .uv_transform = {1, 0, 0, 12, 0, 0}};
    studio.add(square(Material{.base_color_map = map, .unlit = true}));
    EXPECT_LT(mixed_pixels(Quality::high), mixed_pixels(Quality::low) / 2);
}

TEST(Quality, IsNamedInAnyCaseAndIsLowInSoftware) {
    EXPECT_EQ(quality_named("HIGH"), Quality::high);
    EXPECT_TRUE(contains(error_of([] { return quality_named("medum"); }), "did you mean 'medium'"));
    const Studio studio(RendererOptions{});
    if (graphics_device().starts_with("llvmpipe")) {
        EXPECT_EQ(studio.renderer.quality(), Quality::low);
    }
}

TEST(Resources, LeaveTheGpuWithTheirMeshes) {
    Studio studio;
    studio.size = {8, 8};
    for (int reload = 0; reload < 20; ++reload) {
        // The new mesh and image are likely to have the addresses of the old.
        studio.frame.meshes.clear();
        const Vec4 color = reload % 2 == 0 ? red : green;
        studio.add(square(Material{.base_color_map = texels(1, {color}), .unlit = true}));
        ASSERT_TRUE(looks(studio.middle(), color));
        ASSERT_EQ(studio.renderer.usage().meshes, 1);
        ASSERT_EQ(studio.renderer.usage().textures, 1);
    }
    studio.frame.meshes.clear();
    studio.shoot();
    EXPECT_EQ(studio.renderer.usage().bytes, 0);
}

TEST(Resources, ImagesLargerThanTheDriverTakesAreShrunk) {
    Studio studio;
    const int width = gpu::integer_limit(GL_MAX_TEXTURE_SIZE) + 1;
    studio.add(square(Material{.base_color_map = texels(width, std::vector(width, green)), .unlit = true}));
    EXPECT_TRUE(looks(studio.middle(), green));
}

TEST(Renderer, ReportsWhatTheDriverRefuses) {
    Studio studio;
    glEnable(0);
    EXPECT_EQ(studio.renderer.take_errors().size(), 1);
    EXPECT_TRUE(contains(error_of([&] { return studio.renderer.draw({}, {1'000'000, 1}); }), "1000000x1"));
}

TEST(Renderer, DrawsEmptyAndFlattenedThingsAsNothing) {
    Studio studio;
    const Image sky = studio.shoot();
    studio.add(Primitive{});
    studio.add(square(Material{}), to_affine({.position = {0, 0, -1}, .scale = DVec3{0}}));
    studio.frame.meshes.emplace_back();
    EXPECT_TRUE(studio.shoot().pixels == sky.pixels);
}

TEST(Markings, LinesAreHiddenByWallsUnlessOnTopAndMayStartBehindTheEye) {
    for (const bool clip_control : {true, false}) {
        Studio studio({.quality = Quality::low, .clip_control = clip_control});
        studio.add(square(flat(blue)), wall_at({0, 0, -4}, 4));
        studio.frame.lines = {{{-9, 2, -5}, {9, 2, -5}, red, 3},
                              {{-9, 0, -5}, {9, 0, -5}, green, 3, true},
                              {{0, -1, 5}, {0, -1, -3}, white, 3},
                              {{1, 1, 5}, {-1, -1, 3}, red, 3, true}};
        studio.shoot();
        EXPECT_EQ(studio.count([](Color color) { return looks(color, red); }), 0);
        EXPECT_EQ(studio.count([](Color color) { return looks(color, green); }), 3 * 48);
        EXPECT_TRUE(looks(studio.at({0, -1, -1.2}), white));
    }
}

TEST(Markings, SlopesAreGreenUpToTheLimitAndWireframesShowOnlyEdges) {
    Studio studio;
    const auto panel = mesh_of(square(std::nullopt));
    studio.look_down_from({0, 4, 0});
    studio.frame.max_slope = 40;
    studio.frame.slopes = {{panel, to_affine({{-2, 0, 0}, rotation_from(0, -90 + 39)})},
                           {panel, to_affine({{2, 0, 0}, rotation_from(0, 90 + 41)})}};
    studio.frame.wireframes = {{panel, floor_at({0, 0, 0}, 0.9), blue}};
    studio.shoot();
    EXPECT_GT(studio.at({-2, 0, 0}).g, studio.at({-2, 0, 0}).r + 40);
    EXPECT_GT(studio.at({2, 0, 0}).r, studio.at({2, 0, 0}).g + 40);
    EXPECT_GT(studio.count([](Color color) { return looks(color, blue); }), 30);
    EXPECT_FALSE(looks(studio.at({0.45, 0, -0.45}), blue));
}

TEST(PlanView, FitsTheLevelAndCutsAwayTheRoof) {
    Studio studio;
    studio.add(square(flat(green)), floor_at({100, 0, 0}, 10));
    studio.add(square(flat(red)), floor_at({95, 3, -5}, 5));
    const DBounds bounds{{90, 0, -10}, {110, 3, 10}};
    studio.frame.view = plan_view(bounds, studio.size);
    studio.shoot();
    EXPECT_TRUE(looks(studio.pixel(12, 12), red)) << "-X should be left and -Z up";
    EXPECT_TRUE(looks(studio.pixel(42, 42), green));
    EXPECT_FALSE(looks(studio.pixel(47, 47), green));

    studio.frame.view = plan_view(bounds, studio.size, 2);
    studio.shoot();
    EXPECT_TRUE(looks(studio.pixel(12, 12), green));
}
} // namespace
} // namespace amble::testing
