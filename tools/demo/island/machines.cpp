#include "demo/craft/glb.hpp"
#include "demo/files.hpp"
#include "demo/island/furniture.hpp"
#include "demo/island/layout.hpp"

// What only island.level.json has: the keyframed machines, and the parts that it hangs on joints.
namespace amble::demo {
namespace {
void build_carousel_deck(const Mason& mason) {
    constexpr double radius = 2.7, eaves = 3.2;
    mason.lathe(
        {{radius, 0.02}, {radius, 0.25}, {0.3, 0.25}}, 24,
        {yellow_paint, yellow_paint, cream_paint, cream_paint, blue_paint, blue_paint, cream_paint, cream_paint});
    mason.lathe({{0.3, 0.25}, {0.22, 0.6}, {0.22, eaves}}, 12, {brass});
    mason.lathe({{0, eaves}, {radius, eaves}, {radius, eaves + 0.25}, {0, eaves + 1.3}}, 24,
                {red_paint, red_paint, cream_paint, cream_paint});
    mason.at(upward(eaves + 1.4)).lump(DVec3(0.2), 8, 0, brass.trim());
}

// It hangs from the roof, out of the riders' way.
void build_carousel_lantern(const Mason& mason) {
    mason.beam(upward(0.2), upward(1.1), 0.03, iron.trim());
    mason.lump({0.22, 0.26, 0.22}, 8, 0, lamplight);
}

void add_carousel(AnimatedModel& model) {
    constexpr double period = 10;
    const int deck = model.add_part("carousel", -1, carousel_place, build_carousel_deck);
    Clip clip{.name = "carousel"};
    clip.tracks.push_back(turning(deck, period, 8, [](double share) { return rotation_from(360 * share); }));
    for (int i = 0; i < 4; ++i) {
        const DVec3 place = around(2, 90 * i, 2.55);
        const int lantern = model.add_part("carousel lantern", deck, place, build_carousel_lantern);
        clip.tracks.push_back(moving(lantern, period, 60, [&](double share) {
            return place + upward(0.25 * on_circle(1, 3 * 360 * share + 180 * i).y);
        }));
    }
    model.clips.push_back(std::move(clip));
}

// A deck on a column as wide as itself, which keeps anyone from getting under it.
void build_hoist(const Mason& mason) {
    constexpr double half = 1.1;
    mason.box({-half, -0.15, -half}, {half, 0.06, half}, timber);
    mason.box({0.04 - half, -terrace_height, 0.04 - half}, {half - 0.04, -0.15, half - 0.04}, blue_boards);
    add_text(mason.at(upward(0.07), -90, -90), "E", 0.8);
}

void add_hoist(AnimatedModel& model) {
    const int hoist = model.add_part("hoist", -1, hoist_place, build_hoist);
    const auto eased = [](double share) {
        return hoist_place + upward((terrace_height - 0.06) * share * share * (3 - 2 * share));
    };
    model.clips.push_back({"hoist", {moving(hoist, 3, 45, eased)}});
}

void build_gateway(const Mason& mason) {
    const double half = gate_size.z / 2 + 0.06;
    for (const double side : {-1.0, 1.0}) mason.at({0, 0, side * (half + 0.25)}).block({0.5, 3, 0.5}, sandstone);
    mason.at(upward(3)).block({0.7, 0.35, 2 * half + 1.3}, limestone);
    add_board(mason.at({-0.37, 3.02, 0}, -90), {"PUSH"});
}

// One end of the rope bridge: a deck that starts at the origin, and a ramp down from it along +X.
void build_abutment(const Mason& mason) {
    const double half = plank_size.z / 2;
    mason.prism({{0, 0}, {3.2, 0}, {0.9, bridge_height}, {0, bridge_height}}, -half, half, timber);
    for (const double side : {-1.0, 1.0})
        mason.beam({0.15, 0, side * (half + 0.1)}, {0.15, bridge_height + 1, side * (half + 0.1)}, 0.18, dark_timber);
}

void build_fixtures(const Mason& mason) {
    build_gateway(mason.at(gate_place));
    for (const double yaw : {0.0, 180.0}) build_abutment(mason.at(bridge_place, yaw).at({bridge_span / 2, 0, 0}));
    mason.at(seesaw_place).prism({{-0.45, 0}, {0.45, 0}, {0, seesaw_height - 0.12}}, -0.9, 0.9, blue_paint);
    add_sign(mason.at(carousel_place + DVec3{3, 0, -2.6}, 60), {"CAROUSEL", "STEP ON"});
    add_sign(mason.at(hoist_place + DVec3{-2.6, 0, 1.4}, -70), {"HOIST", "STAND ON IT", "AND PRESS E"});
}

// These three are about their middles.
void build_gate(const Mason& mason) {
    mason.box(-gate_size / 2.0, gate_size / 2.0, blue_boards);
    for (const double y : {-0.7, 0.7})
        mason.box({-0.07, y - 0.06, -gate_size.z / 2}, {0.07, y + 0.06, gate_size.z / 2 - 0.2}, iron);
    mason.at({0, 0, gate_size.z / 2 - 0.25}).lump({0.14, 0.09, 0.09}, 8, 0, brass);
}

void build_seesaw(const Mason& mason) {
    mason.box(-seesaw_size / 2.0, seesaw_size / 2.0, timber);
    for (const double side : {-1.0, 1.0})
        mason.at({side * (seesaw_size.x / 2 - 0.3), 0, 0})
            .box({-0.31, -0.07, -seesaw_size.z / 2 - 0.01}, {0.31, 0.07, seesaw_size.z / 2 + 0.01}, red_paint);
}

void build_plank(const Mason& mason) {
    const Finish rope = whitewash.tinted(0xd8bf86);
    const DVec3 half = plank_size / 2.0;
    mason.box(DVec3{0.04, 0, 0} - half, half - DVec3{0.04, 0, 0}, timber.tinted(0xd4a66c));
    for (const double z : {-half.z, half.z}) {
        for (const double y : {0.0, 0.8}) mason.beam({-half.x - 0.05, y, z}, {half.x + 0.05, y, z}, 0.05, rope);
        mason.beam({0, 0, z}, {0, 0.8, z}, 0.03, rope);
    }
}
} // namespace

void add_machine_models(Files& files) {
    AnimatedModel machines;
    machines.add_part("fixtures", -1, DVec3(0), build_fixtures);
    add_carousel(machines);
    add_hoist(machines);
    files["demo/machines.glb"] = glb_of(machines);
    for (const auto& [name, build] :
         {std::pair("gate", &build_gate), {"seesaw", &build_seesaw}, {"plank", &build_plank}}) {
        Faces faces;
        build(Mason(faces));
        files[std::string("demo/") + name + ".glb"] = glb_of(faces);
    }
}
} // namespace amble::demo
