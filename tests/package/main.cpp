// Prints, to the bit, where a player and some bodies end up. It does no inexact arithmetic itself, so whatever flags
// it is built with, it must print the same.
#include <array>
#include <cstdio>

#include <amble/world/components/collider.hpp>
#include <amble/world/components/rigidbody.hpp>
#include <amble/world/sandbox.hpp>

namespace {
using namespace amble;

void build_scene(Sandbox& sandbox) {
    World& world = sandbox.world();
    world.create("ground", {{0, -1, 0}, rotation_from(10, 4, 3)}).add<Collider>(Box{{30, 1, 30}});
    const std::array<Shape, 3> shapes{Box{}, Sphere{}, Wedge{}};
    for (int i = 0; i < 12; ++i) {
        GameObject& body = world.create("body", {{i % 2, 2 + 2 * i, -3}, rotation_from(25 * i, 40)});
        body.add<Collider>(shapes[i % shapes.size()]);
        body.add<Rigidbody>({.mass = 8});
    }
}
} // namespace

int main() {
    Sandbox sandbox(nullptr, {.spawn = DVec3(0, 1, 2), .set_up = build_scene});
    for (int tick = 0; tick < 600; ++tick) sandbox.step({.keys = {Key::forward}, .yaw = static_cast<float>(tick)});
    sandbox.world().each_object([](GameObject& object) {
        const DVec3 place = object.world_position();
        std::printf("%s %a %a %a\n", object.name().c_str(), place.x, place.y, place.z);
    });
}
