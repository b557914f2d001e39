#include "amble/world/level/plan/keys.hpp"

#include <fmt/format.h>

namespace amble::planning {
namespace {
constexpr std::string_view object_list = R"({"type": "array", "items": {"$ref": "#/definitions/object"}})";
constexpr std::string_view model_schema = R"({"anyOf": [{"type": "string"}, {"$ref": "#/definitions/model"}]})";
constexpr Range scale_range{1e-6, 1e6};

std::string setting_schema(Setting setting) {
    if (can_be_automatic(setting)) return R"({"anyOf": [{"type": "number"}, {"const": "auto"}]})";
    const std::span<const std::string_view> words = setting_choices(setting);
    if (words.empty()) return R"({"type": "number"})";
    return fmt::format(R"({{"enum": ["{}", "{}"{}]}})", words[0], words[1], words[0] == "off" ? ", false, true" : "");
}

// A component is its keys, or several such, or `true` for its defaults, or `false` to take it away.
std::string component_schema(const std::string& name) {
    const std::string keys = Json::object({{"$ref", "#/definitions/" + name + "-component"}}).dump();
    return fmt::format(R"({{"anyOf": [{0}, {{"type": "array", "items": {0}}}, {{"type": "boolean"}}]}})", keys);
}
} // namespace

void FileKeys::describe(Fields& fields) {
    fields.any("$schema", R"({"type": "string"})", "Where an editor finds this schema");
    fields.read("version", version, "Of the format; 2 chooses the new defaults", {.least = 1});
    fields.read("scale", scale, "Multiplies every model at import; 0.01 for centimetres", scale_range);
    fields.choice("up", up, {"y", "z"}, "The up axis of the model files");
    player =
        &fields.any("player", R"({"allOf": [{"$ref": "#/definitions/player"}]})", "The player's settings and start");
    objects = &fields.any("objects", object_list, "What the level holds");
}

void PlayerKeys::describe(Fields& fields) {
    for (std::size_t i = 0; i < setting_names().size(); ++i) {
        const auto setting = static_cast<Setting>(i);
        if (setting == Setting::scale || setting == Setting::up) continue;
        const Json& value = fields.any(setting_names()[i], setting_schema(setting), setting_meaning(setting));
        if (value.present()) settings.push_back(&value);
    }
    fields.read("spawn", spawn, "Where the feet start; found if left out");
    fields.read("yaw", yaw, "Which way the player faces at the spawn: 0 is -Z, 90 is -X");
    model = &fields.any("model", model_schema, "What the player looks like in the third person");
    fields.read("model-yaw", model_yaw, "Degrees that turn that model to face -Z; 180 if it faces +Z");
    if (fields.has("yaw")) fields.require("spawn");
}

void ModelKeys::describe(Fields& fields) {
    fields.read("file", file, "A mesh file or another level file");
    fields.require("file");
    fields.read("scale", scale, "Multiplies it at import", scale_range);
    fields.choice("up", up, {"y", "z"}, "Its up axis");
}

void ObjectKeys::describe(Fields& fields, PlannedObject& object) {
    fields.read("name", object.name, "For walk files, reports and other objects to know it by");
    model = &fields.any("model", model_schema,
                        "A mesh file or another level file, whose objects become this one's children");
    fields.read("position", object.transform.position, "Metres from its parent");
    DVec3 degrees(0);
    fields.read("rotation", degrees,
                "Pitch about X, yaw about Y and roll about Z, in degrees; roll is done first, yaw last");
    if (fields.has("rotation")) object.transform.rotation = rotation_from(degrees.y, degrees.x, degrees.z);
    fields.size("scale", object.transform.scale, "Along its own axes; a negative one mirrors it", {});
    fields.choice("collision", object.solidity, {"mesh", "one-sided", "convex", "trigger", "none"},
                  "How its meshes, and its descendants', collide");
    material_collision = &fields.any(
        "material-collision", R"({"type": "object", "additionalProperties": {"enum": ["mesh", "one-sided", "none"]}})",
        "How the triangles of its meshes, and its descendants', collide, by material name; * stands for any text");
    fields.read("visible", object.visible, "Whether its meshes, and its descendants', are drawn");
    if (fields.has("visible")) object.drawn = true;
    fields.read("active", object.active, "An inactive object is there, but is not drawn, ticked or collided with");
    overrides =
        &fields.any("overrides", R"({"type": "object", "additionalProperties": {"$ref": "#/definitions/object"}})",
                    "Keys for the model's objects, by name; * stands for any text");
    children = &fields.any("children", object_list, "Objects that move with it");
    data = &fields.any("data", R"({"type": "object"})", "Anything, for a game's own use");
}

KnownKeys::KnownKeys(const ComponentTypes& types) {
    FileKeys().describe(file);
    PlayerKeys().describe(player);
    ModelKeys().describe(model);
    PlannedObject blank;
    ObjectKeys().describe(object, blank);
    for (const auto& [name, type] : detail::by_name(types)) object.any(name, component_schema(name), type.help);
}
} // namespace amble::planning
