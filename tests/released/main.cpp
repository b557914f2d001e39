// A program written against amble 0.1.0's installed headers. Never change it: it shows that such programs still build
// and behave. Given a level and a file name, it records a walk that begins mid-play, and checks that recording.
#include <cmath>
#include <cstdio>
#include <vector>

#include <amble/audit/audit.hpp>
#include <amble/geometry/shapes/collision.hpp>
#include <amble/import/import.hpp>
#include <amble/physics/mover/mover.hpp>
#include <amble/replay/recorder.hpp>
#include <amble/replay/suite.hpp>
#include <amble/world/archive.hpp>
#include <amble/world/components/collider.hpp>
#include <amble/world/components/rigidbody.hpp>
#include <amble/world/play/hands.hpp>
#include <amble/world/play/rail.hpp>
#include <amble/world/sandbox.hpp>

namespace {
using namespace amble;

bool holds(bool condition, const char* what) {
    if (!condition) std::printf("no longer true: %s\n", what);
    return condition;
}

bool mover_works_alone() {
    const std::vector<DTriangle> floor{{{-99, 0, 99}, {99, 0, 99}, {0, 0, -99}}};
    const TriangleObstacles level(floor);
    Mover mover(level, MoverSettings{BodyShape::sphere, 0.4});
    if (!mover.spawn({0, 0, 0})) return false;
    mover.launch({0, 4, -12});
    for (int tick = 0; tick < 45; ++tick) mover.tick({{0, 0, -1}, false, false, false, false});
    return holds(std::abs(mover.velocity().z + 4) < 1e-9, "steering brakes a flight to the walking speed") &&
           holds(check_collision(PlacedShape{Sphere{1}, {}}, PlacedShape{Box{}, {{1, 0, 0}}}).has_value(),
                 "shapes overlap");
}

struct Counter : Component, CollisionListener {
    int entries = 0;
    void on_collision_enter(const CollisionEvent& event) override { entries += event.trigger ? 1 : 0; }
    void exchange(Archive& archive) override { archive.checked("entries", entries); }
};

bool world_works() {
    World world(WorldOptions{9.81, Kernel::scalar});
    world.create("ground").add<Collider>(Plane{});
    GameObject& zone = world.create("zone", {{0, 2, 0}});
    zone.add<Collider>({.shape = Box{}, .trigger = true});
    const Counter& counter = zone.add<Counter>();
    GameObject& crate = world.create("crate", {{0, 4, 0}});
    crate.add<Collider>(Box{});
    const Rigidbody& body = crate.add<Rigidbody>({.mass = 20});
    const auto before = world.snapshot();
    for (int tick = 0; tick < 180; ++tick) world.step();
    const std::optional<Hit> hit = world.cast_ray({{0, 9, 0}, {0, -1, 0}});
    const bool fell = counter.entries == 1 && !body.awake() && hit && hit->object == &crate;
    world.restore(*before);
    return holds(fell, "a crate falls through a trigger") && holds(counter.entries == 0, "a snapshot restores");
}

bool recording_works(const char* level_file, const char* walk_file) {
    const std::shared_ptr<const Level> level = level_loader(import_model)(level_file, {});
    auto sandbox = std::make_unique<Sandbox>(level, SandboxOptions{{parse_setting("speed", "3")}});
    for (int tick = 0; tick < 90; ++tick) sandbox->step({{Key::forward}});
    sandbox->step({{Key::spawn_ball}, 90});

    Recorder recorder(walk_file, sandbox, true);
    for (int tick = 0; tick < 240; ++tick) {
        const Command command{tick < 60 ? Keys{} : Keys{Key::forward}, 10};
        sandbox->step(command);
        recorder.record(command);
    }
    recorder.finish();
    const WalkResult result = check_walk(walk_file, level, {.tolerance = 0, .search_check = search_check()});
    return holds(sandbox->world().find("deck")->get<Rail>()->travelled() > 0, "a rail runs") &&
           holds(sandbox->player().object().get<Hands>()->tally().made == 1, "the hands make a ball") &&
           holds(result.passed() && result.exact, "a recording replays to the bit");
}
} // namespace

int main(int argc, char** argv) {
    return argc == 3 && mover_works_alone() && world_works() && recording_works(argv[1], argv[2]) ? 0 : 1;
}
