#include <algorithm>

#include <fmt/format.h>

#include "amble/import/import.hpp"
#include "amble/model/placement.hpp"
#include "amble/support/error.hpp"
#include "amble/support/text.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "amble/world/world.hpp"
#include "bench/bench.hpp"

// Each scene is timed through World::step, so it includes writing the bodies' poses back to their objects.
namespace amble::bench {
namespace {
// The defaults of Jolt, which these scenes are compared with, but for sleep.
const Rigidbody::Definition sleepless{.linear_damping = 0.05f, .rolling_resistance = 0, .can_sleep = false};

GameObject& add_body(World& world, const Shape& shape, const DVec3& position, const Rigidbody::Definition& definition) {
    GameObject& object = world.create("body", {.position = position});
    object.add<Rigidbody>(definition);
    object.add<Collider>(shape);
    return object;
}

void print_step_times(World& world, std::size_t bodies) {
    std::vector<double> times(600);
    double total = 0;
    for (double& time : times) total += time = cpu_seconds_of([&] { world.step(); }) * 1e3;
    std::ranges::sort(times);
    fmt::print("bodies={} ms_per_step={:.3f} median_ms={:.3f}", bodies, total / 600, times[300]);
}

void run_pyramid(Words arguments) {
    if (!arguments.empty()) throw Error("usage: pyramid");
    constexpr int rows = 20;
    World world;
    world.create("slab", {.position = upward(-1)}).add<Collider>(Box{{50, 1, 50}});
    std::vector<GameObject*> boxes;
    for (int row = 0; row < rows; ++row)
        for (int k = 0; k < rows - row; ++k)
            boxes.push_back(&add_body(world, Box{}, {k + (row - rows + 1) * 0.5, row + 0.5, 0}, sleepless));

    const DVec3 start = boxes.back()->world_position();
    print_step_times(world, boxes.size());
    const DVec3 drift = (boxes.back()->world_position() - start) * 1e3;
    fmt::print(" top_sideways_mm={:.1f} top_sank_mm={:.1f}\n", length(horizontal(drift)), -drift.y);
}

std::shared_ptr<const CollisionMesh> collision_mesh_of(const Model& model) {
    const std::vector<Affine> placements = node_placements(model);
    std::vector<DTriangle> triangles;
    for (std::size_t i = 0; i < placements.size(); ++i) {
        if (!model.nodes[i].mesh) continue;
        for (const Primitive& part : model.nodes[i].mesh->primitives) {
            const auto corner = [&](std::size_t k) { return placements[i] * DVec3(part.positions[part.indices[k]]); };
            for (std::size_t k = 0; k < part.indices.size(); k += 3)
                triangles.push_back({corner(k), corner(k + 1), corner(k + 2)});
        }
    }
    return std::make_shared<const CollisionMesh>(triangles);
}

void run_drop(Words arguments) {
    if (arguments.size() != 4) throw Error("usage: drop LEVEL X Y Z");
    const DVec3 ground{require_number(arguments[1]), require_number(arguments[2]), require_number(arguments[3])};
    const std::shared_ptr<const CollisionMesh> level =
        collision_mesh_of(*import_model(arguments[0], {.images = false}));
    World world;
    world.create("level").add<Collider>(TriangleMesh{level});

    std::vector<GameObject*> bodies;
    for (int i = 0; i < 1000; ++i) {
        const glm::ivec3 cell{i % 10, i / 100, i / 10 % 10};
        const DVec3 off_balance = DVec3(i * 7 % 11 - 5, 0, i * 5 % 13 - 6) * 0.01;
        const Shape shape = (cell.x + cell.y + cell.z) % 2 == 1 ? Shape(Sphere{0.25f}) : Shape(Box{Vec3(0.25f)});
        bodies.push_back(
            &add_body(world, shape, ground + (DVec3(cell) + DVec3(-4.5, 2, -4.5)) * 0.7 + off_balance, sleepless));
    }
    print_step_times(world, bodies.size());
    const auto is_lost = [&](const GameObject* body) { return body->world_position().y < level->bounds().min.y - 1; };
    fmt::print(" below_the_level={}\n", std::ranges::count_if(bodies, is_lost));
}

// Stacks of five boxes, a hundred to a row, once they have settled.
double milliseconds_for_stacks(int boxes, bool can_sleep) {
    World world;
    world.create("ground").add<Collider>(Plane{});
    for (int i = 0; i < boxes; ++i) {
        const glm::ivec3 cell{i / 5 % 100, i % 5, i / 500};
        add_body(world, Box{}, DVec3(cell) * DVec3(2, 1, 2) + upward(0.5), {.can_sleep = can_sleep});
    }
    for (int i = 0; i < ticks_per_second; ++i) world.step();
    const int steps = can_sleep ? 1'000'000 : 1'000'000 / boxes;
    const double seconds = cpu_seconds_of([&] {
        for (int i = 0; i < steps; ++i) world.step();
    });
    return seconds * 1e3 / steps;
}

void run_scaling(Words /*arguments*/) {
    const double few = milliseconds_for_stacks(1'000, false);
    const double many = milliseconds_for_stacks(10'000, false);
    fmt::print("awake_1000_ms={:.3f} awake_10000_ms={:.3f} ratio={:.1f} asleep_10000_ns={:.0f}\n", few, many,
               many / few, milliseconds_for_stacks(10'000, true) * 1e6);
}

const Scene pyramid_scene("pyramid", "  210 stacked boxes that may not sleep", run_pyramid);
const Scene drop_scene("drop", "LEVEL X Y Z   500 boxes and 500 balls dropped on a level above that point", run_drop);
const Scene scaling_scene("bodies", "  1,000 and 10,000 awake bodies, and 10,000 asleep", run_scaling);
} // namespace
} // namespace amble::bench
