#pragma once
#include "demo/craft/mason.hpp"

// Things that the island has several of. Each stands on the mason's origin, or hangs there, and faces +Z.
namespace amble::demo {
constexpr unsigned leaf_green = 0x6f9c45;
constexpr unsigned olive_green = 0x93a874;
constexpr unsigned blossom_pink = 0xf0509c;
constexpr unsigned blossom_violet = 0xa48ae6;

/// A cloud of leaves about the origin.
void add_leaves(const Mason& mason, const DVec3& radii, int count, unsigned color);
void add_bush(const Mason& mason, double radius, unsigned color);
/// A flowering climber that spills from the origin down a wall.
void add_creeper(const Mason& mason, double width, double drop);
void add_tree(const Mason& mason, unsigned color);
void add_cypress(const Mason& mason, double height);
void add_pot(const Mason& mason, unsigned color);

/// A line of text, centred, with capitals of that height.
void add_text(const Mason& mason, std::string_view text, double height, unsigned color = 0xfff6e0);
/// A board with its bottom edge at the origin. The first line is its title. Returns its width.
double add_board(const Mason& mason, const std::vector<std::string_view>& lines);
/// A board on two posts.
void add_sign(const Mason& mason, const std::vector<std::string_view>& lines);

void add_lantern(const Mason& mason);
void add_lamp_post(const Mason& mason);
void add_bench(const Mason& mason);
void add_bunting(const Mason& mason, const DVec3& from, const DVec3& to);
/// A low wall along +X, with a pier at each end and more between.
void add_parapet(const Mason& mason, double length);
/// A ring of stones around an opening whose half-round top is centred on the origin.
void add_archway(const Mason& mason, double radius, double jamb_height);
void add_window(const Mason& mason, const Finish& shutters);
void add_door(const Mason& mason, const Finish& boards);
} // namespace amble::demo
