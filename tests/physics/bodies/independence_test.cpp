#include <gtest/gtest.h>

#include "amble/geometry/angles.hpp"
#include "amble/geometry/random.hpp"
#include "amble/physics/bodies/simulation.hpp"

namespace amble {
namespace {
// A tiled floor with a heap, a stack and a chain on it, made one piece at a time.
class Plot {
public:
    Plot(Simulation& simulation, const DVec3& middle, std::uint64_t seed)
        : simulation_(simulation), middle_(middle), random_(seed) {}

    void add_piece(int i) {
        const std::array<Shape, 4> shapes{Box{Vec3(0.3f)}, Sphere{0.25f}, Wedge{}, Capsule{0.2f, 0.4f}};
        if (i < 9) {
            const int row = i / 3;
            add({{4 * (i % 3 - 1), -0.5, 4 * (row - 1)}}, Box{{2, 0.5f, 2}}, {.motion = Motion::fixed});
        } else if (i < 17) {
            add({{-4, 0.1 + 0.2 * (i - 9), -4}}, Box{Vec3(0.1f)}, {});
        } else if (i < 23) {
            const BodyId link = add({{4, 1, 0.7 * (i - 20)}}, Box{{0.1f, 0.1f, 0.3f}}, {});
            if (i > 17)
                simulation_.add_joint({link, {{0, 0, -0.35}}}, {bodies[bodies.size() - 2], {{0, 0, 0.35}}},
                                      random_.chance(0.5) ? ball_joint() : hinge_joint(-1, 1));
        } else {
            add({random_.in_cube(1) + upward(0.2 * (i - 16)), rotation_from(random_.between(0, 360), 30)},
                shapes[i % 4], {.mass = random_.chance(0.2) ? 400 : 10});
        }
    }

    static constexpr int pieces = 50;
    std::vector<BodyId> bodies;

private:
    BodyId add(const Pose& pose, const Shape& shape, const BodyDefinition& definition) {
        const BodyId body =
            bodies.emplace_back(simulation_.add_body({middle_ + pose.position, pose.rotation}, definition));
        simulation_.add_collider(body, {shape, {}}, {.restitution = random_.chance(0.3) ? 0.5f : 0});
        return body;
    }

    Simulation& simulation_;
    DVec3 middle_;
    Random random_;
};

std::vector<Pose> poses_after_play(std::uint64_t seed, bool with_neighbours, Kernel kernel = Kernel::fastest) {
    Simulation simulation;
    simulation.set_kernel(kernel);
    simulation.set_precise_contacts(true);
    Plot plot(simulation, DVec3(0), seed);
    Plot neighbour(simulation, {60, 0, 0}, seed + 1000);
    for (int i = 0; i < Plot::pieces; ++i) {
        if (with_neighbours) neighbour.add_piece(i);
        plot.add_piece(i);
    }
    for (int step = 0; step < 700; ++step) {
        if (with_neighbours && step % 37 == 0) {
            simulation.remove_body(neighbour.bodies.back());
            neighbour.bodies.pop_back();
        }
        if (step == 100 || step == 500) plot.add_piece(30 + step / 100);
        simulation.step(1.0f / 60);
    }
    std::vector<Pose> poses;
    poses.reserve(plot.bodies.size());
    for (const BodyId body : plot.bodies) poses.push_back(simulation.pose(body));
    return poses;
}

TEST(Independence, BodiesElsewhereChangeNoBit) {
    for (std::uint64_t seed = 0; seed < 12; ++seed)
        EXPECT_TRUE(poses_after_play(seed, false) == poses_after_play(seed, true)) << seed;
}

TEST(Independence, TheSolversWidthChangesNoBit) {
    if (!is_available(Kernel::eight_wide)) GTEST_SKIP() << "this processor has no AVX2";
    for (std::uint64_t seed = 0; seed < 12; ++seed)
        EXPECT_TRUE(poses_after_play(seed, true, Kernel::four_wide) == poses_after_play(seed, true, Kernel::eight_wide))
            << seed;
}

// Piles and joints of every kind, begun far from closed and with wild masses, so that the speed limits are reached.
std::uint64_t hash_after_tangle(std::uint64_t seed, Kernel kernel) {
    Simulation simulation;
    simulation.set_kernel(kernel);
    simulation.set_precise_contacts(seed % 2 == 0);
    Random random(seed);
    std::vector<BodyId> made{simulation.add_body({upward(-3)}, {.motion = Motion::kinematic})};
    simulation.add_collider(made[0], {Box{{20, 0.5f, 20}}, {}}, {});
    simulation.set_velocity(made[0], {0, 0.1, 0}, {0, -0.2, 0});
    const std::array kinds{ball_joint(0.5f), hinge_joint(-1, 1), slider_joint(0, 1),
                           rope_joint(0.5f), weld_joint(),       spring_joint(0.3f, 1e5f)};
    for (std::size_t i = 1; i < 150; ++i) {
        const BodyId body = simulation.add_body({random.in_cube(2)}, {.mass = random.chance(0.2) ? 500 : 0.05});
        simulation.add_collider(body, {Box{{0.2f, 0.05f, 0.1f}}, {}}, {.restitution = i % 5 == 0 ? 0.6f : 0});
        if (i % 4 != 1)
            simulation.add_joint({body, {random.in_cube(0.5)}}, {made.back(), {random.in_cube(0.5)}},
                                 kinds[(i / 50 + seed) % kinds.size()]);
        made.push_back(body);
    }
    for (int step = 0; step < 90; ++step) simulation.step(1.0f / 60);
    return simulation.hash();
}

TEST(Independence, TheSolversWidthChangesNoBitOfATangle) {
    if (!is_available(Kernel::eight_wide)) GTEST_SKIP() << "this processor has no AVX2";
    for (std::uint64_t seed = 0; seed < 12; ++seed)
        EXPECT_EQ(hash_after_tangle(seed, Kernel::four_wide), hash_after_tangle(seed, Kernel::eight_wide)) << seed;
}
} // namespace
} // namespace amble
