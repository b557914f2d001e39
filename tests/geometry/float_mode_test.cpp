#include <limits>

#include <gtest/gtest.h>

#include "amble/geometry/float_mode.hpp"
#include "testing/odd_float_mode.hpp"

namespace amble::testing {
namespace {
// The volatiles make the processor do these sums, there and then.
bool rounds_up() {
    const volatile double tiny = 1e-30;
    const volatile double sum = 1 + tiny;
    return sum > 1;
}

bool keeps_denormals() {
    const volatile double least_normal = std::numeric_limits<double>::min();
    const volatile double half = least_normal / 2;
    return half > 0;
}

TEST(DefaultFloatMode, HoldsForItsScopeAndThenGivesTheCallersBack) {
    const OddFloatMode odd(FE_UPWARD);
    const bool kept_denormals = keeps_denormals();
    ASSERT_TRUE(rounds_up());
    {
        const DefaultFloatMode outer;
        {
            const DefaultFloatMode inner;
        }
        EXPECT_FALSE(rounds_up());
        EXPECT_TRUE(keeps_denormals());
        EXPECT_EQ(std::fegetround(), FE_TONEAREST);
    }
    EXPECT_TRUE(rounds_up());
    EXPECT_EQ(keeps_denormals(), kept_denormals);
    EXPECT_EQ(std::fegetround(), FE_UPWARD);
}
} // namespace
} // namespace amble::testing
