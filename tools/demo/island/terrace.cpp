#include "demo/island/furniture.hpp"
#include "demo/island/layout.hpp"

namespace amble::demo {
namespace {
constexpr double corridor_radius = corridor_width / 2;
constexpr double springing = corridor_height - corridor_radius - 0.1;

// Four blocks that leave a U between them, and a slab over all.
void add_podium(const Mason& mason) {
    constexpr double outer = corridor_x + corridor_radius;
    constexpr double inner = corridor_x - corridor_radius;
    constexpr double top = corridor_height;
    mason.box(north_west, {-outer, top, terrace_edge}, sandstone);
    mason.box({outer, 0, north_west.z}, {south_east.x, top, terrace_edge}, sandstone);
    mason.box({-outer, 0, north_west.z}, {outer, top, corridor_z - corridor_radius}, sandstone);
    mason.box({-inner, 0, corridor_z + corridor_radius}, {inner, top, terrace_edge}, sandstone);
    mason.box(north_west + upward(top), {south_east.x, terrace_height - 0.2, terrace_edge}, sandstone);
    mason.box({north_west.x, terrace_height - 0.2, terrace_edge - 0.4},
              {south_east.x, terrace_height, terrace_edge + 0.1}, limestone);
    mason.floor(north_west + upward(terrace_height), {south_east.x, 0, terrace_edge - 0.4}, {&stuff::flagstones});
    for (const double x : {north_west.x, south_east.x - 0.1})
        mason.box({x, terrace_height - 0.2, north_west.z}, {x + 0.1, terrace_height - 0.01, terrace_edge - 0.4},
                  limestone);
}

void add_corridor(const Mason& mason) {
    const auto add_rib = [&](const Mason& rib, const Finish& finish) {
        rib.at(upward(springing)).arch(corridor_radius, corridor_height - springing, 0.5, finish);
    };
    for (const double x : {-corridor_x, corridor_x}) {
        const Mason mouth = mason.at({x, 0, terrace_edge});
        add_rib(mouth, sandstone);
        add_archway(mouth.at(upward(springing)), corridor_radius, springing);
        add_rib(mouth.at({0, 0, -4.5}), limestone);
        for (const double side : {-2.4, 2.4}) add_pot(mouth.at({side, 0, 0.45}), blossom_pink);
    }
    for (const double x : {-6.5, -2.0, 2.5, 7.0}) add_rib(mason.at({x, 0, corridor_z}, 90), limestone);
    for (const DVec3& lamp : corridor_lamps) {
        add_lantern(mason.at(lamp));
        mason.beam(lamp + upward(0.4), {lamp.x, corridor_height, lamp.z}, 0.03, iron.trim());
    }
    add_board(mason.at({-corridor_x + 3.45, 1.5, terrace_edge + 0.02}), {"DOOR", "WALK UP TO IT"});
    add_board(mason.at({-corridor_x, 1.2, corridor_z - corridor_radius + 0.02}),
              {"CORRIDOR", "LEAN ON A WALL AND", "YOU SLIDE ALONG IT"});
}

void add_stairs(const Mason& mason) {
    constexpr int steps = 18;
    constexpr double rise = terrace_height / steps;
    constexpr double run = 0.4;
    constexpr double half_width = 3;
    const Mason top = mason.at({0, 0, terrace_edge + 0.1});
    for (int step = 0; step < steps; ++step) {
        const double front = (steps - step) * run;
        const double tread = (step + 1) * rise;
        top.box({-half_width, tread - rise, front - run}, {half_width, tread - 0.06, front - 0.03},
                {&stuff::grid, rgb(0x5d9cc8)});
        top.box({-half_width, tread - 0.06, std::max(0.0, front - run - 0.03)}, {half_width, tread, front}, limestone);
    }
    for (const double side : {-1.0, 1.0}) {
        const Mason wall = top.at({side * (half_width + 0.25), 0, 0}, -90);
        constexpr double foot = steps * run;
        constexpr double head = terrace_height + 0.75;
        wall.prism({{-0.1, 0}, {foot, 0}, {foot, 0.75}, {-0.1, head}}, -0.25, 0.25, whitewash);
        wall.prism({{-0.1, head}, {foot, 0.75}, {foot, 0.87}, {-0.1, head + 0.12}}, -0.31, 0.31, limestone);
        wall.at({foot + 0.3, 0, 0}).block({0.8, 1.05, 0.8}, whitewash);
        wall.at({foot + 0.3, 1.05, 0}).block({0.94, 0.1, 0.94}, limestone);
        add_pot(wall.at({foot + 0.3, 1.15, 0}), blossom_pink);
    }
}

void add_ramp(const Mason& mason) {
    constexpr double foot = -27;
    constexpr double head = -15;
    constexpr double end = -11.8;
    constexpr double width = 3;
    const Mason wall = mason.at({0, 0, terrace_edge});
    wall.prism({{foot, 0}, {end, 0}, {end, terrace_height}, {head, terrace_height}}, 0.1, width, {&stuff::paving});
    wall.prism({{foot, 0}, {head, 0}, {head, terrace_height + 0.6}, {foot, 0.6}}, width, width + 0.35, whitewash);
    wall.box({head, 0, width}, {end + 0.35, terrace_height + 0.6, width + 0.35}, whitewash);
    wall.box({end, 0, 0}, {end + 0.35, terrace_height + 0.6, width}, whitewash);
    const Mason face = wall.at({0, 0, width + 0.35});
    add_door(face.at({-14, 0, 0}), blue_boards);
    add_board(face.at({-22.5, 0.9, 0.02}), {"RAMP", "< STARTS HERE"});
    add_creeper(face.at({-17, 3.4, 0}), 3, 3);
}

// With gaps for the ramp, the stairs, the ladder and the ledge.
void add_terrace_edge(const Mason& mason) {
    constexpr std::array<DVec2, 5> stretches{
        {{-29.3, -15.3}, {-11.5, -3.25}, {3.25, 12.9}, {16.1, 23.9}, {27.1, 29.3}}};
    for (const DVec2& stretch : stretches) {
        const Mason start = mason.at({stretch.x, terrace_height, terrace_edge - 0.25});
        add_parapet(start, stretch.y - stretch.x);
        add_pot(start.at(upward(1.1)), blossom_violet);
        add_pot(start.at({stretch.y - stretch.x, 1.1, 0}), blossom_pink);
    }
    for (const double x : {-5.3, 5.3, 20.0}) add_creeper(mason.at({x, terrace_height + 0.8, terrace_edge}), 3, 2.8);
}
} // namespace

void build_terrace(const Mason& mason) {
    add_podium(mason);
    add_corridor(mason);
    add_stairs(mason);
    add_ramp(mason);
    add_terrace_edge(mason);
}
} // namespace amble::demo
