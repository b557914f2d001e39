#include <gtest/gtest.h>

#include "amble/geometry/random.hpp"
#include "amble/navigation/penetration_check.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/play/routes/world_level.hpp"
#include "amble/world/world.hpp"

namespace amble::navigation {
namespace {
TEST(PenetrationCheck, AgreesWithAFreshSearchAlongRandomPathsAmongFewOrManyShapes) {
    for (const int boxes : {20, 600}) {
        Random random(boxes);
        World world;
        for (int i = 0; i < boxes; ++i) {
            const DVec3 place = random.in_cube(1) * DVec3(4, 1, 4);
            GameObject& object = world.create("thing", {place, rotation_from(random.between(0, 360), 30)});
            const auto size = static_cast<float>(2.0 / boxes + 0.02);
            if (i % 4 == 0)
                object.add<Collider>(Sphere{size});
            else
                object.add<Collider>(Box{Vec3(size)});
        }
        world.step();
        const detail::WorldLevel level(world, {}, detail::Traveller::player);
        PenetrationCheck check(level);
        GeometryQueries fresh(level);

        UprightCapsule body{DVec3(0), 0.4, 0.1};
        DVec3 stride{0};
        int inside = 0;
        constexpr int ticks = 20'000;
        for (int tick = 0; tick < ticks; ++tick) {
            if (tick % 20 == 0) stride = random.in_cube(0.1);
            body.base = glm::clamp(body.base + stride, DVec3(-4, -1, -4), DVec3(4, 1, 4));
            const bool found = check.find(body, {}).has_value();
            ASSERT_EQ(found, !fresh.is_clear(body)) << boxes << " boxes, tick " << tick;
            inside += found ? 1 : 0;
        }
        EXPECT_GT(inside, 50);
        EXPECT_LT(inside, ticks - 50);
    }
}
} // namespace
} // namespace amble::navigation
