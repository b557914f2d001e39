#include <fmt/format.h>

#include "demo/island/furniture.hpp"
#include "demo/island/layout.hpp"

// Green is walked, yellow is jumped, and red is too much, at the default settings. Each row faces east.
namespace amble::demo {
namespace {
constexpr Finish easy{&stuff::grid, rgb(0x62c0a4)};
constexpr Finish harder{&stuff::grid, rgb(0xffc65a)};
constexpr Finish too_much{&stuff::grid, rgb(0xf2705a)};
constexpr Finish neutral{&stuff::grid, rgb(0xf4f0e6)};
constexpr unsigned ink = 0x142c44;
constexpr double lane_width = 2.2;

struct Trial {
    double size;
    Finish finish;
};

void add_steps(const Mason& row) {
    constexpr std::array<Trial, 6> steps{
        {{0.1, easy}, {0.2, easy}, {0.35, easy}, {0.5, harder}, {0.9, harder}, {1.5, too_much}}};
    double left = 0;
    for (const auto& [height, finish] : steps) {
        row.box({left, 0, -3}, {left + lane_width, height, 0}, finish);
        add_board(row.at({left + lane_width / 2, height + 0.05, -2.9}), {fmt::format("{} M", height)});
        left += lane_width;
    }
}

void add_slopes(const Mason& row) {
    constexpr std::array<Trial, 4> slopes{{{20, easy}, {35, easy}, {48, easy}, {55, too_much}}};
    constexpr double height = 2;
    double left = 0;
    for (const auto& [degrees, finish] : slopes) {
        const DVec2 slope = on_circle(1, degrees);
        const double run = height * slope.x / slope.y;
        const Mason lane = row.at({left + lane_width / 2, 0, 0});
        lane.at({}, -90).prism({{0, 0}, {run, 0}, {0, height}}, -lane_width / 2, lane_width / 2, finish);
        add_text(lane.at({0, height * 0.4, run * 0.6}, 0, degrees - 90), fmt::format("{}*", degrees), 0.55, ink);
        left += lane_width;
    }
    row.box({0, 0, -2}, {left, height, 0}, neutral);
}

// Platforms to jump along. One that falls short walks out at the side.
void add_gaps(const Mason& row) {
    constexpr std::array<Trial, 3> gaps{{{2, easy}, {3.5, harder}, {6, too_much}}};
    constexpr double height = 0.9;
    constexpr double length = 2.8;
    constexpr double depth = 3.2;
    row.prism({{-2, 0}, {0, 0}, {0, height}}, -depth, 0, neutral);
    row.box({0, 0, -depth}, {length, height, 0}, neutral);
    double left = length;
    for (const auto& [width, finish] : gaps) {
        row.floor({left, 0.015, -depth}, {left + width, 0, 0}, finish.trim());
        add_text(row.at({left + width / 2, 0.02, -depth / 2}, 0, -90), fmt::format("{} M", width), 0.5, ink);
        left += width;
        add_text(row.at({left, 0.25, -depth / 2}, -90), fmt::format("{} M", width), 0.4, ink);
        row.box({left, 0, -depth}, {left + length, height, 0}, neutral);
        left += length;
    }
}
} // namespace

void build_gym(const Mason& mason) {
    mason.floor({north_west.x, 0, terrace_edge}, {-plaza_half_width, 0, south_east.z}, lawn);
    add_steps(mason.at({-17, 0, 15.6}, 90));
    add_slopes(mason.at({-21, 0, 0.3}, 90));
    add_gaps(mason.at({-26.5, 0, 14}, 90));
    add_sign(mason.at({-13.6, 0, -1.2}, 70),
             {"GYM", "WALK UP GREEN, JUMP YELLOW", "TAB OPENS THE SETTINGS", "B SWAPS BALL AND CAPSULE"});
    add_sign(mason.at({-24.6, 0, 16.9}, 150), {"GAPS", "SPRINT FOR THE LAST"});
    add_cypress(mason.at({-13.2, 0, 17}), 5.5);
}
} // namespace amble::demo
