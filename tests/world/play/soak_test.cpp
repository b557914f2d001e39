#include <algorithm>

#include "amble/geometry/angles.hpp"
#include "amble/geometry/random.hpp"
#include "amble/world/components/mesh.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "amble/world/play/hands.hpp"
#include "amble/world/play/target.hpp"
#include "amble/world/play/toys.hpp"
#include "world/heap.hpp"
#include "world/level/levels.hpp"

namespace amble::testing {
namespace {
// It has no walls, so toys also fall out of it.
constexpr std::string_view fairground = R"({"player": {"spawn": [0, 0, 0]}, "objects": [
    {"model": "ground.glb"},
    {"position": [3, 0.5, -4], "mesh": {"shape": "box"}, "rigidbody": {"mass": 20}},
    {"position": [-6, 0.5, -6], "mesh": {"shape": "wedge", "size": [3, 1, 3]}},
    {"name": "target", "position": [0, 2, -9], "target": {"reset": 3},
     "children": [{"mesh": {"shape": "box", "size": [8, 4, 0.2]}}]},
    {"position": [6, 0, 6], "collider": {"shape": "box", "trigger": true, "size": 2}, "jump-pad": true},
    {"name": "mat", "position": [-4, 1, 4], "collider": {"shape": "box", "trigger": true, "size": 4}},
    {"position": [-8, 1, 4], "mesh": {"shape": "box", "size": 2},
     "rail": {"points": [[0, 0, 4]], "mode": "hold", "trigger": "mat"}},
    {"position": [5, 0, 0], "character": true, "patrol": {"points": [[0, 0, -6], [-9, 0, -2]]}},
    {"position": [-3, 0, 2], "character": true, "wander": true},
    {"position": [2, 0, 4], "character": true, "follow": true}]})";

class Soak : public Levels {
protected:
    Soak() {
        add_model("ground.glb", {ground()});
        sandbox.emplace(load_text(fairground));
    }

    /// As the window does it: all is new but the player's place and look.
    void reload() {
        const DVec3 feet = sandbox->player().mover().feet();
        const float yaw = sandbox->player().command().yaw;
        imports.clear();
        sandbox.emplace(load("a.level.json"));
        sandbox->player().spawn(feet);
        sandbox->player().look(yaw, 0);
    }

    /// Returns the most memory that was in use at the end of any second.
    std::optional<double> play_a_minute() {
        std::optional<double> most;
        for (int second = 0; second < 60 && !HasFailure(); ++second) {
            play_a_second(second % 10);
            EXPECT_FALSE(sandbox->world().meshes_in({}).empty());
            expect_all_finite();
            most = std::max(most, heap_in_use());
        }
        return most;
    }

    std::optional<Sandbox> sandbox;
    int ticks_carrying = 0;

private:
    // In each ten seconds it makes toys, picks one up, carries it, throws it, fires, jumps, and shoots throughout.
    void play_a_second(int phase) {
        const Character& player = sandbox->player();
        Command command{.yaw = player.command().yaw};
        if (phase != 0) {
            const DVec3 goal = random_.in_cube(10);
            command = {{Key::forward, Key::shoot}, static_cast<float>(yaw_of(goal - player.mover().feet()))};
        }
        const Key toy = std::array{Key::spawn_box, Key::spawn_ball, Key::spawn_wedge}[random_.below(3)];
        command.keys.set(toy, phase == 0 || phase >= 4);
        command.keys.set(Key::throw_held, phase == 3);
        command.keys.set(Key::fire, phase == 5);
        command.keys.set(Key::jump, phase == 7);
        for (int tick = 0; tick < ticks_per_second; ++tick) {
            sandbox->step(command);
            command.keys = command.keys.held();
            command.keys.set(Key::grab, phase == 0 && tick == 0);
            ticks_carrying += player.object().get<Hands>()->held() != nullptr ? 1 : 0;
        }
    }

    void expect_all_finite() const {
        sandbox->world().each_object([](const GameObject& object) {
            const auto& [position, rotation, scale] = object.transform();
            DVec3 sum = position + scale + length(rotation);
            if (const auto* body = object.get<Rigidbody>()) sum += body->velocity() + body->spin();
            if (const auto* character = object.get<Character>()) sum += character->mover().velocity();
            EXPECT_TRUE(is_finite(sum)) << object.name() << " at tick " << object.world().ticks();
        });
    }

    Random random_;
};

#ifdef NDEBUG
constexpr int soak_minutes = 60;
#else
constexpr int soak_minutes = 15; // Unoptimised, an hour would run past the time limit.
#endif

// A reload frees a World whole, which would hide what grows within one. So only the first fifth has reloads.
TEST_F(Soak, AnHourOfPlayKeepsMemoryFlatAndEveryNumberFinite) {
    std::vector<std::optional<double>> fresh(soak_minutes / 5);
    std::vector<std::optional<double>> played(soak_minutes - fresh.size());
    for (std::optional<double>& bytes : fresh) {
        play_a_minute();
        reload();
        bytes = heap_in_use();
    }
    for (std::optional<double>& bytes : played) bytes = play_a_minute();

    const World& world = sandbox->world();
    EXPECT_GT(world.objects_made(), 4 * Toy::most) << "the toys have all made way several times";
    EXPECT_GT(ticks_carrying, soak_minutes * 10 * ticks_per_second) << "ten seconds in each minute";
    EXPECT_GT(world.find("target")->get<Target>()->hits(), 0U);

    if (!fresh.back()) return;
    // The allocator's caches count as in use, and fill up over the first reloads.
    EXPECT_LT(*fresh.back(), *fresh[1] * 1.05);
    // By half way, the toys are all there and every list has had its longest moment.
    EXPECT_LT(*played.back(), *played[played.size() / 2] * 1.02);
}

TEST(DrawnMeshes, TakeNoMoreMemoryWhileNobodyAsksWhichAreInView) {
    World world;
    const std::shared_ptr<const MeshData> cube = shape_mesh(Box{});
    const Mesh& kept = world.create("kept").add<Mesh>(cube);
    ASSERT_EQ(world.meshes_in({}).size(), 1U);
    const std::optional<double> before = heap_in_use();
    constexpr int sparks = 50'000;
    for (int i = 0; i < sparks; ++i) {
        world.create("spark").add<Mesh>(cube).object().destroy();
        world.step();
    }
    if (before) {
        EXPECT_LT(*heap_in_use() - *before, sparks) << "less than a byte for each";
    }
    EXPECT_EQ(world.meshes_in({}), std::vector{&kept});
}
} // namespace
} // namespace amble::testing
