#include <fmt/format.h>

#include "amble/support/json_lines.hpp"
#include "amble/support/text.hpp"
#include "amble/world/level/plan/files.hpp"
#include "amble/world/level/plan/loader.hpp"
#include "amble/world/names.hpp"

namespace amble::planning {
namespace {
void add_objects(const Reading& reading, std::size_t parent, const Json& list) {
    for (const Json& keys : list.items()) {
        std::size_t index = 0;
        at_line_of(keys, [&] {
            check_size(capped_product(list.items().size(), reading.copies), 0);
            index = reading.plan.add({}, parent);
        });
        apply_object_keys(reading, index, keys);
        if (std::string& name = reading.plan.objects[index].name; name.empty()) name = fmt::format("object {}", index);
    }
}

void add_model(const Reading& reading, std::size_t index, const Json& value) {
    ModelKeys model;
    if (value.kind() == Json::Kind::object) {
        detail::check_keys(reading.loader.keys.model, value);
        Fields fields(value);
        model.describe(fields);
    } else {
        model.file = value.text();
    }
    at_line_of(value, [&] {
        const std::optional<std::filesystem::path> file = reading.loader.find_file(reading.source(value), model.file);
        if (!file) throw Error("the model '" + printable(model.file) + "' was not found");
        const Plan& part =
            reading.loader.plan(*file, {reading.units.scale * model.scale, model.up.value_or(reading.units.up)});
        check_size(capped_product(part.objects.size() - 1, reading.copies),
                   capped_product(part.triangles, reading.copies));
        reading.plan.splice(part, index);
        reading.plan.objects[index].names_model = true;
        if (std::string& name = reading.plan.objects[index].name; name.empty()) name = part.objects[0].name;
    });
}

// The model's objects are those from `first` up to `end`.
void apply_override(const Reading& reading, std::size_t first, std::size_t end, const Json& keys) {
    std::vector<std::size_t> matches;
    for (std::size_t i = first; i < end; ++i)
        if (name_matches(keys.key(), reading.plan.objects[i].name)) matches.push_back(i);
    Reading repeated = reading;
    repeated.copies = capped_product(matches.size(), reading.copies);
    for (const std::size_t match : matches) apply_object_keys(repeated, match, keys);
    if (!matches.empty()) return;
    std::vector<std::string_view> names;
    for (std::size_t i = first; i < end; ++i) names.emplace_back(reading.plan.objects[i].name);
    throw JsonError(keys.line(), "the model has no object named " + quote(keys.key()) + suggestion(keys.key(), names));
}

void set_components(const Reading& reading, std::size_t index, const detail::ComponentType& type, const Json& value) {
    std::vector<PlannedComponent> made;
    const auto make = [&](const Json& keys) {
        detail::check_keys(type.keys, keys);
        made.push_back({value.key(), reading.source(value), type.read(keys)});
    };
    const bool is_switch =
        value.kind() == Json::Kind::boolean || (reading.in_model && value.kind() == Json::Kind::number);
    if (value.kind() == Json::Kind::array) {
        for (const Json& keys : value.items()) make(keys);
    } else if (!is_switch) {
        make(value);
    } else if (value.kind() == Json::Kind::boolean ? value.flag() : value.number() != 0) {
        make(value.emptied());
    }
    std::vector<PlannedComponent>& components = reading.plan.objects[index].components;
    std::erase_if(components, [&](const PlannedComponent& earlier) { return earlier.type == value.key(); });
    components.insert(components.end(), made.begin(), made.end());
}

void add_data(PlannedObject& object, const Json& data) {
    Json merged = data;
    for (const Json& earlier : object.data ? object.data->members() : std::span<const Json>())
        if (!data[earlier.key()].present()) merged.add(earlier.key(), earlier);
    if (!merged.members().empty()) object.data = std::make_shared<const Json>(std::move(merged));
}

void set_material_rules(PlannedObject& object, const Json& keys) {
    constexpr std::size_t most_rules = 1000;
    if (keys.members().size() > most_rules) keys.fail(fmt::format("has more names than the limit of {}", most_rules));
    MaterialRules made;
    Fields fields(keys);
    for (const Json& rule : keys.members()) {
        enum class Word { mesh, one_sided, none } word{};
        fields.choice(rule.key(), word, {"mesh", "one-sided", "none"}, "");
        constexpr std::array meanings{Solidity::mesh, Solidity::one_sided, Solidity::none};
        made.rules.push_back({rule.key(), meanings[static_cast<std::size_t>(word)]});
    }
    if (object.material_rules)
        made.rules.insert(made.rules.begin(), object.material_rules->rules.begin(), object.material_rules->rules.end());
    object.material_rules = std::make_shared<const MaterialRules>(std::move(made));
}

// The objects from `first` up to `end` are those of a model. A name that matches nothing is only a warning, since an
// OBJ whose MTL file is missing has no materials.
void check_material_names(const Reading& reading, std::size_t first, std::size_t end, const Json& keys) {
    std::set<std::string_view> distinct;
    for (const PlannedObject& object : std::span(reading.plan.objects).subspan(first, end - first))
        for (const Primitive& part : object.mesh ? object.mesh->primitives : std::span<const Primitive>())
            if (part.material) distinct.insert(part.material->name);
    const std::vector<std::string_view> names(distinct.begin(), distinct.end());
    for (const Json& rule : keys.members())
        if (std::ranges::none_of(names, [&](std::string_view name) { return name_matches(rule.key(), name); }))
            reading.loader.warn(*reading.file, "the model has no material named " + quote(rule.key()) +
                                                   (names.empty() ? "" : suggestion(rule.key(), names)));
}

Plan plan_document(Loader& loader, const std::filesystem::path& file, const Json& root, Units units,
                   const LevelOptions& options) {
    // A newer file's keys may all be new, so this comes before they are checked.
    if (const Json& version = root["version"]; version.number_or(0) > level_file_version)
        version.fail(fmt::format("is {}, but this amble reads level files up to version {}; update amble",
                                 version.number(), level_file_version));
    detail::check_keys(loader.keys.file, root);
    FileKeys keys;
    Fields fields(root);
    keys.describe(fields);
    if (loader.notes.own_units.empty()) // The first file is the one that was opened.
        loader.notes.own_units = {{Setting::scale, keys.scale}, {Setting::up, keys.up == UpAxis::z ? 1.0 : 0.0}};
    units = {options.scale.value_or(units.scale * keys.scale), options.up.value_or(keys.up.value_or(units.up))};

    Plan plan{.objects = {{.name = valid_utf8(file.stem().stem().string())}}};
    plan.version = keys.version;
    Reading reading{loader, plan, std::make_shared<const std::filesystem::path>(file), units};
    reading.copies = loader.estimate.copies_of(file);
    add_objects(reading, 0, *keys.objects);
    apply_player_keys(reading, *keys.player);
    units.set_in(plan);
    return plan;
}
} // namespace

void apply_object_keys(const Reading& reading, std::size_t index, const Json& keys) {
    detail::check_keys(reading.loader.keys.object, keys);
    ObjectKeys object;
    Fields fields(keys);
    object.describe(fields, reading.plan.objects[index]);
    add_data(reading.plan.objects[index], *object.data);
    const detail::TypesByName& types = detail::by_name(reading.loader.types);
    for (const Json& member : keys.members())
        if (const auto type = types.find(member.key()); type != types.end() && member.present())
            set_components(reading, index, type->second, member);

    const std::size_t first = reading.plan.objects.size();
    if (object.model->present()) add_model(reading, index, *object.model);
    const std::size_t end = reading.plan.objects.size();
    if (object.material_collision->present()) {
        set_material_rules(reading.plan.objects[index], *object.material_collision);
        if (object.model->present()) check_material_names(reading, first, end, *object.material_collision);
    }
    if (object.overrides->present()) fields.require("model");
    for (const Json& changes : object.overrides->members()) apply_override(reading, first, end, changes);
    add_objects(reading, index, *object.children);
}

void apply_player_keys(const Reading& reading, const Json& keys) {
    detail::check_keys(reading.loader.keys.player, keys);
    PlayerKeys player;
    Fields fields(keys);
    player.describe(fields);
    for (const Json* value : player.settings) {
        const std::string text = value->kind() == Json::Kind::string ? value->text() : value->dump();
        at_line_of(*value, [&] { reading.plan.settings.push_back(parse_setting(value->key(), text)); });
    }
    if (player.model->present() && reading.loader.options.images) {
        Plan avatar{.objects = {{.name = "avatar", .transform = {.rotation = rotation_from(player.model_yaw)}}}};
        add_model({reading.loader, avatar, reading.file, reading.units, reading.in_model}, 0, *player.model);
        prepare_components(reading.loader, avatar);
        reading.plan.avatar = std::make_shared<const Plan>(std::move(avatar));
    }
    if (!player.spawn) return;
    const Transform place{*player.spawn, rotation_from(player.yaw)};
    at_line_of(keys, [&] {
        reading.plan.add({.name = "player start", .transform = place, .mark = StartMark::level_spawn}, 0);
    });
}

Plan plan_level_file(Loader& loader, const std::filesystem::path& file, Units units, const LevelOptions& options) {
    const std::string text = level_text(file);
    try {
        return plan_document(loader, file, Json::parse(text), units, options);
    } catch (const JsonError& error) {
        throw Error(file, error.line, error.what());
    }
}
} // namespace amble::planning
