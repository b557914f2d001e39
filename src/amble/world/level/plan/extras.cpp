#include <fmt/format.h>

#include "amble/support/text.hpp"
#include "amble/world/level/plan/loader.hpp"

namespace amble::planning {
namespace {
constexpr std::string_view our_key = "amble";

// Blender's custom properties are flat, so text may hold the JSON of a whole component.
Json unpacked(const Json& value) {
    const std::string_view text = value.kind() == Json::Kind::string ? trim(value.text()) : "";
    return text.starts_with('{') || text.starts_with('[') ? Json::parse(text) : value;
}

// Gathers the extras that are ours by their level-file key: "rigidbody", "rigidbody.mass" and "amble.rigidbody.mass"
// all count as `rigidbody`.
class OurExtras {
public:
    struct ExtraField {
        std::string field; ///< What follows the dot, if anything.
        Json value;
        const Json* extra; ///< That it came from.
    };

    void add(const Json& extra, std::string_view path, Json value) {
        const std::size_t dot = path.find('.');
        groups[std::string(path.substr(0, dot))].push_back(
            {std::string(dot == std::string_view::npos ? "" : path.substr(dot + 1)), std::move(value), &extra});
    }

    std::map<std::string, std::vector<ExtraField>> groups;
};

// The value that a level file would have for these entries.
Json joined(std::span<const OurExtras::ExtraField> entries) {
    if (entries.size() == 1 && entries[0].field.empty()) return unpacked(entries[0].value);
    Json keys = Json::object();
    for (const OurExtras::ExtraField& entry : entries) {
        const Json value = unpacked(entry.value);
        if (!entry.field.empty()) keys.add(entry.field, value);
        if (!entry.field.empty() || value.kind() != Json::Kind::object) continue;
        for (const Json& member : value.members()) keys.add(member.key(), member);
    }
    return keys;
}

// Other tools use keys such as "name" and "scale" for their own ends, so without the prefix only these are ours.
bool is_ours_unprefixed(const Loader& loader, std::string_view key) {
    const std::string_view head = key.substr(0, key.find('.'));
    return head == "collision" || detail::by_name(loader.types).contains(head);
}

void sort_extra(const Loader& loader, const Json& extra, OurExtras& ours, Json& data) {
    const std::string_view key = extra.key();
    if (key == our_key) {
        const Json all = unpacked(extra);
        for (const Json& member : all.members()) ours.add(extra, member.key(), member);
    } else if (key.starts_with(std::string(our_key) + ".")) {
        ours.add(extra, key.substr(our_key.size() + 1), extra);
    } else if (is_ours_unprefixed(loader, key)) {
        ours.add(extra, key, extra);
    } else {
        data.add(key, extra);
    }
}
} // namespace

void apply_extras(const Reading& reading, std::size_t index, const std::string& extras) {
    Json data = Json::object();
    std::set<const Json*> kept;
    const auto keep_as_data = [&](const Json& extra, const Error& cause) {
        if (kept.insert(&extra).second) data.add(extra.key(), extra);
        reading.loader.warn(*reading.file,
                            fmt::format("object {}: the custom property {} was kept only as data: {}",
                                        quote(reading.plan.objects[index].name), quote(extra.key()), cause.what()));
    };

    const Json all = Json::parse(extras);
    OurExtras ours;
    for (const Json& extra : all.members()) {
        try {
            sort_extra(reading.loader, extra, ours, data);
        } catch (const JsonError& error) {
            keep_as_data(extra, error);
        }
    }
    for (const auto& [key, entries] : ours.groups) {
        try {
            const Json keys = Json::object({{key, joined(entries)}});
            if (key == "player")
                apply_player_keys(reading, keys[key]);
            else
                apply_object_keys(reading, index, keys);
        } catch (const JsonError& error) {
            for (const OurExtras::ExtraField& entry : entries) keep_as_data(*entry.extra, error);
        }
    }
    apply_object_keys(reading, index, Json::object({{"data", std::move(data)}}));
}
} // namespace amble::planning
