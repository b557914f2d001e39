#include <algorithm>
#include <cmath>
#include <vector>

#include <fmt/format.h>

#include "amble/support/error.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/sandbox.hpp"
#include "bench/bench.hpp"

namespace amble::bench {
namespace {
// Three metres of 5 mm squares, with gentle waves and a millimetre of noise, as a photogrammetric scan has.
std::shared_ptr<const CollisionMesh> scanned_floor() {
    constexpr int side = 600;
    constexpr double cell = 0.005;
    const auto point = [](double i, double k) {
        const double height =
            0.02 * std::sin(i / 40) * std::cos(k / 55) + 0.001 * std::sin(i * 12.9898 + k * k * 78.233);
        return Vec3((i - side / 2.0) * cell, height, (k - side / 2.0) * cell);
    };
    std::vector<Triangle> triangles;
    for (int i = 0; i < side; ++i) {
        for (int k = 0; k < side; ++k) {
            triangles.push_back({point(i, k), point(i, k + 1), point(i + 1, k)});
            triangles.push_back({point(i, k + 1), point(i + 1, k + 1), point(i + 1, k)});
        }
    }
    return std::make_shared<const CollisionMesh>(std::move(triangles));
}

template <class CommandAt>
double microseconds_on_scan(const std::shared_ptr<const CollisionMesh>& floor, int ticks, CommandAt&& command_at) {
    Sandbox sandbox(nullptr, {.spawn = DVec3(0.5, 0.05, 0.5), .set_up = [&](Sandbox& made) {
                                  made.world().create("floor").add<Collider>(TriangleMesh{floor});
                              }});
    const double seconds = cpu_seconds_of([&] {
        for (int tick = 0; tick < ticks; ++tick) sandbox.step(command_at(tick));
    });
    return seconds * 1e6 / ticks;
}

void run_scan(Words arguments) {
    if (!arguments.empty()) throw Error("usage: scan");
    const std::shared_ptr<const CollisionMesh> floor = scanned_floor();
    const double walking = microseconds_on_scan(floor, 6000, [](int tick) {
        const int side = tick / 15 % 4; // Of a square.
        return Command{{Key::forward}, static_cast<float>((side * 90 + 7 + 180) % 360 - 180)};
    });
    const double boxes = microseconds_on_scan(floor, 300, [](int tick) {
        const int box = std::min(tick / 30, 2);
        return Command{tick == box * 30 ? Keys{Key::spawn_box} : Keys{},
                       static_cast<float>(box == 2 ? -120 : box * 120), -30};
    });
    fmt::print("triangles={} walking_us={:.0f} three_boxes_us={:.0f}\n", floor->triangles().size(), walking, boxes);
}

const Scene scan_scene("scan", "  a tick on a scanned floor: walking, and with three boxes dropped on it", run_scan);
} // namespace
} // namespace amble::bench
