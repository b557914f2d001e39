#include "demo/island/furniture.hpp"
#include "demo/island/layout.hpp"

namespace amble::demo {
namespace {
constexpr double storehouse_half = 4.2;

void add_awning(const Mason& wall) {
    constexpr int stripes = 9;
    constexpr double width = 0.34;
    for (int stripe = 0; stripe < stripes; ++stripe) {
        const double left = (stripe - stripes / 2.0) * width;
        wall.at({}, -90).prism({{0, 0.5}, {1.2, 0}, {1.2, 0.03}, {0, 0.53}}, left, left + width,
                               (stripe % 2 == 0 ? red_paint : cream_paint).trim());
    }
}

void add_storehouse(const Mason& mason) {
    constexpr double half = storehouse_half;
    mason.block({2 * half, terrace_height - 0.2, 2 * half}, whitewash);
    mason.block({2 * half + 0.08, 0.5, 2 * half + 0.08}, sandstone.trim());
    mason.at(upward(terrace_height - 0.2)).block({2 * half + 0.24, 0.2, 2 * half + 0.24}, limestone);
    mason.floor({0.2 - half, terrace_height + 0.01, 0.2 - half}, {half - 0.2, 0, half - 0.2},
                {&stuff::terracotta, DVec3(1), Role::trim});
    for (const double yaw : {0.0, -90.0}) {
        const Mason wall = mason.at({}, yaw).at({0, 0, half});
        add_door(wall.at({0, 0, 0.04}), blue_boards);
        for (const double x : {-2.7, 2.7}) add_window(wall.at({x, 1.2, 0}), blue_boards);
        if (yaw == 0) add_awning(wall.at(upward(2.5)));
        add_pot(wall.at({1.4, 0, 0.4}), blossom_violet);
    }
    add_creeper(mason.at({-half, terrace_height - 0.1, half - 1.5}, -90), 2.6, 1.6);
    add_sign(mason.at({2.6, terrace_height, -3.4}, -35), {"LEDGE", "MIND THE EDGE"});
}

// From the storehouse's roof to the terrace, on arches.
void add_ledge(const Mason& mason) {
    constexpr int bays = 3;
    constexpr double pier = 0.4;
    constexpr double width = 0.7;
    constexpr double top = terrace_height - 0.2;
    const double length = storehouse_roof.z - storehouse_half - terrace_edge;
    const double radius = length / bays / 2 - pier;
    const double haunch = top - 0.3 - radius;
    const Mason side = mason.at({storehouse_roof.x - width / 2, 0, terrace_edge}, -90);
    for (int bay = 0; bay < bays; ++bay) {
        const double middle = (bay + 0.5) * length / bays;
        side.at({middle, haunch, 0}).arch(radius, top - haunch, width, sandstone);
        for (const double x : {middle - radius - pier, middle + radius})
            side.box({x, 0, -width}, {x + pier, top, 0}, sandstone);
    }
    side.box({0.1, top, -width - 0.08}, {length - 0.12, terrace_height, 0.08}, limestone);
}

void add_ladder(const Mason& wall) {
    constexpr double proud = 0.18;
    for (const double x : {-0.55, 0.55})
        wall.beam({x, 0, proud}, {x, terrace_height + 0.1, proud}, 0.1, dark_timber.trim());
    for (int rung = 1; rung * 0.35 < terrace_height; ++rung)
        wall.beam({-0.55, rung * 0.35, proud}, {0.55, rung * 0.35, proud}, 0.06, timber.trim());
    add_board(wall.at({2.1, 1.3, 0.02}), {"LADDER", "WALK INTO IT", "SPACE LETS GO"});
}

void add_jump_pad(const Mason& mason) {
    mason.lathe({{1.35, 0}, {1.2, 0.1}, {0.95, 0.1}}, 24, {yellow_paint, yellow_paint, iron, iron});
    mason.lathe({{0.95, 0.1}, {0, 0.1}}, 24, {blue_paint});
    add_text(mason.at({-0.5, 0.1, 0}, -90, -90), "^", 1);
    add_sign(mason.at({0.6, 0, -2.6}, -70), {"JUMP PAD", "UP TO THE ROOF"});
}
} // namespace

void build_yard(const Mason& mason) {
    mason.floor({plaza_half_width, 0, terrace_edge}, south_east, {&stuff::terracotta});
    add_storehouse(mason.at(horizontal(storehouse_roof)));
    add_ledge(mason);
    add_ladder(mason.at(ladder_foot));
    add_jump_pad(mason.at(jump_pad_place));
    add_sign(mason.at({13.6, 0, 5.4}, -75),
             {"CRATES", "E PICKS UP, Q THROWS", "MOUSE BUTTONS SHOOT", "1, 2 AND 3 MAKE MORE"});
    add_cypress(mason.at({13.2, 0, 17}), 5.5);
}
} // namespace amble::demo
