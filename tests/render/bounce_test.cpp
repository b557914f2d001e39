#include <numbers>

#include "amble/model/color.hpp"
#include "amble/render/light/bake_thread.hpp"
#include "amble/render/light/stored_light.hpp"
#include "render/rooms.hpp"

namespace amble::testing {
namespace {
using light::Baker;

void bake(Baker& baker, const Frame& frame, unsigned jobs = 2) {
    baker.update({frame.still, light::lighting_of(frame), frame.view.eye});
    while (!baker.is_settled()) baker.refine(jobs);
}

Baker baked(const Frame& frame, unsigned jobs = 2) {
    Baker baker;
    bake(baker, frame, jobs);
    return baker;
}

Vec3 light_on_floor(const Baker& baker, const DVec3& point) {
    constexpr int estimates = 200;
    const light::ProbeField field = baker.field();
    Random random;
    Vec3 sum{0};
    for (int i = 0; i < estimates; ++i) sum += field.light_at(point, {0, 1, 0}, {0, 1.5f, 0}, random).value();
    return sum / static_cast<float>(estimates);
}

// Every wall sends out what it emits, plus a share of the same light again: a geometric series.
TEST(Bounce, FillsAGlowingRoomAsTheSeriesSays) {
    for (const float albedo : {0.2f, 0.7f}) {
        Building building;
        building.add_room({{0, 0, 0}, {3, 3, 3}}, {.base_color = Vec4(Vec3(albedo), 1), .emissive = Vec3(0.1f)});
        const float reflected = std::lerp(albedo, 1.0f, 0.03f); // With the sheen of its surface.
        const float expected = 0.1f / (1 - reflected);
        EXPECT_NEAR(light_on_floor(baked(building.frame()), {1.2, 0, 1.7}).g, expected, 0.12f * expected) << albedo;
    }
}

// All of a lamp's flux lands on the walls, and goes round in the same series.
TEST(Bounce, KeepsALampsEnergy) {
    Building building;
    building.add_room({{0, 0, 0}, {4, 4, 4}}, grey_paint);
    building.add_lamp({2, 2, 2}, 683);
    const float reflected = std::lerp(0.5f, 1.0f, 0.03f);
    const float mean_direct = 4.0f / (6 * 4 * 4); // 4 pi steradians over the walls' area, in units of pi.
    const float expected = mean_direct * reflected / (1 - reflected);
    EXPECT_NEAR(light_on_floor(baked(building.frame()), {1.5, 0, 2}).g, expected, 0.15f * expected);
}

Building lit_room() {
    Building building;
    building.add_room({{0, 0, 0}, {4, 3, 4}}, grey_paint);
    building.add_lamp({2, 2, 2}, 683);
    return building;
}

/// Runs a bake with no thread for that many frames, and returns what it last gave to be shown.
std::vector<Vec4> shown_after(int frames, light::BakeThread& bake, const Frame& frame) {
    bake.offer({frame.still, light::lighting_of(frame), frame.view.eye});
    std::vector<Vec4> records;
    while (frames-- > 0)
        if (const auto images = bake.take(1.0 / 60)) records = images->records;
    return records;
}

TEST(Bounce, ComesToTheSameLightALittleInEachFrame) {
    const Frame frame = lit_room().frame();
    light::BakeThread bake(nullptr, false);
    EXPECT_EQ(shown_after(100'000, bake, frame), light::images_of(baked(frame).field()).records);
}

TEST(Bounce, StoredLightIsShownInTheFirstFrame) {
    const Frame frame = lit_room().frame();
    light::BakeThread bake(std::make_shared<light::ProbeField>(light::light_to_store(frame)), false);
    EXPECT_EQ(shown_after(1, bake, frame), light::images_of(baked(frame).field()).records);
}

TEST(Bounce, StoredLightGivesWayToAChangedLamp) {
    Building room = lit_room();
    Baker baker(std::make_shared<light::ProbeField>(light::light_to_store(room.frame())));
    bake(baker, room.frame());
    const float before = light_on_floor(baker, {1.5, 0, 2}).g;
    room.lights[0].light.intensity *= 4;
    bake(baker, room.frame());
    EXPECT_NEAR(light_on_floor(baker, {1.5, 0, 2}).g / before, 4, 0.2);
}

TEST(Bounce, FindsASmallBrightEmitter) {
    Building building;
    building.add_box({{-3, -1, -3}, {3, 0, 3}}, {.base_color = {0, 0, 0, 1}});
    constexpr double side = 0.04;
    building.add_box(DBounds{upward(4), upward(4)}.grown(side / 2), {.emissive = Vec3(1000)});
    const Baker baker = baked(building.frame());
    // The probes stand about half a metre above the floor.
    const double expected = 1000 * side * side / (std::numbers::pi * 3.5 * 3.5);
    EXPECT_NEAR(light_on_floor(baker, {0, 0, 0}).g, expected, 0.25 * expected);
}

TEST(Bounce, DoesNotCrossAThinWallAtAnyAngleOrPlace) {
    for (const double degrees : {0.0, 17.0, 45.0}) {
        Building building(to_affine({{2e6 + degrees / 70, 0.4, -degrees / 50}, rotation_from(degrees)}));
        building.add_room({{0, 0, 0}, {6, 2.5, 3}}, grey_paint);
        building.add_box({{2.85, 0, 0}, {3, 2.5, 3}}, grey_paint);
        building.add_lamp({1.5, 1.5, 1.5}, 5000);
        const Baker baker = baked(building.frame());
        const float lit = light_on_floor(baker, building.place * DVec3{2.8, 0, 1.5}).g;
        EXPECT_GT(lit, 0.3f);
        for (const double z : {0.02, 0.7, 1.5, 2.3, 2.98})
            EXPECT_LT(light_on_floor(baker, building.place * DVec3{3.02, 0, z}).g, lit / 500) << degrees << " " << z;
    }
}

TEST(Bounce, LetsTheSkyInThroughGlassInItsColour) {
    const auto under = [](const Material& roof) {
        Building building;
        building.add_room({{0, 0, 0}, {3, 2, 3}}, grey_paint);
        building.meshes.pop_back();
        building.add_box({{-0.2, 2, -0.2}, {3.2, 2.02, 3.2}}, roof);
        Frame frame = building.frame();
        frame.environment = {.sun_color = Vec3(0), .zenith_color = Vec3(1), .horizon_color = Vec3(1)};
        return light_on_floor(baked(frame), {1.5, 0, 1.5});
    };
    EXPECT_LT(under(grey_paint).r, 1e-3f);
    const Vec3 tinted = under({.base_color = {1, 0.5f, 0, 1}, .transmission = 1});
    EXPECT_GT(tinted.r, 0.3f);
    EXPECT_NEAR(tinted.g / tinted.r, 0.5f * 0.5f, 0.02f) << "the pane has two faces";
    EXPECT_LT(tinted.b, 1e-3f);
}

TEST(Bounce, FollowsALampAndADoor) {
    Building building;
    building.add_room({{0, 0, 0}, {6, 2.5, 2}}, grey_paint);
    building.add_lamp({1.5, 1.5, 1}, 5000);
    Baker baker = baked(building.frame());
    const DVec3 far_end{4.5, 0, 1};
    const float open = light_on_floor(baker, far_end).g;

    building.lights[0].light.intensity /= 4;
    bake(baker, building.frame());
    EXPECT_NEAR(light_on_floor(baker, far_end).g, open / 4, open / 25);

    building.add_box({{2.9, 0, 0}, {3, 2.5, 2}}, grey_paint).mobility = Mobility::resting;
    bake(baker, building.frame());
    EXPECT_LT(light_on_floor(baker, far_end).g, open / 100);
}

TEST(Bounce, IsTheSameOnAnyNumberOfThreads) {
    Building building;
    building.add_room({{0, 0, 0}, {3, 2, 2}}, grey_paint);
    building.add_lamp({1, 1, 1}, 900);
    EXPECT_TRUE(light::images_of(baked(building.frame(), 1).field()).records ==
                light::images_of(baked(building.frame(), 3).field()).records);
}

TEST(Bounce, HasABoundedNumberOfProbesThatFollowTheEye) {
    Building building;
    building.add_box({{-1000, -1, -1000}, {1000, 0, 1000}}, grey_paint);
    Frame frame = building.frame();
    Baker baker;
    for (const double x : {0, 900}) {
        frame.view.eye = {x, 1.7, 0};
        baker.update({frame.still, light::lighting_of(frame), frame.view.eye});
        const light::ProbeGrid finest = baker.field().grids.at(0);
        EXPECT_NEAR(finest.corner().x + light::ProbeGrid::size.x / 2.0, x, 1);
        // The slab touches at most three layers of each grid.
        EXPECT_LE(baker.field().probes.size(), 4U * 3 * light::ProbeGrid::size.x * light::ProbeGrid::size.z);
        EXPECT_GT(baker.field().probes.size(), 0U);
    }
}
} // namespace
} // namespace amble::testing
