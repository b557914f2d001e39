#pragma once
#include "demo/craft/mason.hpp"

// The island from above, with north (-Z) at the top:
//
//     houses   balloon       rotunda      lift lighthouse      the terrace, with the corridor under it
//     ---- ramp ---- door -- stairs -- arch -- ladder -- ledge
//          gym              fountain          jump pad  storehouse
//                            spawn            crates    wedges
//
// What the buildings and the level file must agree on is here. The player is a ball 1.6 m across, so every gap is
// either well over that or well under.
namespace amble::demo {
constexpr DVec3 north_west{-30, 0, -30};
constexpr DVec3 south_east{30, 0, 18};
constexpr double sea_level = -4;
constexpr double plaza_half_width = 12;
constexpr double terrace_edge = -14;
constexpr double terrace_height = 3.6;
constexpr double corridor_x = 8.5; ///< The middles of its two legs are this far either side.
constexpr double corridor_z = -20.5;
constexpr double corridor_width = 3;
constexpr double corridor_height = 3.1;

constexpr DVec3 fountain_place{0, 0, 1};
constexpr DVec3 lighthouse_place{23, terrace_height, -23};
constexpr double gallery_height = 8; ///< Above the terrace.
constexpr DVec3 lift_place{17.4, terrace_height, -23};
constexpr DVec3 balloon_place{-19.5, terrace_height, -18.8};
constexpr DVec3 ladder_foot{14.5, 0, terrace_edge};
constexpr DVec3 jump_pad_place{17, 0, 0};
constexpr DVec3 storehouse_roof{25.5, terrace_height, 1};
constexpr std::array<DVec3, 3> corridor_lamps{
    {{-corridor_x, 2.5, corridor_z}, {0, 2.5, corridor_z}, {corridor_x, 2.5, corridor_z}}};

// These are only in island.level.json. The gate closes a gap along Z; the seesaw and the bridge lie along X.
constexpr DVec3 carousel_place{-15.8, 0, -6.8};
constexpr DVec3 hoist_place{20.04, 0, 3.7};
constexpr DVec3 gate_place{plaza_half_width, 0, 1.5};
constexpr DVec3 gate_size{0.1, 2.5, 2.3};
constexpr DVec3 seesaw_place{18.2, 0, 8};
constexpr DVec3 seesaw_size{5.6, 0.12, 2};
constexpr double seesaw_height = 0.65;
constexpr DVec3 bridge_place{16.8, 0, -9};
constexpr double bridge_span = 5.6;
constexpr double bridge_height = 1.3;
constexpr int bridge_planks = 9;
constexpr DVec3 plank_size{bridge_span / bridge_planks, 0.08, 2.2};

void build_plaza(const Mason& mason);
void build_terrace(const Mason& mason);
void build_village(const Mason& mason);
void build_gym(const Mason& mason);
void build_yard(const Mason& mason);
void build_shore(const Mason& mason);
} // namespace amble::demo
