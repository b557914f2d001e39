#include "amble/world/level/plan/keys.hpp"

namespace amble {
std::string level_schema(const ComponentTypes& types) {
    const planning::KnownKeys keys(types);
    Json definitions = Json::object();
    definitions.add("player", detail::schema_of(keys.player));
    definitions.add("object", detail::schema_of(keys.object));
    definitions.add("model", detail::schema_of(keys.model));
    for (const auto& [name, type] : detail::by_name(types))
        definitions.add(name + "-component", detail::schema_of(type.keys));

    Json schema = Json::object({{"$schema", "http://json-schema.org/draft-07/schema#"},
                                {"title", "amble level file"},
                                {"allowComments", true}});
    const Json top = detail::schema_of(keys.file);
    for (const Json& member : top.members()) schema.add(member.key(), member);
    schema.add("definitions", std::move(definitions));
    return schema.dump(true) + "\n";
}
} // namespace amble
