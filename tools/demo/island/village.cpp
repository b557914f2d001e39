#include "demo/island/furniture.hpp"
#include "demo/island/layout.hpp"

namespace amble::demo {
namespace {
constexpr double storey_height = 3.1;

struct House {
    double width;
    double depth;
    int storeys;
    Finish walls;
    Finish joinery;
    bool pitched;
};

void add_pitched_roof(const Mason& eaves, const House& house) {
    const double half = house.depth / 2;
    const double ridge = half * 0.5;
    const double reach = house.width / 2;
    const Mason gable = eaves.at({0, 0, -half}, 90);
    gable.prism({{-half, 0}, {half, 0}, {0, ridge}}, -reach, reach, house.walls);
    for (const double yaw : {0.0, 180.0})
        gable.at({}, yaw).prism({{0, ridge}, {half + 0.4, -0.2}, {half + 0.4, -0.06}, {0, ridge + 0.14}}, -reach - 0.25,
                                reach + 0.25, {&stuff::roof});
    gable.at({0, 0, reach - 1.2}).block({0.7, ridge + 0.9, 0.7}, house.walls.trim());
    gable.at({0, ridge + 0.9, reach - 1.2}).block({0.9, 0.12, 0.9}, clay.trim());
}

// The origin is the middle of its front.
void add_house(const Mason& mason, const House& house) {
    const double height = house.storeys * storey_height + 0.4;
    const double half = house.width / 2;
    mason.box({-half, 0, -house.depth}, {half, height, 0}, house.walls);
    mason.box({-half - 0.04, 0, -house.depth}, {half + 0.04, 0.5, 0.04}, sandstone.trim());
    if (house.pitched)
        add_pitched_roof(mason.at(upward(height)), house);
    else
        mason.box({-half - 0.12, height, -house.depth - 0.12}, {half + 0.12, height + 0.18, 0.12}, limestone);

    add_door(mason.at({0, 0, 0.04}), house.joinery);
    add_pot(mason.at({1.35, 0, 0.4}), blossom_pink);
    for (int storey = 0; storey < house.storeys; ++storey) {
        const double sill = storey * storey_height + 1.15;
        for (const double side : {-1.0, 1.0}) {
            add_window(mason.at({side * (half - 1.25), sill, 0}), house.joinery);
            add_window(mason.at({side * half, sill, -house.depth / 2}, side * 90), house.joinery);
            if (storey > 0)
                add_leaves(mason.at({side * (half - 1.25), sill - 0.1, 0.2}), {0.45, 0.08, 0.1}, 9, blossom_pink);
        }
    }
}

void add_belfry(const Mason& mason) {
    constexpr double radius = 0.55;
    for (const double x : {-radius - 0.45, radius}) mason.box({x, 0, -0.5}, {x + 0.45, 2.1, 0}, whitewash.trim());
    mason.at(upward(1.3)).arch(radius, 0.8, 0.5, whitewash.trim());
    mason.prism({{-1.15, 2.1}, {1.15, 2.1}, {0, 2.7}}, -0.56, 0.06, limestone.trim());
    mason.at({0, 0.95, -0.25})
        .lathe({{0, 0.1}, {0.34, 0}, {0.23, 0.2}, {0.18, 0.5}, {0.03, 0.62}, {0.03, 0.9}}, 10, {brass.trim()});
}

void add_rotunda(const Mason& mason) {
    constexpr double half = 4;
    constexpr double depth = 6;
    constexpr double height = 5;
    mason.box({-half, 0, -depth}, {half, height, 0}, whitewash);
    mason.box({-half - 0.15, height, -depth - 0.15}, {half + 0.15, height + 0.25, 0.15}, limestone);
    for (const double side : {-1.0, 1.0}) {
        mason.at({side * (half - 0.25), 0, -0.15}).block({0.6, height, 0.5}, limestone.trim());
        add_window(mason.at({side * 2.3, 1.5, 0}), blue_boards);
        add_belfry(mason.at({side * (half - 1), height + 0.25, 0}));
        add_cypress(mason.at({side * (half + 1.1), 0, 0.6}), 7.5);
    }
    add_door(mason, blue_boards);
    mason.at({0, 3.7, 0}, 0, 90).lathe({{0.7, 0}, {0.7, 0.1}, {0.5, 0.1}, {0.5, 0.03}}, 16, {limestone.trim()});
    mason.at({0, 3.7, 0.03}, 0, 90).lathe({{0.5, 0}, {0, 0}}, 16, {blue_paint.trim(), yellow_paint.trim()});

    const Mason drum = mason.at({0, height + 0.25, -depth / 2 - 0.2});
    drum.lathe({{2.6, 0}, {2.6, 1.6}, {2.78, 1.6}, {2.78, 1.8}, {0, 1.8}}, 24, {whitewash});
    drum.at(upward(1.8)).lathe(arc(2.55, 0, 90, 8), 24, {blue_paint});
    drum.at(upward(4.3)).lathe({{0.2, 0}, {0.06, 0.25}, {0.18, 0.45}, {0.04, 0.65}, {0, 1.3}}, 8, {brass.trim()});
}

void add_gallery(const Mason& mason) {
    constexpr double radius = 4;
    constexpr int posts = 20;
    mason.lathe({{2.2, -1.2}, {2.8, -0.6}, {radius, -0.25}, {radius, 0}, {0, 0}}, posts, {limestone});
    mason.box({lift_place.x + 1.5 - lighthouse_place.x, -0.25, -1.4}, {-3.4, -0.005, 1.4}, limestone);
    // The railing starts and ends at the lift, in the west.
    const auto post = [&](int i, double height) { return around(radius - 0.1, 270 + 24 + i * 312.0 / posts, height); };
    for (int i = 0; i <= posts; ++i) {
        mason.beam(post(i, 0), post(i, 0.9), 0.06, iron);
        if (i < posts) mason.beam(post(i, 0.9), post(i + 1, 0.9), 0.08, iron);
    }
    mason.lathe({{1.4, 0}, {1.4, 1}, {0, 1}}, 16, {whitewash});
    mason.lathe({{1.3, 1}, {1.3, 2.8}}, 16, {{&stuff::glass, rgb(0xbfe4f0)}});
    for (int bar = 0; bar < 8; ++bar)
        mason.beam(around(1.3, bar * 45, 1), around(1.3, bar * 45, 2.8), 0.08, iron.trim());
    mason.at(upward(1.8)).lump({0.5, 0.7, 0.5}, 10, 0, lamplight);
    mason.lathe({{0, 2.8}, {1.7, 2.8}, {1.1, 3.5}, {0.15, 4.1}, {0, 5}}, 16, {red_paint});
}

void add_lighthouse(const Mason& mason) {
    constexpr int bands = 5;
    const auto on_wall = [](int band) { return DVec2{2.9 - 0.14 * band, 0.7 + (gallery_height - 1.9) * band / bands}; };
    mason.lathe({{3.05, 0}, {3.05, 0.7}, {0, 0.7}}, 24, {sandstone});
    for (int band = 0; band < bands; ++band)
        mason.lathe({on_wall(band), on_wall(band + 1)}, 24, {band % 2 == 0 ? whitewash : whitewash.tinted(0xd8503f)});
    mason.box({-1.15, 0, 2}, {1.15, 2.9, 3.15}, whitewash);
    add_door(mason.at({0, 0, 3.15}), blue_boards);
    add_gallery(mason.at(upward(gallery_height)));
}

void add_pergola(const Mason& mason) {
    for (const double z : {-1.5, 1.5}) {
        for (const double x : {-2.6, 2.6}) mason.at({x, 0, z}).block({0.32, 2.8, 0.32}, whitewash);
        mason.beam({-3.1, 2.88, z}, {3.1, 2.88, z}, 0.16, dark_timber.trim());
    }
    for (int rafter = -4; rafter <= 4; ++rafter)
        mason.beam({rafter * 0.68, 3, -1.9}, {rafter * 0.68, 3, 1.9}, 0.1, dark_timber.trim());
    add_leaves(mason.at(upward(3.15)), {2.6, 0.1, 1.5}, 36, leaf_green);
    add_leaves(mason.at(upward(3.3)), {2.9, 0.3, 1.8}, 60, blossom_pink);
}
} // namespace

void build_village(const Mason& mason) {
    const Mason terrace = mason.at(upward(terrace_height));
    const auto house_at = [&](double x, const House& house) {
        add_house(terrace.at({x, 0, north_west.z + house.depth}), house);
    };
    constexpr Finish green_boards = blue_boards.tinted(0x3f9484);
    house_at(-26.2, {7.6, 6, 2, whitewash, blue_boards, true});
    house_at(-18.9, {7, 5.2, 1, whitewash.tinted(0xf6d592), green_boards, false});
    house_at(-11.7, {7.4, 6, 2, whitewash.tinted(0xf4bca4), blue_boards, true});
    house_at(10.2, {7, 5.4, 2, whitewash.tinted(0xf9e2ac), green_boards, true});
    add_rotunda(terrace.at({0, 0, north_west.z + 6}));
    add_pergola(terrace.at({-9, 0, -18.6}));
    add_lighthouse(mason.at(lighthouse_place));
    add_cypress(terrace.at({-29, 0, -15.6}), 6.5);
    add_cypress(terrace.at({29, 0, -15.6}), 6);

    mason.at(lift_place).block({3.5, 0.02, 3.5}, yellow_paint.trim());
    add_sign(terrace.at({17.4, 0, -26}), {"LIFT", "STAND ON IT"});
    mason.at(balloon_place).lathe({{2.7, 0.012}, {2.4, 0.012}}, 24, {red_paint.trim(), cream_paint.trim()});
    add_sign(terrace.at({-15.6, 0, -22}, 60), {"BALLOON", "STEP IN AND SHOOT", "THE RED TARGETS"});
}
} // namespace amble::demo
