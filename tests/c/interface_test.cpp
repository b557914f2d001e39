#include <array>
#include <cmath>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "amble/amble.h"

namespace {
// A world with a floor and a mover on it. Its tests are written with Z up.
class CInterface : public ::testing::Test {
protected:
    void SetUp() override {
        ASSERT_EQ(amble_world_create(AMBLE_Z_UP, &world), AMBLE_OK);
        floor = quad({{{-20, -20, 0}, {20, -20, 0}, {20, 20, 0}, {-20, 20, 0}}});
        ASSERT_EQ(amble_mover_create(world, nullptr, {0, 0, 0}, &mover), AMBLE_OK);
    }
    void TearDown() override { amble_world_destroy(world); }

    [[nodiscard]] amble_piece quad(const std::array<amble_vec3, 4>& corners, uint32_t layers = 0) const {
        static constexpr std::array<uint16_t, 6> indices{0, 1, 2, 0, 2, 3};
        const amble_mesh mesh{.vertices = corners.data(),
                              .vertex_count = 4,
                              .indices = indices.data(),
                              .index_count = 6,
                              .vertex_type = AMBLE_DOUBLE,
                              .index_type = AMBLE_UINT16,
                              .layers = layers};
        amble_piece piece = 0;
        EXPECT_EQ(amble_piece_create(world, &mesh, nullptr, &piece), AMBLE_OK) << amble_last_error();
        return piece;
    }
    [[nodiscard]] amble_piece wall(double y, uint32_t layers = 0) const {
        return quad({{{-9, y, -1}, {9, y, -1}, {9, y, 5}, {-9, y, 5}}}, layers);
    }

    [[nodiscard]] amble_mover_info info() const {
        amble_mover_info now{};
        EXPECT_EQ(amble_mover_get_info(mover, &now), AMBLE_OK);
        return now;
    }

    amble_world world = 0;
    amble_piece floor = 0;
    amble_mover mover = 0;
};

bool last_error_says(const std::string& text) {
    return std::string(amble_last_error()).find(text) != std::string::npos;
}

TEST_F(CInterface, APieceStopsAMoverUntilItIsDestroyed) {
    const amble_piece piece = wall(2);
    ASSERT_EQ(amble_mover_move(mover, {0, 5, -1}, 1), AMBLE_OK);
    EXPECT_NEAR(info().feet.y, 1.7, 0.001);
    EXPECT_EQ(info().footing, AMBLE_ON_GROUND);
    EXPECT_EQ(info().support.piece, floor);

    std::array<amble_contact, 8> contacts{};
    size_t count = 0;
    ASSERT_EQ(amble_mover_get_contacts(mover, contacts.data(), contacts.size(), &count), AMBLE_OK);
    ASSERT_GE(count, 2U);
    EXPECT_EQ(contacts[0].piece, piece);
    EXPECT_NEAR(contacts[0].normal.y, -1, 1e-9);

    ASSERT_EQ(amble_piece_destroy(piece), AMBLE_OK);
    ASSERT_EQ(amble_mover_move(mover, {0, 5, -1}, 1), AMBLE_OK);
    EXPECT_NEAR(info().feet.y, 6.7, 0.001);
}

TEST_F(CInterface, InterleavedFloatsNeedNoIndices) {
    const std::vector<float> vertices{-9, -9, 3, 0.5f, 9, -9, 3, 0.5f, 0, 9, 3, 0.5f};
    const amble_mesh mesh{.vertices = vertices.data(), .vertex_count = 3, .vertex_stride = 4 * sizeof(float)};
    const amble_pose raised{.position = {0, 0, 1}};
    amble_piece roof = 0;
    ASSERT_EQ(amble_piece_create(world, &mesh, &raised, &roof), AMBLE_OK);

    amble_hit hit{};
    ASSERT_EQ(amble_cast_ray(world, {0, 0, 1}, {0, 0, 2}, 10, ~0U, &hit), AMBLE_OK);
    EXPECT_EQ(hit.piece, roof);
    EXPECT_NEAR(hit.distance, 3, 1e-6);
    ASSERT_EQ(amble_cast_sphere(world, {0, 0, 1}, {0, 0, 2}, 10, 0.5, ~0U, &hit), AMBLE_OK);
    EXPECT_NEAR(hit.distance, 2.5, 0.001);
    ASSERT_EQ(amble_cast_ray(world, {0, 0, 1}, {0, 0, 2}, 2, ~0U, &hit), AMBLE_OK);
    EXPECT_EQ(hit.piece, 0U);
}

TEST_F(CInterface, AMovingPieceCarriesAndTurnsWhatStandsOnIt) {
    ASSERT_EQ(amble_mover_spawn(mover, {2, 0, 0}), AMBLE_OK);
    const amble_pose pose{{0, 0, 5}, {0, 0, 1, 1}}; // A quarter turn about Z.
    ASSERT_EQ(amble_piece_move(floor, &pose), AMBLE_OK);
    ASSERT_EQ(amble_world_step(world, 0.5), AMBLE_OK);
    EXPECT_NEAR(info().feet.y, 2, 0.001);
    EXPECT_NEAR(info().feet.z, 5, 0.002);
    EXPECT_NEAR(info().ground_velocity.z, 10, 0.001);
}

TEST_F(CInterface, AMovingPiecePushesAndThenCrushes) {
    const amble_piece press = wall(-2);
    static_cast<void>(wall(4));
    ASSERT_EQ(amble_world_step(world, 0.02), AMBLE_OK);
    for (const double y : {4.0, 5.8}) {
        const amble_pose pose{.position = {0, y, 0}};
        ASSERT_EQ(amble_piece_move(press, &pose), AMBLE_OK);
        ASSERT_EQ(amble_world_step(world, 0.02), AMBLE_OK);
        EXPECT_NEAR(info().feet.y, std::min(y - 2 + 0.3, 3.7), 0.16);
        EXPECT_EQ(info().crusher.piece, y > 5 ? press : 0);
    }
}

TEST_F(CInterface, LayersChooseWhatStopsAMover) {
    static_cast<void>(wall(2, 4));
    amble_settings settings = amble_default_settings();
    settings.collides_with = 1;
    ASSERT_EQ(amble_mover_set_settings(mover, &settings), AMBLE_OK);
    ASSERT_EQ(amble_mover_move(mover, {0, 5, 0}, 1), AMBLE_OK);
    EXPECT_NEAR(info().feet.y, 5, 1e-9);
}

TEST_F(CInterface, ASavedStateGoesOnToTheSameBits) {
    const auto play = [&] {
        for (int tick = 0; tick < 40; ++tick)
            EXPECT_EQ(amble_mover_tick(mover, {0.3, 1, 0}, tick == 20 ? AMBLE_JUMP : 0), AMBLE_OK);
        const amble_vec3 feet = info().feet;
        return std::array{feet.x, feet.y, feet.z};
    };
    play();
    amble_mover_state state{};
    ASSERT_EQ(amble_mover_save(mover, &state), AMBLE_OK);
    const auto first = play();
    ASSERT_EQ(amble_mover_load(mover, &state), AMBLE_OK);
    EXPECT_EQ(play(), first);

    state.values[1] = std::nan("");
    EXPECT_EQ(amble_mover_load(mover, &state), AMBLE_BAD_ARGUMENT);
}

TEST_F(CInterface, NoRoomIsAStatusOfItsOwn) {
    ASSERT_EQ(amble_mover_set_crouched(mover, 1), AMBLE_OK);
    static_cast<void>(quad({{{-20, -20, 1.5}, {20, -20, 1.5}, {20, 20, 1.5}, {-20, 20, 1.5}}}));
    EXPECT_EQ(amble_mover_set_crouched(mover, 0), AMBLE_NO_ROOM);
    amble_settings giant = amble_default_settings();
    giant.radius = 1;
    EXPECT_EQ(amble_mover_set_settings(mover, &giant), AMBLE_NO_ROOM);
    EXPECT_NEAR(info().height, 1.2, 1e-9);
}

TEST_F(CInterface, AStaleOrMistakenHandleIsAnError) {
    EXPECT_EQ(amble_mover_move(floor, {}, 1), AMBLE_BAD_HANDLE);
    EXPECT_TRUE(last_error_says("amble_mover_move: handle " + std::to_string(floor) + " is not a mover"));
    ASSERT_EQ(amble_world_destroy(world), AMBLE_OK);
    EXPECT_EQ(amble_mover_move(mover, {}, 1), AMBLE_BAD_HANDLE);
    EXPECT_EQ(amble_piece_destroy(floor), AMBLE_BAD_HANDLE);
    EXPECT_EQ(amble_world_step(world, 0.1), AMBLE_BAD_HANDLE);
}

TEST_F(CInterface, ABadArgumentIsAnErrorThatNamesIt) {
    const std::array<float, 9> vertices{};
    const std::array<uint32_t, 3> indices{0, 1, 3};
    const amble_mesh mesh{.vertices = vertices.data(), .vertex_count = 3, .indices = indices.data(), .index_count = 3};
    amble_piece piece = 0;
    EXPECT_EQ(amble_piece_create(world, &mesh, nullptr, &piece), AMBLE_BAD_ARGUMENT);
    EXPECT_TRUE(last_error_says("index 2 is 3, past the last vertex"));
    EXPECT_EQ(amble_mover_get_info(mover, nullptr), AMBLE_BAD_ARGUMENT);
    EXPECT_EQ(amble_mover_move(mover, {std::nan(""), 0, 0}, 1), AMBLE_BAD_ARGUMENT);
    amble_settings settings = amble_default_settings();
    settings.radius = -1;
    EXPECT_EQ(amble_mover_set_settings(mover, &settings), AMBLE_BAD_ARGUMENT);
    EXPECT_TRUE(last_error_says("radius must be from"));
}

TEST_F(CInterface, AMoverDoesNotRideAPieceThatTookThePlaceOfItsDestroyedGround) {
    amble_mover_state saved{};
    ASSERT_EQ(amble_mover_save(mover, &saved), AMBLE_OK);
    ASSERT_EQ(amble_piece_destroy(floor), AMBLE_OK);
    const amble_piece far = wall(100);
    for (const double x : {0.5, 1.0}) {
        const amble_pose pose{.position = {x, 0, 0}};
        ASSERT_EQ(amble_piece_move(far, &pose), AMBLE_OK);
        ASSERT_EQ(amble_world_step(world, 0.02), AMBLE_OK);
        EXPECT_EQ(info().feet.x, 0);
        EXPECT_EQ(info().footing, AMBLE_IN_AIR);
        ASSERT_EQ(amble_mover_load(mover, &saved), AMBLE_OK);
    }
}

TEST_F(CInterface, ALiftCarriesItsRiderFromItsVeryFirstStep) {
    const amble_pose pose{.position = {0, 0, 1.2}};
    ASSERT_EQ(amble_piece_move(floor, &pose), AMBLE_OK);
    ASSERT_EQ(amble_world_step(world, 0.05), AMBLE_OK);
    EXPECT_NEAR(info().feet.z, 1.2, 0.001);
    EXPECT_EQ(info().support.piece, floor);
}

TEST_F(CInterface, AMoverLeavesAWallWhoseLayerIsTurnedOn) {
    amble_settings settings = amble_default_settings();
    settings.collides_with = 1;
    ASSERT_EQ(amble_mover_set_settings(mover, &settings), AMBLE_OK);
    static_cast<void>(wall(0.1, 2));
    ASSERT_EQ(amble_world_step(world, 0.02), AMBLE_OK);
    settings.collides_with = 3;
    ASSERT_EQ(amble_mover_set_settings(mover, &settings), AMBLE_OK);
    ASSERT_EQ(amble_mover_move(mover, {0, 0, -1}, 0.02), AMBLE_OK);
    EXPECT_NEAR(info().feet.y, -0.2, 0.001);
}
} // namespace
