#include "amble/replay/record/world_state.hpp"

#include <algorithm>
#include <charconv>

#include "amble/replay/record/hasher.hpp"
#include "amble/support/text.hpp"
#include "amble/world/archive.hpp"
#include "amble/world/components/collider.hpp"
#include "amble/world/systems.hpp"

namespace amble {
namespace {
// Two components of one object may use the same name; the second's is then NAME~2.
class FieldArchive final : public Archive {
public:
    explicit FieldArchive(ObjectState& into) : into_(&into) {}
    explicit FieldArchive(const ObjectState& from) : from_(&from) {}

    void numbers(std::string_view name, std::span<double> values) override {
        std::string key = next_key(name);
        if (into_ != nullptr) {
            into_->fields[key].assign(values.begin(), values.end());
            last_key_ = std::move(key);
        } else if (const auto found = from_->fields.find(key);
                   found != from_->fields.end() && found->second.size() == values.size()) {
            std::ranges::copy(found->second, values.begin());
        }
    }
    [[nodiscard]] bool restoring() const override { return from_ != nullptr; }
    [[nodiscard]] bool finds_by_name() const override { return true; }

    void exchange_components(GameObject& object) {
        for (const auto& component : std::vector(object.components().begin(), object.components().end()))
            component->exchange(*this);
    }

    /// Whether a component has exchanged its object's position.
    [[nodiscard]] bool placed() const { return uses_.contains("position") || uses_.contains("feet"); }

private:
    std::string next_key(std::string_view name) {
        std::string key(name);
        if (const int uses = ++uses_[key]; uses > 1) key += "~" + std::to_string(uses);
        return key;
    }

    void exchange_string(std::string_view name, std::string& value) override {
        std::string key = next_key(name);
        if (into_ != nullptr) {
            into_->texts[key] = value;
            last_key_ = std::move(key);
        } else if (const auto found = from_->texts.find(key); found != from_->texts.end()) {
            value = found->second;
        }
    }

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

std::vector<Collider*> own_colliders(const GameObject& object) {
    std::vector<Collider*> colliders;
    for (const auto& component : object.components())
        if (auto* collider = dynamic_cast<Collider*>(component.get())) colliders.push_back(collider);
    return colliders;
}

template <class Fields>
void erase_unchanged(Fields& now, const Fields& before) {
    std::erase_if(now, [&](const auto& field) {
        const auto old = before.find(field.first);
        return old != before.end() && old->second == field.second;
    });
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

StateSerializer::StateSerializer(const detail::InitialObjects& initial) : originals_(initial.made) {
    std::vector<const detail::InitialObject*> objects;
    objects.reserve(initial.objects.size());
    for (const detail::InitialObject& object : initial.objects) objects.push_back(&object);
    // The player is made last, and keeps the plain name even if the level has an object called that.
    const auto is_player = [](const detail::InitialObject* object) {
        return object->name == "player" && object->is_top_level;
    };
    if (const auto player = std::find_if(objects.rbegin(), objects.rend(), is_player); player != objects.rend())
        std::rotate(objects.begin(), player.base() - 1, player.base());

    for (const detail::InitialObject* object : objects) {
        const std::string name = one_line(object->name);
        std::string key = name;
        while (uses_.contains(key)) key = name + "~" + std::to_string(++uses_[name]);
        uses_[key] = 1;
        originals_[object->id] = {key, object->transform, object->active};
    }
}

std::string StateSerializer::key_of(const GameObject& object) const {
    if (object.id() < originals_.size()) return originals_[object.id()].key;
    return one_line(object.name()) + "@" + std::to_string(object.id() - originals_.size() + 1);
}

bool StateSerializer::knows(const std::string& key) const {
    return uses_.contains(key) || serial_in(key);
}

ObjectState state_of_object(GameObject& object) {
    ObjectState state;
    FieldArchive archive(state);
    bool active = object.set_as_active();
    archive.checked("active", active);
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
        ObjectState& captured = state[key_of(object)] = state_of_object(object);
        if (object.id() >= originals_.size()) captured.recipe = object.recipe();
    });
    for (std::size_t id = 0; id < originals_.size(); ++id)
        if (!present[id] && !originals_[id].key.empty()) state[originals_[id].key].gone = true;
    return state;
}

PlayProgress StateSerializer::capture_progress(const Sandbox& sandbox) const {
    const World& world = sandbox.world();
    PlayProgress progress{.ticks = world.ticks()};
    if (world.options().gravity != sandbox.player().settings().mover.gravity)
        progress.gravity = world.options().gravity;
    const auto key_for = [&](const Collider* collider) -> std::optional<PlayProgress::ColliderKey> {
        const std::vector<Collider*> colliders = own_colliders(collider->object());
        const auto found = std::ranges::find(colliders, collider);
        if (found == colliders.end() || collider->object().destroyed()) return std::nullopt;
        return {{key_of(collider->object()), static_cast<std::size_t>(found - colliders.begin())}};
    };
    for (const CollisionEvent& event : detail::WorldSystems::of(world).events.touching())
        if (const auto first = key_for(event.own), second = key_for(event.other); first && second)
            progress.touching.emplace_back(*first, *second);
    return progress;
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

void StateSerializer::resume(World& fresh, const WorldState& state, const PlayProgress& progress,
                             const std::function<void()>& place_the_rest) const {
    WorldState renamed;
    std::map<std::string, std::string> new_keys;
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
        const std::string new_key = key.substr(0, key.rfind('@') + 1) + std::to_string(serial + shift);
        if (!renamed.contains(key) || std::ranges::count(originals_, key, &Original::key) == 0) new_keys[key] = new_key;
        renamed[new_key] = object;
    }
    restore(fresh, renamed);
    if (place_the_rest) place_the_rest();
    // The clock is set after the objects are, or the first frame would draw them on the way from their initial places.
    detail::set_ticks(fresh, progress.ticks);
    if (progress.gravity) fresh.set_gravity(*progress.gravity);
    if (progress.touching.empty()) return;
    resume_touches(fresh, progress, new_keys);
    restore(fresh, renamed); // Undoes what listeners with no state did on hearing their enters.
}

void StateSerializer::resume_touches(World& fresh, const PlayProgress& progress,
                                     const std::map<std::string, std::string>& new_keys) const {
    std::map<std::string, Handle> objects;
    fresh.each_object([&](GameObject& object) { objects.emplace(key_of(object), object); });
    const auto collider_for = [&](const PlayProgress::ColliderKey& key) -> Collider* {
        const auto new_key = new_keys.find(key.object);
        const auto found = objects.find(new_key != new_keys.end() ? new_key->second : key.object);
        if (found == objects.end() || !found->second) return nullptr;
        const std::vector<Collider*> colliders = own_colliders(*found->second);
        return key.index < colliders.size() ? colliders[key.index] : nullptr;
    };
    for (const auto& [first_key, second_key] : progress.touching) {
        Collider* first = collider_for(first_key);
        Collider* second = collider_for(second_key);
        if (first != nullptr && second != nullptr && first != second)
            detail::WorldSystems::of(fresh).events.resume(*first, *second);
    }
}

WorldState changes(const WorldState& before, const WorldState& now) {
    WorldState changed;
    for (const auto& [key, object] : now) {
        const auto earlier = before.find(key);
        if (earlier != before.end() && earlier->second == object) continue;
        ObjectState& change = changed[key] = object;
        if (earlier == before.end()) continue;
        change.recipe.clear();
        erase_unchanged(change.fields, earlier->second.fields);
        erase_unchanged(change.texts, earlier->second.texts);
    }
    for (const auto& [key, object] : before) {
        if (now.contains(key)) continue;
        // A level object is omitted once it is back in its initial state, so only `active` can have changed.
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
        for (const auto& [name, text] : change.texts) object.texts[name] = text;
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
        for (const auto& [name, text] : object.texts) hasher.add(std::string_view(text));
    }
    return hasher.value();
}
} // namespace amble
