#include "amble/geometry/angles.hpp"
#include "amble/support/json.hpp"
#include "demo/files.hpp"
#include "demo/island/layout.hpp"

namespace amble::demo {
namespace {
using Keys = std::initializer_list<std::pair<std::string_view, Json>>;

// To the millimetre, so that the file reads as if typed.
Json point(const DVec3& v) {
    const DVec3 rounded = glm::round(v * 1000.0) / 1000.0 + 0.0;
    return Json::array({rounded.x, rounded.y, rounded.z});
}

Json keys(Keys members) {
    return Json::object(members);
}

Json thing(const std::string& name, const DVec3& position, Keys rest) {
    Json object = keys({{"name", name}, {"position", point(position)}});
    for (const auto& [key, value] : rest) object.add(key, value);
    return object;
}

// Unseen walls above the parapets, so that nobody can leave the island.
void add_limits(Json& objects) {
    constexpr double height = 60;
    constexpr double thickness = 2;
    const DVec3 middle = (north_west + south_east) / 2.0 + upward(height / 2 - 1);
    const DVec3 span = south_east - north_west + 2 * thickness;
    const auto wall = [&](const char* name, const DVec3& offset, const DVec3& size) {
        objects.add(thing(name, middle + offset,
                          {{"mesh", keys({{"shape", "box"}, {"size", point(size)}})}, {"visible", false}}));
    };
    const DVec3 out = (span - thickness) / 2.0 - 0.3;
    wall("north limit", {0, 0, -out.z}, {span.x, height, thickness});
    wall("south limit", {0, 0, out.z}, {span.x, height, thickness});
    wall("west limit", {-out.x, 0, 0}, {thickness, height, span.z});
    wall("east limit", {out.x, 0, 0}, {thickness, height, span.z});
}

void add_lights(Json& objects, int version) {
    const double unit = version == 1 ? 1 : 683; // From version 2, lights are in lux and candela.
    objects.add(keys({{"name", "sun"},
                      {"rotation", point({-38, -48, 0})},
                      {"light", keys({{"kind", "sun"}, {"color", "#ffefd6"}, {"intensity", 4 * unit}})}}));
    for (const DVec3& lamp : corridor_lamps)
        objects.add(thing(
            "lantern", lamp - upward(0.3),
            {{"light", keys({{"kind", "point"}, {"color", "#ffc88c"}, {"intensity", 14 * unit}, {"range", 6.5}})}}));
}

Json points(std::initializer_list<DVec3> places, const DVec3& start = DVec3(0)) {
    Json list = Json::array();
    for (const DVec3& place : places) list.add(point(place - start));
    return list;
}

Json box(const DVec3& size, const DVec3& offset, bool trigger = false) {
    Json collider = keys({{"shape", "box"}, {"size", point(size)}, {"offset", point(offset)}});
    if (trigger) collider.add("trigger", true);
    return collider;
}

Json cue(const std::string& name, double distance) {
    return keys(
        {{"file", "demo/sounds/" + name + ".wav"}, {"distance", distance}, {"volume", 0.6}, {"autoplay", false}});
}

void add_ambience(Json& objects) {
    const auto loop = [](const std::string& name, double volume, bool positional) {
        return keys(
            {{"file", "demo/sounds/" + name + ".wav"}, {"volume", volume}, {"loop", true}, {"positional", positional}});
    };
    objects.add(
        keys({{"name", "ambience"}, {"sound", Json::array({loop("waves", 0.12, false), loop("music", 0.13, false)})}}));
    objects.add(thing("fountain", fountain_place + upward(1), {{"sound", loop("fountain", 0.35, true)}}));
}

void add_machines(Json& objects) {
    const DVec3 door{-corridor_x, 0, terrace_edge - 0.7};
    objects.add(thing("door trigger", door, {{"collider", box({corridor_width, 2.5, 6}, upward(1.25), true)}}));
    objects.add(thing("door", door,
                      {{"model", "demo/door.glb"},
                       {"collider", box({corridor_width + 0.2, corridor_height, 0.2}, upward(corridor_height / 2))},
                       {"rail", keys({{"points", points({{-corridor_width - 0.05, 0, 0}})},
                                      {"mode", "hold"},
                                      {"speed", 4},
                                      {"acceleration", 10},
                                      {"wait", 0.1},
                                      {"trigger", "door trigger"}})},
                       {"sound", cue("rumble", 5)}}));

    // The trigger stands still and fills the shaft, so that a jump on the way up does not send the lift back.
    const double shaft = gallery_height + 1.5;
    objects.add(thing("lift trigger", lift_place, {{"collider", box({0.8, shaft, 0.8}, upward(shaft / 2), true)}}));
    objects.add(thing("lift", lift_place,
                      {{"model", "demo/lift.glb"},
                       {"collider", box({3, gallery_height, 3}, upward(0.05 - gallery_height / 2))},
                       {"rail", keys({{"points", points({upward(gallery_height - 0.05)})},
                                      {"mode", "hold"},
                                      {"speed", 2.5},
                                      {"wait", 0.8},
                                      {"trigger", "lift trigger"}})},
                       {"sound", cue("rumble", 4)}}));

    objects.add(thing("ladder", ladder_foot, {{"ladder", keys({{"height", terrace_height}, {"width", 1.1}})}}));
    objects.add(thing("jump pad", jump_pad_place,
                      {{"collider", box({1.3, 0.3, 1.3}, upward(0.15), true)},
                       {"jump-pad", keys({{"height", 2.5}, {"target", point(storehouse_roof - jump_pad_place)}})},
                       {"sound", cue("spring", 5)}}));
}

void add_ride(Json& objects) {
    const Json route = points({balloon_place + upward(2.5),
                               {-20, 7.5, -11},
                               {-21, 7, 2},
                               {-13, 7, 12},
                               {3, 6.5, 13},
                               {17, 7, 9},
                               {19, 8, -4},
                               {7, 8.5, -10},
                               {-9, 8.5, -11},
                               {-17.5, 8, -16.5},
                               balloon_place + upward(2),
                               balloon_place},
                              balloon_place);
    const Json basket = Json::array({box({2.8, 0.12, 2.8}, upward(0.06)), box({0.14, 0.9, 2.9}, {-1.4, 0.45, 0}),
                                     box({2.9, 0.9, 0.14}, {0, 0.45, -1.4}), box({2.9, 0.9, 0.14}, {0, 0.45, 1.4})});
    objects.add(thing(
        "balloon", balloon_place,
        {{"model", "demo/balloon.glb"},
         {"collider", basket},
         {"rail",
          keys({{"points", route}, {"mode", "ride"}, {"speed", 4}, {"acceleration", 1.5}, {"trigger", "basket"}})},
         {"sound", cue("burner", 5)},
         {"children",
          Json::array({keys({{"name", "basket"}, {"collider", box({0.8, 2, 1}, {-0.4, 1.1, 0}, true)}})})}}));

    constexpr std::array<DVec3, 7> targets{
        {{-27, 8.5, -3}, {-14, 6, 3}, {-8, 8, 16.8}, {9, 7.5, 4}, {26, 8, 9}, {12, 11, -16}, {-3, 7.5, -4}}};
    for (std::size_t i = 0; i < targets.size(); ++i) {
        const std::string number = std::to_string(i + 1);
        const Json ball = keys({{"name", "bullseye " + number},
                                {"model", "demo/target.glb"},
                                {"collider", keys({{"shape", "sphere"}, {"radius", 0.7}})}});
        const Json star =
            keys({{"name", "star " + number},
                  {"active", false},
                  {"sprite", keys({{"image", "demo/textures/star.png"}, {"size", Json::array({1.6, 1.6})}})}});
        objects.add(thing(
            "target " + number, targets[i],
            {{"target", keys({{"reset", 30}})}, {"sound", cue("chime", 15)}, {"children", Json::array({ball, star})}}));
    }
}

// Three wedges on blocks make one ramp, from whose top the balls can be rolled at the crates.
void add_wedges(Json& objects, const DVec3& foot) {
    constexpr DVec3 piece{3, 0.5, 1.8}; // Across, up and along.
    const auto add = [&](const char* shape, const char* color, const DVec3& size, double along, double base) {
        const Json mesh = keys({{"shape", shape},
                                {"size", point(size)},
                                {"color", color},
                                {"roughness", 0.6},
                                {"texture", "demo/textures/grid.jpg"}});
        objects.add(thing(std::string("ramp ") + shape, foot + DVec3{along, base + size.y / 2, 0},
                          {{"rotation", point({0, -90, 0})}, {"mesh", mesh}}));
    };
    constexpr std::array colors{"#62c0a4", "#ffc65a", "#f2705a"};
    for (int i = 0; i < 3; ++i) {
        add("wedge", colors.at(i), piece, (i + 0.5) * piece.z, i * piece.y);
        add("box", "#f4f0e6", {piece.x, (i + 1) * piece.y, piece.z}, (i + 1.5) * piece.z, 0);
    }
    for (const double side : {-0.98, 0.0, 0.98}) {
        objects.add(thing("ball", foot + DVec3{3.4 * piece.z, 3 * piece.y + 0.45, side},
                          {{"model", "demo/ball.glb"},
                           {"collider", keys({{"shape", "sphere"}, {"radius", 0.45}})},
                           {"rigidbody", keys({{"mass", 12}, {"restitution", 0.5}})}}));
    }
}

void add_crates(Json& objects, const DVec3& middle) {
    constexpr int rows = 3;
    for (int row = 0; row < rows; ++row) {
        for (int i = 0; i < rows - row; ++i) {
            const DVec3 place = middle + DVec3{0, row + 0.5, (i - (rows - row - 1) / 2.0) * 1.15};
            objects.add(thing(row == rows - 1 ? "top crate" : "crate", place,
                              {{"model", "demo/crate.glb"},
                               {"collider", keys({{"shape", "box"}, {"size", 1}})},
                               {"rigidbody", keys({{"mass", 15}})}}));
        }
    }
}

void add_gate(Json& objects) {
    // A spring closes it again, from either side.
    const Json hinge = keys({{"type", "hinge"},
                             {"anchor", point({0, 0, -gate_size.z / 2})},
                             {"min", -100},
                             {"max", 100},
                             {"stiffness", 60},
                             {"damping", 70}});
    objects.add(thing("gate", gate_place + upward(gate_size.y / 2 + 0.1),
                      {{"model", "demo/gate.glb"},
                       {"collider", box(gate_size - DVec3{0, 0, 0.1}, DVec3(0))},
                       {"rigidbody", keys({{"mass", 25}})},
                       {"joint", hinge}}));
}

void add_seesaw(Json& objects) {
    // Its centre of mass is a little to the west, so that it comes to rest with that end down.
    const Json body = keys({{"mass", 60}, {"center-of-mass", point({-0.2, 0, 0})}});
    const Json hinge =
        keys({{"type", "hinge"}, {"axis", point({0, 0, 1})}, {"min", -12}, {"max", 12}, {"damping", 150}});
    objects.add(thing("seesaw", seesaw_place + upward(seesaw_height),
                      {{"model", "demo/seesaw.glb"},
                       {"collider", box(seesaw_size, DVec3(0))},
                       {"rigidbody", body},
                       {"joint", hinge}}));
}

// The planks are laid along the parabola in which they will hang, with a hinge between each and the next.
void add_bridge(Json& objects) {
    constexpr double sag = 0.4;
    const auto hinge_place = [](int i) {
        const double along = 2.0 * i / bridge_planks - 1;
        return bridge_place +
               DVec3{along * bridge_span / 2, bridge_height - plank_size.y / 2 - sag * (1 - along * along), 0};
    };
    const auto name = [](int i) { return "plank " + std::to_string(i + 1); };
    for (int i = 0; i < bridge_planks; ++i) {
        const DVec3 span = hinge_place(i + 1) - hinge_place(i);
        const auto hinge = [&](double side) {
            return keys({{"type", "hinge"},
                         {"anchor", point({side * length(span) / 2, 0, 0})},
                         {"axis", point({0, 0, 1})},
                         {"damping", 15}});
        };
        Json west = hinge(-1);
        if (i > 0) west.add("connected", name(i - 1));
        Json joints = Json::array({west});
        if (i == bridge_planks - 1) joints.add(hinge(1));
        objects.add(thing(name(i), hinge_place(i) + span / 2.0,
                          {{"rotation", point({0, 0, arc_tangent(span.y, span.x)})},
                           {"model", "demo/plank.glb"},
                           {"collider", box(plank_size - DVec3{0.06, 0, 0}, DVec3(0))},
                           {"rigidbody", keys({{"mass", 15}})},
                           {"joint", joints}}));
    }
}

// `models` is what the names of their files start with.
void add_walkers(Json& objects, const std::string& models) {
    const auto add = [&](const std::string& name, const DVec3& feet, DVec2 size, const char* brain,
                         const Json& orders) {
        objects.add(thing(name, feet,
                          {{"model", models + name + ".glb"},
                           {"character", keys({{"radius", size.x}, {"height", size.y}})},
                           {brain, orders}}));
    };
    add("guard", fountain_place + DVec3{-4.2, 0, 4.2}, {0.4, 1.6}, "patrol",
        keys({{"points", points({{0, 0, -8.4}, {8.4, 0, -8.4}, {8.4, 0, 0}})}, {"pace", 0.4}}));
    add("tourist", {8, terrace_height, -21.5}, {0.4, 1.4}, "wander", keys({{"range", 2.5}}));
    add("pup", {-6.5, 0, 15.5}, {0.3, 0.75}, "follow", keys({{"distance", 3}, {"range", 6}}));
}

// Version 1 is the demo of amble 0.1.0, and must stay as it is for the recordings that were made on it.
std::string level_text(int version) {
    Json objects = Json::array({keys({{"name", "island"}, {"model", "demo/island.glb"}})});
    add_limits(objects);
    add_lights(objects, version);
    for (const auto add : {add_ambience, add_machines, add_ride}) add(objects);
    add_walkers(objects, version == 1 ? "demo/" : "demo/walking-");
    add_wedges(objects, {22.5, 0, 12});
    add_crates(objects, {17.5, 0, 12});
    Json player = keys({{"body", "sphere"}, {"radius", 0.8}, {"spawn", point({0, 0, 14.8})}, {"yaw", 0}});
    if (version > 1) {
        objects.add(keys({{"name", "machines"}, {"model", "demo/machines.glb"}}));
        for (const auto add : {add_gate, add_seesaw, add_bridge}) add(objects);
        player.add("model", "demo/walking-player.glb");
    }
    return keys({{"version", version}, {"player", player}, {"objects", objects}}).dump(true) + "\n";
}
} // namespace

void add_level(Files& files) {
    files["demo.level.json"] = level_text(1);
    files["island.level.json"] = level_text(2);
}
} // namespace amble::demo
