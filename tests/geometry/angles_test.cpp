#include <numbers>

#include <gtest/gtest.h>

#include "amble/geometry/angles.hpp"
#include "amble/geometry/random.hpp"
#include "amble/geometry/transform.hpp"

namespace amble::testing {
namespace {
TEST(Angles, AgreeWithTheCLibrary) {
    Random random(1);
    for (int i = 0; i < 10000; ++i) {
        const double degrees = random.between(-720, 720);
        const long double radians = degrees * std::numbers::pi_v<long double> / 180;
        const auto [sine, cosine] = sine_cosine(degrees);
        ASSERT_NEAR(sine, static_cast<double>(std::sin(radians)), 1e-15);
        ASSERT_NEAR(cosine, static_cast<double>(std::cos(radians)), 1e-15);
        ASSERT_NEAR(arc_tangent(3 * sine, 3 * cosine), wrap_degrees(degrees), 1e-12);
    }
}

TEST(Angles, QuarterTurnsAreExact) {
    EXPECT_EQ(look_direction(0), DVec3(0, 0, -1));
    EXPECT_EQ(look_direction(90), DVec3(-1, 0, 0));
    EXPECT_EQ(look_direction(-540), DVec3(0, 0, 1));
    EXPECT_EQ(look_direction(0, 90), DVec3(0, 1, 0));
}

TEST(Transform, ARotationFacesAlongItsLookAndAnInverseUndoesAChain) {
    const DQuat turn = rotation_from(40, -25, 10);
    EXPECT_LT(distance(turn * DVec3(0, 0, -1), look_direction(40, -25)), 1e-15);
    const Affine chain = to_affine({{1, 2, 3}, turn, {2, -1, 3}}) * to_affine({{4, 0, 1}, rotation_from(70)});
    EXPECT_LT(distance(inverse(chain) * (chain * DVec3(5, 6, 7)), DVec3(5, 6, 7)), 1e-13);
}
} // namespace
} // namespace amble::testing
