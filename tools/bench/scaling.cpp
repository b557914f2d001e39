#include <cmath>
#include <string>

#include <fmt/format.h>

#include "amble/geometry/random.hpp"
#include "amble/support/error.hpp"
#include "amble/world/components/character.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "amble/world/play/npc.hpp"
#include "amble/world/play/rail.hpp"
#include "amble/world/world.hpp"
#include "bench/bench.hpp"

// How the cost of a tick grows from 1,000 things to 10,000.
namespace amble::bench {
namespace {
double milliseconds_a_step(World& world, int steps) {
    const double seconds = cpu_seconds_of([&] {
        for (int i = 0; i < steps; ++i) world.step();
    });
    return seconds * 1e3 / steps;
}

// The place of one of `count` things on a square grid.
DVec3 grid_place(int index, int count, double spacing) {
    const int side = static_cast<int>(std::ceil(std::sqrt(count)));
    const glm::ivec3 cell{index % side, 0, index / side};
    return DVec3(cell) * spacing;
}

// Stacks of five boxes, a hundred to a row, once they have settled.
double milliseconds_for_stacks(int boxes, bool can_sleep) {
    World world;
    world.create("ground").add<Collider>(Plane{});
    for (int i = 0; i < boxes; ++i) {
        const glm::ivec3 cell{i / 5 % 100, i % 5, i / 500};
        GameObject& box = world.create("box", {DVec3(cell) * DVec3(2, 1, 2) + upward(0.5)});
        box.add<Rigidbody>({.can_sleep = can_sleep});
        box.add<Collider>(Box{});
    }
    for (int i = 0; i < ticks_per_second; ++i) world.step();
    return milliseconds_a_step(world, can_sleep ? 1'000'000 : 1'000'000 / boxes);
}

void run_stacks(Words /*arguments*/) {
    const double few = milliseconds_for_stacks(1'000, false);
    const double many = milliseconds_for_stacks(10'000, false);
    fmt::print("awake_1000_ms={:.3f} awake_10000_ms={:.3f} ratio={:.1f} asleep_10000_ns={:.0f}\n", few, many,
               many / few, milliseconds_for_stacks(10'000, true) * 1e6);
}

// Ten layers of tumbled boxes fall into a pit, whose walls keep the heap as deep whatever their number.
void fill_with_heap(World& world, int count) {
    constexpr int layers = 10;
    constexpr double spacing = 0.9;
    const double width = std::ceil(std::sqrt(count / layers)) * spacing;
    for (const Vec3& inwards : {Vec3(1, 0, 0), Vec3(0, 0, 1)}) {
        world.create("wall", {DVec3(inwards) * (-spacing / 2)}).add<Collider>(Plane{inwards});
        world.create("wall", {DVec3(inwards) * (width - spacing / 2)}).add<Collider>(Plane{-inwards});
    }
    Random random(1);
    for (int i = 0; i < count; ++i) {
        const DVec3 axis = random.direction();
        const DQuat rotation = rotation_about(axis, random.between(0, 360));
        const DVec3 place = grid_place(i / layers, count / layers, spacing) + upward((i % layers + 0.5) * spacing);
        GameObject& box = world.create("box", {place, rotation});
        box.add<Rigidbody>({.can_sleep = false});
        box.add<Collider>(Box{Vec3(0.25f)});
    }
}

// Each platform has a trigger of its own, and shuttles because it is called.
void fill_with_rails(World& world, int count) {
    for (int i = 0; i < count; ++i) {
        const DVec3 place = grid_place(i, count, 6);
        const std::string name = fmt::format("plate {}", i);
        world.create(name, {place + DVec3(2, 1, 0)}).add<Collider>({.shape = Box{}, .trigger = true});
        GameObject& platform = world.create("platform", {place + upward(1)});
        platform.add<Collider>(Box{{1, 0.1f, 1}});
        platform.add<Rail>({.points = {upward(3)}, .wait = 0, .trigger = name}).call(true);
    }
}

// Each character walks towards a mark of its own, which is too far off to be reached.
void fill_with_followers(World& world, int count) {
    for (int i = 0; i < count; ++i) {
        const DVec3 place = grid_place(i, count, 3);
        const std::string name = fmt::format("mark {}", i);
        world.create(name, {place + DVec3(0, 0, 100)});
        GameObject& npc = world.create("npc", {place});
        npc.add<Character>(Settings{});
        npc.add<Follow>({.target = name, .range = 1000});
    }
}

struct Crowding {
    const char* name;
    void (*fill)(World&, int);
    int settling_steps; ///< Not timed, but for the first.
};

// Milliseconds: to build the scene and run its first tick, and for each later tick.
struct CrowdingCost {
    double start;
    double step;
};

// Returns the milliseconds to build the scene and run its first tick.
double settle(World& world, const Crowding& crowding, int count) {
    world.create("ground").add<Collider>(Plane{});
    const double start = cpu_seconds_of([&] {
        crowding.fill(world, count);
        world.step();
    });
    for (int i = 1; i < crowding.settling_steps; ++i) world.step();
    return start * 1e3;
}

// A second of 1,000 and of 10,000. The small scene is played anew between slices of the large one, so that a machine's
// slow spells fall on both alike.
std::pair<CrowdingCost, CrowdingCost> costs_of(const Crowding& crowding) {
    constexpr int slices = 6;
    World large;
    CrowdingCost few{};
    CrowdingCost many{.start = settle(large, crowding, 10'000)};
    for (int slice = 0; slice < slices; ++slice) {
        World small;
        few.start += settle(small, crowding, 1'000) / slices;
        few.step += milliseconds_a_step(small, ticks_per_second) / slices;
        many.step += milliseconds_a_step(large, ticks_per_second / slices) / slices;
    }
    return {few, many};
}

void run_scaling(Words arguments) {
    bool any = false;
    for (const Crowding& crowding : {Crowding{"heap", fill_with_heap, 90}, Crowding{"rails", fill_with_rails, 10},
                                     Crowding{"npcs", fill_with_followers, 10}}) {
        if (!arguments.empty() && arguments[0] != crowding.name) continue;
        any = true;
        const auto [few, many] = costs_of(crowding);
        fmt::print("{}: step_1000_ms={:.3f} step_10000_ms={:.3f} ratio={:.1f} start_1000_ms={:.1f} "
                   "start_10000_ms={:.1f} ratio={:.1f}\n",
                   crowding.name, few.step, many.step, many.step / few.step, few.start, many.start,
                   many.start / few.start);
    }
    if (!any || arguments.size() > 1) throw Error("usage: scaling [heap|rails|npcs]");
}

const Scene stacks_scene("bodies", "  1,000 and 10,000 awake bodies, and 10,000 asleep", run_stacks);
const Scene scaling_scene("scaling",
                          "[heap|rails|npcs]   1,000 and 10,000 heaped boxes, triggered rails and following NPCs",
                          run_scaling);
} // namespace
} // namespace amble::bench
