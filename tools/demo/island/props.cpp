#include "demo/craft/glb.hpp"
#include "demo/files.hpp"
#include "demo/island/furniture.hpp"
#include "demo/island/layout.hpp"

// The things that move. The level file gives each its colliders.
namespace amble::demo {
namespace {
// One metre along each side, about its middle.
void build_crate(const Mason& mason) {
    constexpr double inset = 0.44;
    mason.box(DVec3(-0.46), DVec3(0.46), timber.tinted(0xd4a66c));
    for (int side = 0; side < 4; ++side) {
        const Mason face = mason.at({}, side * 90);
        face.beam({inset, -0.5, inset}, {inset, 0.5, inset}, 0.12, timber);
        for (const double y : {-inset, inset}) face.beam({-0.38, y, inset}, {0.38, y, inset}, 0.12, timber);
        face.beam({-0.41, -0.41, 0.43}, {0.41, 0.41, 0.43}, 0.11, timber);
    }
}

void build_ball(const Mason& mason) {
    std::vector<Finish> gores;
    for (const Finish& color : {red_paint, cream_paint, blue_paint, cream_paint, yellow_paint, cream_paint})
        gores.insert(gores.end(), 3, color);
    mason.lathe(arc(0.45, -90, 90, 10), static_cast<int>(gores.size()), gores);
}

void build_target(const Mason& mason) {
    constexpr int bands = 5;
    for (int band = 0; band < bands; ++band)
        mason.lathe(arc(0.7, 180.0 * band / bands - 90, 180.0 * (band + 1) / bands - 90, 2), 14,
                    {band % 2 == 0 ? red_paint : cream_paint});
    mason.lathe({{0, -0.85}, {0.1, -0.85}, {0.03, -0.68}}, 6, {red_paint});
    mason.beam(upward(-0.85), upward(-1.7), 0.015, cream_paint);
}

void build_door(const Mason& mason) {
    mason.block({corridor_width + 0.2, corridor_height, 0.16}, blue_boards);
    for (const double y : {0.5, 2.0}) mason.at(upward(y)).block({corridor_width + 0.1, 0.14, 0.2}, iron);
    mason.at({0, 1.32, 0}, 0, 90).lathe({{0, -0.12}, {0.3, -0.1}, {0.3, 0.1}, {0, 0.12}}, 12, {brass});
}

// A deck on a glass shaft, which keeps anyone from getting under it.
void build_lift(const Mason& mason) {
    mason.box({-1.5, -0.2, -1.5}, {1.5, 0.05, 1.5}, timber);
    mason.box({-1.42, -gallery_height, -1.42}, {1.42, -0.2, 1.42}, {&stuff::glass, rgb(0x9fd4e6)});
    mason.lathe({{0.25, -gallery_height}, {0.25, -0.2}}, 10, {brass});
    for (int corner = 0; corner < 4; ++corner) {
        const Mason post = mason.at({}, corner * 90).at({1.42, 0, 1.42});
        post.beam(upward(-gallery_height), upward(1), 0.1, iron);
        post.at(upward(1.06)).lump(DVec3(0.1), 8, 0, brass);
    }
}

// Its basket is open towards +X.
void build_balloon(const Mason& mason) {
    constexpr double half = 1.4;
    constexpr double mouth = 3.9;
    mason.block({2 * half, 0.12, 2 * half}, timber);
    for (int side = 0; side < 4; ++side) {
        const Mason wall = mason.at({}, side * 90);
        wall.beam({half, 0, half}, {half, 0.95, half}, 0.16, dark_timber);
        wall.beam({half, 0.95, half}, {0.62, mouth, 0.62}, 0.04, dark_timber);
        if (side == 1) continue;
        wall.at({0, 0, half}).block({2 * half, 0.75, 0.1}, timber.tinted(0xd4a66c));
        wall.beam({-half, 0.8, half}, {half, 0.8, half}, 0.14, red_paint);
    }
    add_lantern(mason.at(upward(mouth - 0.2)));
    std::vector<DVec2> envelope{{0, mouth + 0.3}, {0.9, mouth}, {1.25, mouth + 0.8}};
    for (const DVec2& point : arc(3.3, -40, 90, 9)) envelope.push_back(point + DVec2{0, mouth + 4.6});
    mason.lathe(envelope, 32,
                {red_paint, red_paint, cream_paint, cream_paint, yellow_paint, yellow_paint, cream_paint, cream_paint});
}

// A capsule with a visor and a hat, facing -Z as characters do.
void build_walker(const Mason& mason, const Finish& coat, double radius, double height) {
    std::vector<DVec2> profile;
    for (const DVec2& point : arc(radius, -90, 0, 4)) profile.push_back(point + DVec2{0, radius});
    for (const DVec2& point : arc(radius, 0, 90, 4)) profile.push_back(point + DVec2{0, height - radius});
    mason.lathe(profile, 16, {coat});
    const Mason head = mason.at(upward(height - radius * 1.1));
    head.at({0, 0, -radius * 0.55}).lump(DVec3{0.72, 0.42, 0.55} * radius, 10, 0, iron);
    for (const double side : {-1.0, 1.0}) {
        head.at(DVec3{side * 0.27, 0.03, -1.03} * radius).lump(DVec3{0.1, 0.15, 0.06} * radius, 6, 0, lamplight);
        mason.at({side * radius, height * 0.42, 0}).lump({radius * 0.22, height * 0.16, radius * 0.3}, 8, 0, coat);
    }
    std::vector<DVec2> hat{{0, 0}, {1.25, 0}, {0.7, 0.12}, {0.6, 0.5}, {0, 0.55}};
    for (DVec2& point : hat) point *= radius;
    mason.at(upward(height - radius * 0.35)).lathe(hat, 14, {whitewash.tinted(0xecd08c)});
}
} // namespace

void add_props(Files& files) {
    const auto add = [&](const std::string& name, const std::function<void(const Mason&)>& build) {
        Faces faces;
        build(Mason(faces));
        for (Face& face : faces) face.finish.role = Role::solid;
        files["demo/" + name + ".glb"] = glb_of(faces);
    };
    add("crate", build_crate);
    add("ball", build_ball);
    add("target", build_target);
    add("door", build_door);
    add("lift", build_lift);
    add("balloon", build_balloon);
    add("guard", [](const Mason& mason) { build_walker(mason, blue_paint, 0.4, 1.6); });
    add("tourist", [](const Mason& mason) { build_walker(mason, red_paint.tinted(0x48b090), 0.4, 1.4); });
    add("pup", [](const Mason& mason) { build_walker(mason, red_paint.tinted(0xf08838), 0.3, 0.75); });
}
} // namespace amble::demo
