#include "demo/island/furniture.hpp"
#include "demo/island/layout.hpp"

namespace amble::demo {
namespace {
void add_fountain(const Mason& mason) {
    constexpr Finish water{&stuff::pool, rgb(0x58c4d4), Role::scenery};
    constexpr Finish spray{&stuff::glass, rgb(0xe6f8ff), Role::scenery};
    mason.lathe({{5.2, 0.012}, {4.9, 0.012}}, 32, {limestone.trim()});
    mason.lathe({{4.9, 0.012}, {3, 0.012}}, 32, {{&stuff::flagstones, DVec3(1), Role::trim}});
    mason.lathe({{3.1, 0}, {3.1, 0.42}, {3.22, 0.42}, {3.22, 0.55}, {2.75, 0.55}, {2.75, 0.25}}, 24, {limestone});
    mason.lathe({{2.75, 0.25}, {0, 0.25}}, 24, {{&stuff::grid, rgb(0x4aa8c0)}});
    mason.lathe({{2.75, 0.45}, {0, 0.45}}, 24, {water});
    mason.lathe({{0.55, 0.25}, {0.55, 0.6}, {0.3, 0.75}, {0.2, 1.2}, {0.28, 1.5}, {0, 1.5}}, 12, {limestone});
    mason.lathe(
        {{0.28, 1.5}, {0.8, 1.62}, {1.1, 1.85}, {1.15, 1.95}, {1.02, 1.95}, {0.2, 1.8}, {0.1, 2.3}, {0.18, 2.4}}, 16,
        {limestone.trim()});
    mason.lathe({{1.02, 1.92}, {0, 1.92}}, 16, {water});
    mason.at(upward(2.62)).lump(DVec3(0.28), 12, 0, brass.trim());
    for (int jet = 0; jet < 8; ++jet) {
        const auto on_jet = [&](double fall) {
            return around(1.12 + 0.6 * fall, 22.5 + jet * 45, 1.93 - 1.5 * fall * fall);
        };
        for (int piece = 0; piece < 4; ++piece) mason.beam(on_jet(piece / 4.0), on_jet((piece + 1) / 4.0), 0.05, spray);
    }
}

void add_garden(const Mason& mason, unsigned leaves, unsigned flowers) {
    mason.block({4.4, 0.2, 4.4}, limestone);
    mason.floor({-2, 0.21, -2}, {2, 0.21, 2}, lawn.trim());
    add_tree(mason.at(upward(0.2)), leaves);
    for (int corner = 0; corner < 4; ++corner)
        add_bush(mason.at(around(1.95, 45 + corner * 90, 0.42)), 0.5, corner % 2 == 0 ? flowers : leaf_green);
}

void add_lamps(const Mason& mason) {
    constexpr double height = 3.5;
    for (const double x : {-5.6, 5.6}) {
        for (const double z : {-4.6, 6.6}) add_lamp_post(mason.at({x, 0, z}));
        add_bunting(mason, {x, height, -4.6}, {x, height, 6.6});
        add_bunting(mason, {x, height, -4.6}, {x * 2, terrace_height + 1, terrace_edge});
    }
}
} // namespace

void build_plaza(const Mason& mason) {
    mason.floor({-plaza_half_width, 0, north_west.z}, {plaza_half_width, 0, south_east.z}, {&stuff::paving});
    for (const double x : {-plaza_half_width, plaza_half_width})
        mason.box({x - 0.2, -0.1, terrace_edge}, {x + 0.2, 0.02, south_east.z}, limestone.trim());
    add_fountain(mason.at(fountain_place));
    add_lamps(mason);
    add_garden(mason.at({-9, 0, 9}), leaf_green, blossom_violet);
    add_garden(mason.at({9, 0, 9}), olive_green, blossom_pink);
    add_garden(mason.at({-9, 0, -4}), olive_green, blossom_pink);
    add_garden(mason.at({9, 0, -4}), leaf_green, blossom_violet);
    for (const double x : {-6.0, 6.0}) add_bench(mason.at({x, 0, south_east.z - 0.6}));

    add_sign(mason.at({-3.3, 0, 10.2}, 30),
             {"AMBLE", "W A S D TO WALK", "SPACE JUMPS, SHIFT RUNS", "F FLIES, R RETURNS", "H LISTS EVERY KEY"});
    add_sign(mason.at({3.3, 0, 10.2}, -30),
             {"THIS WAY", "< STEPS, SLOPES, GAPS", "^ BALLOON AND LIFT", "CRATES AND JUMP PAD >"});
}
} // namespace amble::demo
