#include "amble/replay/record/world_state.hpp"

#include <algorithm>
#include <charconv>

#include "amble/replay/record/hasher.hpp"
#include "amble/support/text.hpp"
#include "amble/world/archive.hpp"

namespace amble {
namespace {
// Two components of one object may use the same name; the second's is then NAME~2.
class FieldArchive final : public Archive {
public:
    explicit FieldArchive(ObjectState& into) : into_(&into) {}
    explicit FieldArchive(const ObjectState& from) : from_(&from) {}

    void numbers(std::string_view name, std::span<double> values) override {
        std::string key(name);
        if (const int uses = ++uses_[key]; uses > 1) key += "~" + std::to_string(uses);
        if (into_ != nullptr) {
            into_->fields[key].assign(values.begin(), values.end());
            last_key_ = std::move(key);
        } else if (const auto found = from_->fields.find(key);
                   found != from_->fields.end() && found->second.size() == values.size()) {
            std::ranges::copy(found->second, values.begin());
        }
    }
    [[nodiscard]] bool restoring() const override { return from_ != nullptr; }

    void exchange_components(GameObject& object) {
        for (const auto& component : std::vector(object.components().begin(), object.components().end()))
            component->exchange(*this);
    }

    /// Whether a component has seen to where its object is.
    [[nodiscard]] bool placed() const { return uses_.contains("position") || uses_.contains("feet"); }

private:
    void check_last_field() override {
        if (into_ != nullptr) into_->checked.push_back(last_key_);
    }

    std::string last_key_;
    ObjectState* into_ = nullptr;
    const ObjectState* from_ = nullptr;
    std::map<std::string, int> uses_;
};

void restore_object(GameObject& object, const ObjectState& state) {
    if (state.gone) return object.destroy();
    FieldArchive archive(state);
    bool active = object.set_as_active();
    archive.field("active", active);
    if (active != object.set_as_active()) object.set_active(active);
    archive.exchange_components(object);
    if (archive.placed()) return;
    Transform transform = object.transform();
    archive.field("position", transform.position);
    archive.field("rotation", transform.rotation);
    archive.field("scale", transform.scale);
    constexpr double rounding = 1e-12; // A rotation that was saved exactly is left as it is.
    if (std::abs(dot(transform.rotation, transform.rotation) - 1) > rounding)
        transform.rotation = normalize(transform.rotation);
    if (transform != object.transform()) object.set_transform(transform);
}

// A key has to fit on a line of a text file.
std::string one_line(const std::string& name) {
    std::string line = name.empty() ? "unnamed" : valid_utf8(name);
    std::ranges::replace_if(line, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
    return line;
}

// The N of NAME@N.
std::optional<ObjectId> serial_in(std::string_view key) {
    const std::size_t at = key.rfind('@');
    ObjectId serial = 0;
    if (at == std::string_view::npos ||
        std::from_chars(&key[at] + 1, key.data() + key.size(), serial).ec != std::errc{})
        return std::nullopt;
    return serial;
}
} // namespace

std::optional<DVec3> ObjectState::position() const {
    for (const char* name : {"position", "feet"})
        if (const auto found = fields.find(name); found != fields.end() && found->second.size() == 3)
            return DVec3{found->second[0], found->second[1], found->second[2]};
    return std::nullopt;
}

StateSerializer::StateSerializer(const World& fresh) : originals_(fresh.objects_made()) {
    std::vector<const GameObject*> objects;
    fresh.each_object([&](const GameObject& object) { objects.push_back(&object); });
    // The player is made last, and keeps the plain name even if the level has an object called that.
    const auto is_player = [&](const GameObject* object) {
        return object->name() == "player" && object->parent() == &fresh.root();
    };
    if (const auto player = std::find_if(objects.rbegin(), objects.rend(), is_player); player != objects.rend())
        std::rotate(objects.begin(), player.base() - 1, player.base());

    std::map<std::string, int> uses;
    for (const GameObject* object : objects) {
        const std::string name = one_line(object->name());
        std::string key = name;
        while (uses.contains(key)) key = name + "~" + std::to_string(++uses[name]);
        uses[key] = 1;
        originals_[object->id()] = {key, object->transform(), object->set_as_active()};
    }
}

std::string StateSerializer::key_of(const GameObject& object) const {
    if (object.id() < originals_.size()) return originals_[object.id()].key;
    return one_line(object.name()) + "@" + std::to_string(object.id() - originals_.size() + 1);
}

ObjectState StateSerializer::capture(GameObject& object) const {
    const Original* original = object.id() < originals_.size() ? &originals_[object.id()] : nullptr;
    ObjectState state{.recipe = original != nullptr ? "" : object.recipe()};
    FieldArchive archive(state);
    bool active = object.set_as_active();
    archive.field("active", active);
    archive.exchange_components(object);
    if (archive.placed()) return state;
    Transform transform = object.transform();
    archive.field("position", transform.position);
    archive.field("rotation", transform.rotation);
    archive.field("scale", transform.scale);
    return state;
}

WorldState StateSerializer::capture(const World& world) const {
    WorldState state;
    std::vector<bool> present(originals_.size());
    const auto has_state = [](const auto& component) { return detail::has_state(*component); };
    world.each_object([&](GameObject& object) {
        if (object.id() < originals_.size()) {
            present[object.id()] = true;
            const Original& original = originals_[object.id()];
            if (!object.moved_in_play() && object.transform() == original.transform &&
                object.set_as_active() == original.active && std::ranges::none_of(object.components(), has_state))
                return;
        }
        state[key_of(object)] = capture(object);
    });
    for (std::size_t id = 0; id < originals_.size(); ++id)
        if (!present[id] && !originals_[id].key.empty()) state[originals_[id].key].gone = true;
    return state;
}

void StateSerializer::restore(World& world, const WorldState& state) const {
    std::vector<std::pair<Handle, const ObjectState*>> found;
    world.each_object([&](GameObject& object) {
        if (const auto entry = state.find(key_of(object)); entry != state.end())
            found.emplace_back(object, &entry->second);
    });
    for (const auto& [object, wanted] : found)
        if (object) restore_object(*object, *wanted);
}

void StateSerializer::resume(World& fresh, const WorldState& state) const {
    WorldState renamed;
    std::map<ObjectId, WorldState::const_pointer> made_in_play;
    for (const auto& entry : state) {
        const std::optional<ObjectId> serial = serial_in(entry.first);
        if (serial && !entry.second.gone) made_in_play[*serial] = &entry;
        if (!serial || std::ranges::count(originals_, entry.first, &Original::key) > 0) renamed.insert(entry);
    }
    // Objects that have come and gone left gaps in the numbers. A recipe's children follow it without one.
    std::int64_t shift = 0;
    for (const auto& [serial, entry] : made_in_play) {
        const auto& [key, object] = *entry;
        if (!object.recipe.empty()) {
            const GameObject& made = fresh.spawn(object.recipe, {.position = object.position().value_or(DVec3(0))});
            shift = static_cast<std::int64_t>(made.id() - originals_.size() + 1) - serial;
        }
        renamed[key.substr(0, key.rfind('@') + 1) + std::to_string(serial + shift)] = object;
    }
    restore(fresh, renamed);
}

WorldState changes(const WorldState& before, const WorldState& now) {
    WorldState changed;
    for (const auto& [key, object] : now) {
        const auto earlier = before.find(key);
        if (earlier != before.end() && earlier->second == object) continue;
        ObjectState& change = changed[key] = object;
        if (earlier == before.end()) continue;
        change.recipe.clear();
        std::erase_if(change.fields, [&](const auto& field) {
            const auto old = earlier->second.fields.find(field.first);
            return old != earlier->second.fields.end() && old->second == field.second;
        });
    }
    for (const auto& [key, object] : before) {
        if (now.contains(key)) continue;
        // One of the level's own objects drops out when it is as it began, and all that can have changed is `active`.
        if (serial_in(key))
            changed[key].gone = true;
        else if (const auto active = object.fields.find("active"); active != object.fields.end())
            changed[key].fields["active"] = {1 - active->second[0]};
    }
    return changed;
}

void apply_changes(WorldState& state, const WorldState& changes) {
    for (const auto& [key, change] : changes) {
        ObjectState& object = state[key];
        if (change.gone) object = change;
        if (!change.recipe.empty()) object.recipe = change.recipe;
        for (const auto& [name, values] : change.fields) object.fields[name] = values;
    }
}

ObjectState rounded(ObjectState state) {
    for (auto& [name, values] : state.fields)
        for (double& value : values)
            if (value != std::floor(value)) value = std::round(value * 1e4) / 1e4 + 0.0;
    return state;
}

std::uint64_t hash_of(const WorldState& state) {
    detail::Hasher hasher;
    for (const auto& [key, object] : state) {
        hasher.add_bits(object.fields.size());
        for (const auto& [name, values] : object.fields)
            for (const double value : values) hasher.add(value);
    }
    return hasher.value();
}
} // namespace amble
