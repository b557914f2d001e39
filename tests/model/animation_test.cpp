#include <array>
#include <cmath>

#include <gtest/gtest.h>

#include "amble/model/model.hpp"

namespace amble::testing {
namespace {
using Property = AnimationChannel::Property;
using Interpolation = AnimationChannel::Interpolation;

std::array<double, 4> value_of(const AnimationChannel& channel, double seconds) {
    std::array<double, 4> value{};
    sample_channel(channel, seconds, value);
    return value;
}

TEST(AnimationChannel, HoldsItsEndsAndIsEvenBetweenLinearKeys) {
    const AnimationChannel channel{.width = 1, .times = {1, 3}, .values = {10, 20}};
    EXPECT_EQ(value_of(channel, 0)[0], 10);
    EXPECT_EQ(value_of(channel, 1.5)[0], 12.5);
    EXPECT_EQ(value_of(channel, 9)[0], 20);
}

TEST(AnimationChannel, ReachesASteppedKeyOnItsTickAlthoughItsFloatIsLater) {
    const AnimationChannel channel{
        .interpolation = Interpolation::step, .width = 1, .times = {0, 0.1f}, .values = {1, 2}};
    EXPECT_EQ(value_of(channel, 5.0 / 60)[0], 1);
    EXPECT_EQ(value_of(channel, 6.0 / 60)[0], 2);
}

TEST(AnimationChannel, ACubicSplineReproducesACubic) {
    // t cubed, from 1 to 3, has the slope 3 t squared. The tangents that face away from the segment do not count.
    const AnimationChannel channel{
        .interpolation = Interpolation::cubic, .width = 1, .times = {1, 3}, .values = {99, 1, 3, 27, 27, 99}};
    for (const double t : {1.25, 2.0, 2.9}) EXPECT_NEAR(value_of(channel, t)[0], t * t * t, 1e-12);
}

TEST(AnimationChannel, TurnsEvenlyAndTheShortWay) {
    // Written as 220 degrees about Y, which is 140 degrees backwards.
    const double half = glm::radians(110.0);
    const AnimationChannel channel{.property = Property::rotation,
                                   .width = 4,
                                   .times = {0, 1},
                                   .values = {0, 0, 0, 1, 0, std::sin(half), 0, std::cos(half)}};
    const std::array<double, 4> turn = value_of(channel, 0.25);
    EXPECT_NEAR(glm::degrees(2 * std::atan2(turn[1], turn[3])), -35, 1e-9);
}

TEST(AnimationClip, LoopsIfItEndsAsItBeganOrItsNameSaysSo) {
    const AnimationChannel open{.width = 1, .times = {0, 1}, .values = {0, 1}};
    const AnimationChannel negated{.property = Property::rotation,
                                   .width = 4,
                                   .times = {0, 0.5f, 1},
                                   .values = {0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, -1}};
    EXPECT_TRUE(clip_loops({"spin", 1, {negated}}));
    EXPECT_FALSE(clip_loops({"spin", 1, {negated, open}}));
    EXPECT_FALSE(clip_loops({"loop", 1, {open}}));
    for (const char* name : {"belt-loop", "Walk-Cycle", "belt-loop.001"})
        EXPECT_TRUE(clip_loops({name, 1, {open}})) << name;
}

TEST(Deformation, MorphsThenSkinsAndStaysInsideItsBounds) {
    Deformation deformation{
        .positions = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
        .normals = std::vector<Vec3>(3, {1, 0, 0}),
        .bounds = {Vec3(0), Vec3(1)},
        .targets = {{.positions = {{2, 0, 0}, {0, 0, 0}, {0, 0, 0}}, .bounds = {Vec3(0), {2, 0, 0}}}},
        .influences = {{0, 1}, {0, 0.5f}, {1, 0.5f}},
        .first_influence = {0, 1, 3, 3}};
    const MeshData mesh{.primitives = {{.positions = deformation.positions,
                                        .normals = deformation.normals,
                                        .indices = {0, 1, 2},
                                        .deformation = std::make_shared<Deformation>(deformation)}},
                        .bounds = deformation.bounds};
    const MeshPose pose{{to_affine({.rotation = rotation_from(90)}), {.offset = {0, 4, 0}}}, {0.5}};
    const MeshData posed = deformed_mesh(mesh, pose);
    const Primitive& part = posed.primitives[0];
    EXPECT_LT(distance(part.positions[0], Vec3(0, 0, -2)), 1e-6); // Moved to x = 2, and turned from +X to -Z.
    EXPECT_LT(distance(part.normals[0], Vec3(0, 0, -1)), 1e-6);
    EXPECT_LT(distance(part.positions[1], Vec3(0, 3, 0)), 1e-6); // Halfway between y = 1 and y = 5.
    EXPECT_EQ(part.positions[2], Vec3(0, 0, 1));                 // No joint holds it.
    EXPECT_TRUE(deformed_bounds(mesh, pose).grown(1e-6).contains(DBounds{posed.bounds.min, posed.bounds.max}));
}
} // namespace
} // namespace amble::testing
