#include "amble/replay/record/fingerprints.hpp"

#include "amble/replay/record/hasher.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/components/rigidbody.hpp"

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
    for (const SettingValue& value : all_settings(settings)) {
        if (value.setting == Setting::eye_height || value.setting == Setting::fov || is_implied_by_format_1(value))
            continue;
        if (value.setting > Setting::up) hasher.add(setting_names()[static_cast<std::size_t>(value.setting)]);
        hasher.add(value.value);
    }
    return hasher.value();
}

// Hashing a simulated scene detects changes in behaviour without a version number to maintain.
std::uint64_t hash_mover() {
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

// Bodies of each shape fall on a mesh floor, and a moving block sweeps them and a character along.
std::uint64_t hash_bodies() {
    const Settings settings = default_settings(Defaults::format_2);
    World world({.settings = settings});
    const std::array<DTriangle, 2> floor{{{{-9, 0, -9}, {-9, 0, 9}, {9, 0, 9}}, {{-9, 0, -9}, {9, 0, 9}, {9, 0, -9}}}};
    world.create("floor").add<Collider>(TriangleMesh{std::make_shared<const CollisionMesh>(floor)});
    GameObject& block = world.create("block", {.position = {-3, 0.5, 0}});
    block.add<Collider>(Box{{0.5f, 0.5f, 3}});
    block.add<Rigidbody>({.motion = Motion::kinematic}).set_velocity({2, 0, 0});
    const std::array<Shape, 4> shapes{Box{}, Sphere{}, Wedge{}, Capsule{0.3f, 0.6f}};
    for (int i = 0; i < 8; ++i) {
        GameObject& body = world.create("body", {{i % 2 - 1, 0.8 + 0.6 * i, i % 3 - 1}, rotation_from(25 * i, 40)});
        body.add<Collider>(shapes[i % shapes.size()]);
        body.add<Rigidbody>({.restitution = 0.2f});
    }
    world.create("character", {.position = {0, 0, 2}}).add<Character>(settings);

    for (int tick = 0; tick < 2 * ticks_per_second; ++tick) world.step();
    detail::Hasher hasher;
    world.each_object([&](const GameObject& object) { hasher.add(object.world_position()); });
    return hasher.value();
}
} // namespace

Fingerprints fingerprints_of(const Sandbox& fresh) {
    FacetHasher level(fresh);
    fresh.world().obstacles().gather({{DVec3(-Mover::farthest), DVec3(Mover::farthest)}}, level);
    static const std::uint64_t mover = hash_mover();
    static const std::uint64_t bodies = hash_bodies();
    return {level.sum, hash_settings(fresh.player().settings()), mover, bodies};
}
} // namespace amble
