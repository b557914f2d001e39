// The mover alone, on triangles of your own: no World, no window, no files.
#include <cstdio>
#include <vector>

#include <amble/physics/mover/mover.hpp>

int main() {
    std::vector<amble::DTriangle> triangles;
    const auto add_slab = [&](double height, double near, double far) {
        triangles.push_back({{-2, height, near}, {2, height, near}, {2, height, far}});
        triangles.push_back({{-2, height, near}, {2, height, far}, {-2, height, far}});
    };
    add_slab(0, 5, -20);
    for (int step = 1; step <= 10; ++step) add_slab(0.2 * step, -0.3 * step, -20);

    const amble::TriangleObstacles level(triangles);
    amble::Mover mover(level, {.radius = 0.4});
    if (!mover.spawn({0, 0, 3})) return 1; // There is no room there.

    for (int tick = 1; tick <= 3 * amble::ticks_per_second; ++tick) {
        mover.tick({.direction = {0, 0, -1}}); // Your game's input goes here.
        if (tick % 30 != 0) continue;
        std::printf("%.1f s: %.2f m along, %.2f m up\n", tick * amble::tick_seconds, 3 - mover.feet().z,
                    mover.feet().y);
    }
    const bool at_the_top = mover.grounded() && mover.feet().y > 1.99;
    return at_the_top ? 0 : 1;
}
