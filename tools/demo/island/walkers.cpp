#include "demo/craft/glb.hpp"
#include "demo/files.hpp"
#include "demo/island/furniture.hpp"

// The characters of island.level.json, with legs and with idle, walk and run clips. They face -Z.
namespace amble::demo {
namespace {
struct Figure {
    Finish coat;
    double radius;
    double height;
    double hip; ///< The height at which the legs join the body.
};

// A capsule with a visor and a hat, about the hips.
void build_trunk(const Mason& mason, const Figure& figure) {
    const double radius = figure.radius, bottom = -0.2 * radius, top = figure.height - figure.hip;
    std::vector<DVec2> profile;
    for (const DVec2& point : arc(radius, -90, 0, 4)) profile.push_back(point + DVec2{0, bottom + radius});
    for (const DVec2& point : arc(radius, 0, 90, 4)) profile.push_back(point + DVec2{0, top - radius});
    mason.lathe(profile, 16, {figure.coat});
    const Mason head = mason.at(upward(top - radius * 0.9));
    head.at({0, 0, -radius * 0.55}).lump(DVec3{0.72, 0.42, 0.55} * radius, 10, 0, iron);
    for (const double side : {-1.0, 1.0})
        head.at(DVec3{side * 0.27, 0.03, -1.03} * radius).lump(DVec3{0.1, 0.15, 0.06} * radius, 6, 0, lamplight);
    std::vector<DVec2> hat{{0, 0}, {1.25, 0}, {0.7, 0.12}, {0.6, 0.5}, {0, 0.55}};
    for (DVec2& point : hat) point *= radius;
    mason.at(upward(top - radius * 0.35)).lathe(hat, 14, {whitewash.tinted(0xecd08c)});
}

std::string walker_glb(const Figure& figure) {
    const double radius = figure.radius;
    AnimatedModel model;
    const int trunk =
        model.add_part("trunk", -1, upward(figure.hip), [&](const Mason& mason) { build_trunk(mason, figure); });
    std::vector<std::pair<int, double>> limbs; // Each with the sign of its swing.
    for (const double side : {-1.0, 1.0}) {
        const int leg = model.add_part("leg", -1, {side * 0.42 * radius, figure.hip, 0}, [&](const Mason& mason) {
            mason.beam(upward(0.3 * radius), upward(0.15 * radius - figure.hip), 0.26 * radius, iron);
            mason.at({0, 0.17 * radius - figure.hip, -0.15 * radius})
                .lump(DVec3{0.26, 0.17, 0.42} * radius, 8, 0, figure.coat);
        });
        const double reach = 0.3 * (figure.height - figure.hip);
        const int arm = model.add_part("arm", trunk, {side * 1.08 * radius, 1.8 * reach, 0}, [&](const Mason& mason) {
            mason.at(upward(-0.7 * reach)).lump({0.18 * radius, 0.8 * reach, 0.24 * radius}, 8, 0, figure.coat);
        });
        limbs.insert(limbs.end(), {{leg, side}, {arm, -side}});
    }

    const auto add_gait = [&](const char* name, double seconds, double swing, double bounce) {
        constexpr int keys = 16;
        Clip clip{.name = name};
        for (const auto& [limb, sign] : limbs)
            clip.tracks.push_back(turning(limb, seconds, keys, [&, degrees = sign * swing](double share) {
                return rotation_from(0, degrees * on_circle(1, 360 * share).y);
            }));
        clip.tracks.push_back(moving(trunk, seconds, keys, [&](double share) {
            return upward(figure.hip * (1 + bounce * on_circle(1, 720 * share).x));
        }));
        model.clips.push_back(std::move(clip));
    };
    // Short legs take quick steps.
    add_gait("idle", 5, 0, 0.02);
    add_gait("walk", 1.5 * figure.hip, 32, 0.04);
    add_gait("run", 1.0 * figure.hip, 52, 0.09);
    return glb_of(model);
}
} // namespace

void add_walker_models(Files& files) {
    files["demo/walking-guard.glb"] = walker_glb({blue_paint, 0.36, 1.6, 0.55});
    files["demo/walking-tourist.glb"] = walker_glb({red_paint.tinted(0x48b090), 0.36, 1.4, 0.48});
    files["demo/walking-pup.glb"] = walker_glb({red_paint.tinted(0xf08838), 0.26, 0.78, 0.28});
    files["demo/walking-player.glb"] = walker_glb({red_paint.tinted(0xf09a48), 0.58, 1.6, 0.52});
}
} // namespace amble::demo
