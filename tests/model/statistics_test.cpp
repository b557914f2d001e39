#include <gtest/gtest.h>

#include "amble/model/statistics.hpp"

namespace amble {
namespace {
TEST(Statistics, CountEveryInstanceWhereItsAncestorsPutIt) {
    const Primitive one_real_and_one_flat{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}},
                                          .indices = {0, 1, 2, 0, 1, 1}};
    const auto mesh = std::make_shared<const MeshData>(MeshData{.primitives = {one_real_and_one_flat}});
    const Model model{
        .origin = {5e6, 0, 0},
        .nodes = {{.transform = {.scale = DVec3(3)}, .mesh = mesh},
                  {.parent = 0, .transform = {.position = {0, 0, -1}, .scale = {-1, 1, 1}}, .mesh = mesh}}};

    const Statistics statistics = statistics_of(model);
    EXPECT_EQ(statistics.triangles, 4U);
    EXPECT_EQ(statistics.area, 2 * 9.0);
    EXPECT_EQ(statistics.bounds, (DBounds{{5e6 - 3, 0, -3}, {5e6 + 3, 6, 0}}));
}
} // namespace
} // namespace amble
