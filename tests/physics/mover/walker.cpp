#include "physics/mover/walker.hpp"

#include "testing/axis_distance.hpp"
#include "testing/soak.hpp"

namespace amble::testing {
namespace {
std::vector<DTriangle> placed(Terrain terrain, Variant& variant) {
    terrain.recut(variant.random, variant.cuts);
    const Affine place = to_affine({variant.offset, rotation_from(variant.yaw)});
    for (DTriangle& t : terrain.triangles) t = {place * t.a, place * t.b, place * t.c};
    return terrain.triangles;
}

MoverSettings with_body(MoverSettings settings, BodyShape body) {
    settings.body = body;
    return settings;
}
} // namespace

void each_variant(int count, const std::function<void(Variant&)>& trial) {
    count *= soak_factor();
    for (int seed = 0; seed < count && !::testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE("variant " + std::to_string(seed));
        Variant variant{Random(seed), seed % 2 == 0 ? BodyShape::capsule : BodyShape::sphere, 0, DVec3(0), 0};
        if (seed >= 2) {
            variant.yaw = variant.random.between(-180, 180);
            variant.offset = variant.random.direction() * (variant.random.chance(0.5) ? 10.0 : 10000.0);
            variant.cuts = variant.random.below(4);
        }
        trial(variant);
    }
}

Walker::Walker(Terrain terrain, Variant& variant, const DVec3& feet, MoverSettings settings)
    : turn_(rotation_from(variant.yaw)), offset_(variant.offset), obstacles_(placed(std::move(terrain), variant)),
      mover(obstacles_, with_body(settings, variant.body)) {
    EXPECT_TRUE(spawn(feet));
}

Watch Walker::hold(double seconds, MoveIntent intent) {
    intent.direction = turn_ * intent.direction;
    Watch watch;
    for (int tick = 0; tick < std::round(seconds * ticks_per_second); ++tick, intent.jump = false) {
        const UprightCapsule before = mover.body();
        mover.tick(intent);
        if (!::testing::Test::HasFailure() && !mover.state().flying) check_tick(before);
        const DVec3 move = mover.body().base - before.base;
        watch.slowest = std::min(watch.slowest, length(horizontal(move)) * ticks_per_second);
        watch.fastest = std::max(watch.fastest, length(horizontal(move)) * ticks_per_second);
        watch.longest_move = std::max(watch.longest_move, length(move));
        watch.range.add(feet());
        watch.airborne += mover.grounded() ? 0 : 1;
    }
    return watch;
}

double Walker::clearance(const DVec3& base, double shaft, double most) const {
    const DVec3 local = base - obstacles_.mesh().origin();
    const DBounds near = DBounds{local, local + upward(shaft)}.grown(most);
    for (const Triangle& t : obstacles_.mesh().triangles())
        if (near.overlaps({glm::min(t.a, glm::min(t.b, t.c)), glm::max(t.a, glm::max(t.b, t.c))}) &&
            point_distance(local + upward(shaft / 2), {t.a, t.b, t.c}) < most + shaft / 2)
            most = std::min(most, axis_distance(local, shaft, {t.a, t.b, t.c}));
    return most;
}

void Walker::move(const DVec3& velocity, double seconds) {
    const UprightCapsule before = mover.body();
    mover.move(turn_ * velocity, seconds);
    check_tick(before);
}

void Walker::check_tick(const UprightCapsule& before) const {
    const UprightCapsule body = mover.body();
    const double size = body.radius;
    ASSERT_TRUE(is_finite(body.base) && is_finite(mover.velocity()));
    ASSERT_GE(clearance(body.base, body.shaft, size), size) << "overlaps";
    if (mover.grounded()) {
        ASSERT_LE(clearance(body.base, 0, 2 * size), size + 5 * millimetre) << "stands on nothing";
    }
    // A move of up to a radius cannot cross anything between two clear ends. A longer one may rightly have gone round.
    const DVec3 move = body.base - before.base;
    if (length(move) <= size || !mover.contacts().empty()) return;
    const double shaft = std::min(body.shaft, before.shaft);
    for (double along = 0; along < length(move); along += size / 2)
        ASSERT_GE(clearance(before.base + normalize(move) * along, shaft, size), size / 2) << "passed through";
}
} // namespace amble::testing
