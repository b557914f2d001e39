#include <algorithm>
#include <functional>
#include <limits>
#include <numeric>
#include <vector>

#include <fmt/format.h>

#include "amble/import/import.hpp"
#include "amble/model/placement.hpp"
#include "amble/support/error.hpp"
#include "amble/support/text.hpp"
#include "bench/bench.hpp"
#include "bench/body_engine.hpp"

// Scenes of rigid bodies, run in amble and then in each peer that was found when this was built.
namespace amble::bench {
namespace {
struct BodyScene {
    std::vector<DTriangle> level;
    bool slab = false;
    std::vector<BenchBody> bodies;
    std::vector<BenchJoint> joints;
};

struct NamedBodyEngine {
    const char* name;
    std::unique_ptr<BodyEngine> (*make)();
};

constexpr std::array body_engines{
    NamedBodyEngine{"amble", amble_bodies},
#ifdef AMBLE_WITH_JOLT
    NamedBodyEngine{"Jolt", jolt_bodies},
#endif
#ifdef AMBLE_WITH_BULLET
    NamedBodyEngine{"Bullet", bullet_bodies},
#endif
};

// The widths of all the joints' gaps, added up.
double joint_gaps(const BodyScene& scene, const BodyEngine& engine) {
    double sum = 0;
    for (const BenchJoint& joint : scene.joints) {
        const auto end_on = [&](std::size_t body) {
            return engine.pose(body) * (joint.point - scene.bodies[body].position);
        };
        sum += distance(end_on(joint.body), joint.base ? end_on(*joint.base) : joint.point);
    }
    return sum;
}

// Prints a line for each engine: its times over ten seconds, and what `outcome(engine, widest_gaps)` says.
void compare_bodies(const BodyScene& scene, const std::function<std::string(const BodyEngine&, double)>& outcome) {
    constexpr int steps = 600;
    constexpr int turn = 30; // Steps. The engines take turns, so that a machine's slow spells fall on all alike.
    struct Contender {
        const char* name;
        std::unique_ptr<BodyEngine> engine;
        std::vector<double> times;
        double widest_gaps = 0;
    };
    std::vector<Contender> contenders;
    for (const NamedBodyEngine& named : body_engines) {
        BodyEngine& engine = *contenders.emplace_back(Contender{named.name, named.make()}).engine;
        if (scene.slab) engine.add_slab();
        if (!scene.level.empty()) engine.add_level(scene.level);
        for (const BenchBody& body : scene.bodies) engine.add(body);
        for (const BenchJoint& joint : scene.joints) engine.add(joint);
    }
    for (int done = 0; done < steps; done += turn) {
        for (Contender& contender : contenders) {
            for (int i = 0; i < turn; ++i) {
                contender.times.push_back(cpu_seconds_of([&] { contender.engine->step(); }) * 1e3);
                contender.widest_gaps = std::max(contender.widest_gaps, joint_gaps(scene, *contender.engine));
            }
        }
    }

    const auto mean_of = [](const Contender& contender) {
        return std::reduce(contender.times.begin(), contender.times.end()) / steps;
    };
    for (std::size_t i = 0; i < contenders.size(); ++i) {
        Contender& contender = contenders[i];
        std::ranges::sort(contender.times);
        const std::string figures =
            fmt::format("ms_per_step={:.3f} median_ms={:.3f} {}", mean_of(contender), contender.times[steps / 2],
                        outcome(*contender.engine, contender.widest_gaps));
        if (i == 0)
            fmt::print("bodies={} {}\n", scene.bodies.size(), figures);
        else
            fmt::print("  {} ({:.2f}x): {}\n", contender.name, mean_of(contender) / mean_of(contenders[0]), figures);
    }
}

void run_pyramid(Words arguments) {
    if (!arguments.empty()) throw Error("usage: pyramid");
    constexpr int rows = 20;
    BodyScene scene{.slab = true};
    for (int row = 0; row < rows; ++row)
        for (int k = 0; k < rows - row; ++k)
            scene.bodies.push_back({Vec3(0.5f), false, {k + (row - rows + 1) * 0.5, row + 0.5, 0}});
    compare_bodies(scene, [&](const BodyEngine& engine, double) {
        const DVec3 drift = (engine.pose(scene.bodies.size() - 1).position - scene.bodies.back().position) * 1e3;
        return fmt::format("top_sideways_mm={:.1f} top_sank_mm={:.1f}", length(horizontal(drift)), -drift.y);
    });
}

std::vector<DTriangle> triangles_in(const Model& model) {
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
    return triangles;
}

// Rolling ground 80 m square, in cells of a metre, that rises towards its rim.
std::vector<DTriangle> rolling_bowl() {
    const auto point = [](int x, int z) {
        return DVec3(x, 0.3 * std::sin(x * 0.7) * std::cos(z * 0.5) + 0.002 * (x * x + z * z), z);
    };
    std::vector<DTriangle> triangles;
    for (int x = -40; x < 40; ++x) {
        for (int z = -40; z < 40; ++z) {
            triangles.push_back({point(x, z), point(x, z + 1), point(x + 1, z)});
            triangles.push_back({point(x + 1, z + 1), point(x + 1, z), point(x, z + 1)});
        }
    }
    return triangles;
}

void run_drop(Words arguments) {
    if (arguments.size() != 4 && !arguments.empty()) throw Error("usage: drop [LEVEL X Y Z]");
    DVec3 ground{0};
    if (!arguments.empty())
        ground = {require_number(arguments[1]), require_number(arguments[2]), require_number(arguments[3])};
    BodyScene scene{arguments.empty() ? rolling_bowl() : triangles_in(*import_model(arguments[0], {.images = false}))};
    for (int i = 0; i < 1000; ++i) {
        const glm::ivec3 cell{i % 10, i / 100, i / 10 % 10};
        const DVec3 off_balance = DVec3(i * 7 % 11 - 5, 0, i * 5 % 13 - 6) * 0.01;
        scene.bodies.push_back({Vec3(0.25f), (cell.x + cell.y + cell.z) % 2 == 1,
                                ground + (DVec3(cell) + DVec3(-4.5, 2, -4.5)) * 0.7 + off_balance});
    }
    double lowest = std::numeric_limits<double>::infinity();
    for (const DTriangle& t : scene.level) lowest = std::min({lowest, t.a.y, t.b.y, t.c.y});
    compare_bodies(scene, [&](const BodyEngine& engine, double) {
        int lost = 0;
        for (std::size_t i = 0; i < scene.bodies.size(); ++i) lost += engine.pose(i).position.y < lowest - 1 ? 1 : 0;
        return fmt::format("below_the_level={}", lost);
    });
}

// Links of 1 kg that begin level, and swing down from a hook in the world.
void add_chain(BodyScene& scene, const DVec3& hook, int links, float link_length, bool hinged) {
    for (int i = 0; i < links; ++i) {
        const std::size_t index = scene.bodies.size();
        const DVec3 start = hook + DVec3(i * double{link_length}, 0, 0);
        scene.bodies.push_back({Vec3(0.45f, 0.1f, 0.1f) * link_length, false, start + DVec3(link_length / 2, 0, 0), 1});
        scene.joints.push_back({index, i > 0 ? std::optional(index - 1) : std::nullopt, start, hinged});
    }
}

void compare_chains(const BodyScene& scene, double total_length) {
    compare_bodies(scene, [&](const BodyEngine&, double widest_gaps) {
        return fmt::format("worst_stretch_percent={:.2f}", widest_gaps / total_length * 100);
    });
}

void run_chain(Words arguments) {
    if (!arguments.empty()) throw Error("usage: chain");
    constexpr int links = 50;
    constexpr float link_length = 0.2f;
    BodyScene scene;
    add_chain(scene, DVec3(0), links, link_length, false);
    const DVec3 end(links * double{link_length}, 0, 0);
    scene.bodies.push_back({Vec3(link_length), true, end + DVec3(link_length, 0, 0), 20});
    scene.joints.push_back({links, links - 1, end});
    compare_chains(scene, end.x);
}

void compare_swinging_chains(bool hinged) {
    constexpr int chains = 100;
    constexpr int links = 10;
    constexpr float link_length = 0.5f;
    BodyScene scene;
    for (int i = 0; i < chains; ++i) add_chain(scene, {0, 0, i}, links, link_length, hinged);
    compare_chains(scene, chains * links * link_length);
}

// A figure of ten boxes that lies on its back, with hinges at its elbows and knees.
void add_ragdoll(BodyScene& scene, const DVec3& hips) {
    const std::size_t first = scene.bodies.size();
    scene.bodies.push_back({{0.3f, 0.1f, 0.18f}, false, hips + DVec3(0.3, 0, 0), 30});
    const auto add_part = [&](std::size_t base, const DVec3& joint, double reach, float width, double mass,
                              bool hinged) {
        scene.joints.push_back({scene.bodies.size(), base, hips + joint, hinged});
        const Vec3 half_extents(std::abs(reach) * 0.45, width / 2, width / 2);
        scene.bodies.push_back({half_extents, false, hips + joint + DVec3(reach / 2, 0, 0), mass});
    };
    add_part(first, {0.6, 0, 0}, 0.25, 0.2f, 5, false);
    for (const double side : {-1.0, 1.0}) {
        add_part(first, {0.55, 0, side * 0.26}, -0.3, 0.1f, 3, false);
        add_part(scene.bodies.size() - 1, {0.25, 0, side * 0.26}, -0.3, 0.1f, 2, true);
        add_part(first, {0, 0, side * 0.1}, -0.45, 0.14f, 8, false);
        add_part(scene.bodies.size() - 1, {-0.45, 0, side * 0.1}, -0.45, 0.12f, 5, true);
    }
}

// They fall across each other in piles of four.
void compare_ragdolls() {
    BodyScene scene{.slab = true};
    for (int i = 0; i < 100; ++i) {
        const glm::ivec3 cell{i / 4 % 5, i % 4, i / 20};
        add_ragdoll(scene, DVec3(cell) * DVec3(4, 0.6, 4) + DVec3(0.3 * cell.y, 0.5, 0.15 * (cell.y % 2)));
    }
    compare_bodies(scene, [&](const BodyEngine&, double widest_gaps) {
        return fmt::format("worst_mean_gap_mm={:.1f}", widest_gaps * 1e3 / static_cast<double>(scene.joints.size()));
    });
}

void run_joints(Words arguments) {
    if (!arguments.empty()) throw Error("usage: joints");
    fmt::print("ragdolls: ");
    compare_ragdolls();
    for (const bool hinged : {false, true}) {
        fmt::print("chains of {}: ", hinged ? "hinges" : "ball joints");
        compare_swinging_chains(hinged);
    }
}

const Scene pyramid_scene("pyramid", "  210 stacked boxes that may not sleep", run_pyramid);
const Scene drop_scene("drop",
                       "[LEVEL X Y Z]   500 boxes and 500 balls dropped in a bowl, or on a level above that point",
                       run_drop);
const Scene chain_scene("chain", "  50 links that swing a weight of 20 times a link's mass", run_chain);
const Scene joints_scene("joints", "  1,000 jointed bodies, as 100 ragdolls and as 100 swinging chains", run_joints);
} // namespace
} // namespace amble::bench
