// usage: amble-hashes [--lively]
// Records some walks through a busy scene and prints the recordings, which hold every state hash. It fails unless
// each kernel, on one thread and on four, gives the same text. --lively walks in format 2, and adds joints, a clip and
// an NPC, which take minutes under a sanitizer.
#include <cstdio>
#include <string_view>

#include "amble/replay/format/command_writer.hpp"
#include "amble/replay/suite.hpp"
#include "amble/support/platform/console.hpp"
#include "amble/world/archive.hpp"
#include "amble/world/components/character.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/components/joint.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "amble/world/play/animation.hpp"
#include "amble/world/play/npc.hpp"
#include "testing/scratch_folder.hpp"
#include "testing/terrain.hpp"

namespace amble::testing {
namespace {
const DVec3 site{7000, 30, -4000}; // Far out, where a stray float would show.

struct Turntable : Component {
    int ticks = 0;

    void tick() override { object().set_rotation(rotation_from(++ticks * 0.7)); }
    void exchange(Archive& archive) override { archive.field("ticks", ticks); }
};

void build_scene(Sandbox& sandbox) {
    World& world = sandbox.world();
    Random random(1);
    Terrain terrain;
    terrain.grid(12, 1, [&](double, double) { return random.between(-0.4, 0); }).rubble(random, 15, 5);
    const auto mesh = std::make_shared<CollisionMesh>(terrain.box({-5, -1, -5}, {5, 9, 5}).triangles);
    world.create("yard", {site, rotation_from(20)}).add<Collider>(TriangleMesh{mesh});
    world.create("sensor", {site}).add<Collider>({.shape = Box{{1, 3, 1}}, .trigger = true});
    GameObject& turntable = world.create("turntable", {site + DVec3{2, 0, 2}});
    turntable.add<Collider>(Box{{1.5f, 0.2f, 0.8f}});
    turntable.add<Turntable>();

    const std::array<Shape, 4> shapes{Box{{0.3f, 0.2f, 0.4f}}, Sphere{0.3f}, Capsule{0.2f, 0.3f},
                                      Wedge{{0.3f, 0.3f, 0.4f}}};
    for (int i = 0; i < 24; ++i) {
        const DVec3 axis = random.direction();
        GameObject& body = world.create(
            "body", {site + horizontal(random.in_cube(2.5)) + upward(2 + i * 0.25), rotation_about(axis, i * 40)});
        body.add<Collider>(shapes[i % shapes.size()]);
        body.add<Rigidbody>({.mass = 5 + i});
    }
}

// Chains with a kind of joint each, which swing into the yard.
void add_chains(World& world) {
    JointDefinition motor = hinge_joint();
    motor.drives = {joint_motor(Freedom::angular, 1, 20)};
    const std::array kinds{ball_joint(0.8f),
                           hinge_joint(-1, 1),
                           slider_joint(0, 0.1f),
                           rope_joint(0.1f),
                           weld_joint(),
                           spring_joint(0.1f, 2000, 20),
                           motor};
    for (std::size_t chain = 0; chain < kinds.size(); ++chain) {
        Handle previous;
        for (int i = 0; i < 12; ++i) {
            GameObject& link = world.create("link", {site + DVec3(0.3 * i - 4, 3.5, static_cast<double>(chain) - 3.5)});
            link.add<Collider>(Box{{0.12f, 0.05f, 0.05f}});
            link.add<Rigidbody>({.mass = 2});
            link.add<Joint>(
                {.constraint = kinds[chain], .connected = previous, .frame = joint_frame({-0.15, 0, 0}, {0, 0, 1})});
            previous = link;
        }
    }
}

// A paddle that a clip lifts and turns.
void add_paddle(World& world) {
    using Channel = AnimationChannel;
    const auto model = std::make_shared<Model>();
    model->nodes.emplace_back();
    const Channel lift{.interpolation = Channel::Interpolation::cubic,
                       .times = {0, 3},
                       .values = {0, 0, 0, 0, 0, 0, 0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 0, 0}};
    const Channel turn{.property = Channel::Property::rotation,
                       .width = 4,
                       .times = {0, 1, 3},
                       .values = {0, 0, 0, 1, 0, 0.8, 0, 0.6, 0, 0, 0, 1}};
    model->clips.push_back({"stir", 3, {lift, turn}});
    GameObject& machine = world.create("machine", {site + DVec3{-2, 0.2, -2}});
    GameObject& paddle = machine.create("paddle");
    paddle.add<Collider>(Box{{1.2f, 0.2f, 0.3f}});
    machine.add<Animation>(model, std::array{Handle(paddle)});
}

void build_livelier_scene(Sandbox& sandbox) {
    build_scene(sandbox);
    World& world = sandbox.world();
    add_chains(world);
    add_paddle(world);
    GameObject& npc = world.create("npc", {site + DVec3{4, 1, -4}});
    npc.add<Character>(world.options().settings);
    npc.add<Follow>(Follow::Definition{});
}

std::string typed_walk(int seed) {
    Random random(seed);
    CommandWriter writer;
    Bout bout;
    for (int tick = 0; tick < 15 * ticks_per_second; ++tick, bout.jump = false) {
        if (bout.ticks-- == 0) bout = next_bout(random, DVec3(0), 1);
        Command command{.keys = {Key::forward}, .yaw = static_cast<float>(bout.yaw)};
        command.keys.set(Key::sprint, bout.sprint);
        command.keys.set(Key::crouch, bout.crouch);
        command.keys.set(Key::jump, bout.jump);
        writer.add(command);
    }
    return std::string("set body ") + (seed % 2 == 0 ? "capsule\n" : "sphere\n") + writer.take_text();
}

std::string recordings(int format, Kernel kernel, unsigned jobs) {
    const ScratchFolder folder;
    std::vector<std::filesystem::path> files;
    for (int seed = 1; seed <= (format == 1 ? 4 : 2); ++seed)
        files.push_back(
            folder.write(std::to_string(seed) + ".walk", (format == 1 ? "" : "format 2\n") + typed_walk(seed)));
    const SandboxOptions scene{
        .spawn = site + DVec3{-3, 1, 0}, .kernel = kernel, .set_up = format == 1 ? build_scene : build_livelier_scene};
    std::string text;
    for (const WalkResult& result : run_walks(files, {.check = {.sandbox = scene, .update = true}, .jobs = jobs})) {
        if (!result.passed()) throw std::runtime_error(describe(result));
        text += folder.read(result.path.filename().string());
    }
    return text;
}
} // namespace
} // namespace amble::testing

int main(int argc, char** argv) try {
    using namespace amble;
    prepare_console();
    if (argc > 2 || (argc == 2 && std::string_view(argv[1]) != "--lively"))
        throw std::runtime_error("usage: amble-hashes [--lively]");
    const int format = argc == 2 ? 2 : 1;
    const std::string expected = testing::recordings(format, Kernel::scalar, 1);
    for (const Kernel kernel : {Kernel::four_wide, Kernel::eight_wide})
        if (is_available(kernel) && testing::recordings(format, kernel, 4) != expected)
            throw std::runtime_error("a vector kernel on four threads differs from the scalar one on one");
    std::fputs(expected.c_str(), stdout);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "amble-hashes: %s\n", error.what());
    return 1;
}
