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

void add_lights(Json& objects) {
    objects.add(keys({{"name", "sun"},
                      {"rotation", point({-38, -48, 0})},
                      {"light", keys({{"kind", "sun"}, {"color", "#ffefd6"}, {"intensity", 4}})}}));
    for (const DVec3& lamp : corridor_lamps)
        objects.add(
            thing("lantern", lamp - upward(0.3),
                  {{"light", keys({{"kind", "point"}, {"color", "#ffc88c"}, {"intensity", 11}, {"range", 6.5}})}}));
}
} // namespace

void add_level(Files& files) {
    Json objects = Json::array({keys({{"name", "island"}, {"model", "demo/island.glb"}})});
    add_limits(objects);
    add_lights(objects);
    objects.add(thing("balloon", balloon_place, {{"model", "demo/balloon.glb"}}));
    const Json player = keys({{"body", "sphere"}, {"radius", 0.8}, {"spawn", point({0, 0, 15.5})}, {"yaw", 0}});
    files["demo.level.json"] = keys({{"version", 1}, {"player", player}, {"objects", objects}}).dump(true) + "\n";
}
} // namespace amble::demo
