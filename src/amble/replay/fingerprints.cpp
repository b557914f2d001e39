#include "amble/replay/fingerprints.hpp"

#include "amble/replay/hasher.hpp"

namespace amble {
namespace {
// A sum, so that it does not matter how the triangles are ordered or shared out among objects.
class FacetHasher final : public FacetSink {
public:
    explicit FacetHasher(const Sandbox& sandbox) : sandbox_(sandbox) {}

    bool add(const Facet& facet) override {
        if (facet.radius > 0 && sandbox_.world().object_of(facet.id) == &sandbox_.player().object()) return true;
        detail::Hasher hasher;
        for (const DVec3& corner : {facet.corners.a, facet.corners.b, facet.corners.c}) hasher.add(corner);
        hasher.add(facet.radius);
        hasher.add_bits(facet.one_sided ? 1 : 0);
        sum += hasher.value();
        return true;
    }

    std::uint64_t sum = 0;

private:
    const Sandbox& sandbox_;
};

std::uint64_t hash_settings(const Settings& settings) {
    detail::Hasher hasher;
    for (std::size_t i = 0; i < setting_names().size(); ++i)
        if (const auto setting = static_cast<Setting>(i); setting != Setting::eye_height && setting != Setting::fov)
            hasher.add(get_setting(settings, setting).value);
    return hasher.value();
}

// Playing a scene notices a change that nobody remembered to give a version number.
std::uint64_t hash_simulation() {
    Random random(1);
    std::vector<DTriangle> rubble{{{-99, 0, -99}, {0, 0, 99}, {99, 0, -99}}};
    for (int i = 0; i < 60; ++i) {
        const DVec3 corner = horizontal(random.in_cube(4));
        const DVec3 peak = corner + DVec3{random.between(-1, 1), random.between(0.1, 0.8), random.between(-1, 1)};
        rubble.push_back({corner, peak, peak + horizontal(random.in_cube(2))});
    }
    const TriangleObstacles obstacles(rubble);
    detail::Hasher hasher;
    for (const BodyShape body : {BodyShape::capsule, BodyShape::sphere}) {
        Mover mover(obstacles, {.body = body});
        mover.set_state({.feet = upward(1)});
        for (int bout = 0; bout < 30; ++bout) {
            const DVec3 goal = horizontal(random.in_cube(4));
            for (int tick = 0; tick < 30; ++tick)
                mover.tick({goal - mover.feet(), bout % 3 == 0, bout % 7 == 1, bout % 4 == 2 && tick == 0});
            hasher.add(mover.feet());
        }
    }
    return hasher.value();
}
} // namespace

Fingerprints fingerprints_of(const Sandbox& fresh) {
    FacetHasher level(fresh);
    fresh.world().obstacles().gather({{DVec3(-Mover::farthest), DVec3(Mover::farthest)}}, level);
    static const std::uint64_t simulation = hash_simulation();
    return {level.sum, hash_settings(fresh.player().settings()), simulation};
}
} // namespace amble
