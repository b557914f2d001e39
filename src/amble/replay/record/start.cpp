#include "amble/replay/record/start.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "amble/replay/record/fingerprints.hpp"
#include "amble/replay/record/influence.hpp"
#include "amble/support/text.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "amble/world/play/animation.hpp"
#include "amble/world/play/rail.hpp"

namespace amble::detail {
namespace {
// Where the level had put an object that the start puts elsewhere.
constexpr std::string_view origin_field = "level-position";
constexpr double least_edit = 0.01; // Metres.

bool settles(const GameObject& object, const Sandbox& sandbox) {
    return is_free_mover(object) && &object != &sandbox.player().object() &&
           object.id() < sandbox.initial_objects().made;
}

// Settling is chaotic in its last bits, so a body counts as undisturbed if it is this near to where it settles alone.
bool is_undisturbed(const ObjectState& played, const ObjectState& settled) {
    const auto within = [&](std::string_view field, double limit) {
        const auto a = played.fields.find(field), b = settled.fields.find(field);
        if (a == played.fields.end() || b == settled.fields.end()) return true;
        return std::ranges::equal(a->second, b->second, [&](double x, double y) { return std::abs(x - y) <= limit; });
    };
    return within("position", 1e-3) && within("feet", 1e-3) && within("rotation", 1e-3) && within("velocity", 0.02) &&
           within("spin", 0.05);
}

bool is_placed_by_a_machine(const GameObject& object) {
    const Rail* rail = object.get<Rail>();
    if (rail == nullptr || !rail->enabled()) return !is_free_mover(object) && is_animated(object);
    constexpr double rounding = 1e-6;
    return distance(rail->transform_at(rail->travelled()).position, object.transform().position) < rounding;
}

void drop_fields(ObjectState& state, std::string_view names) {
    while (!names.empty()) state.fields.erase(std::string(take_word(names)));
}

void put_on_its_rail(GameObject& object, const Rail& rail) {
    const Transform transform = rail.transform_at(rail.travelled());
    if (auto* body = object.get<Rigidbody>(); body != nullptr && body->enabled())
        body->teleport(object.parent()->placement() * transform.position,
                       object.parent()->world_rotation() * transform.rotation);
    else
        object.set_transform(transform);
}

std::map<ObjectId, DVec3> level_positions(const Sandbox& sandbox) {
    std::map<ObjectId, DVec3> positions;
    for (const InitialObject& object : sandbox.initial_objects().objects)
        positions[object.id] = object.transform.position;
    return positions;
}

std::string listed(std::vector<std::string> names) {
    constexpr std::size_t most = 5;
    const std::size_t more = names.size() - std::min(names.size(), most);
    names.resize(names.size() - more);
    return fmt::format("{}{}", fmt::join(names, ", "), more > 0 ? fmt::format(" and {} more", more) : "");
}

void put_on_their_rails(std::span<const Handle> objects) {
    for (const Handle& object : objects)
        if (const Rail* rail = object ? object->get<Rail>() : nullptr; rail != nullptr && rail->enabled())
            put_on_its_rail(*object, *rail);
}
} // namespace

Tick settling_ticks(const Sandbox& played) {
    bool any = false;
    played.world().each_object([&](const GameObject& object) { any = any || settles(object, played); });
    return any ? static_cast<Tick>(std::min<std::uint64_t>(played.world().ticks(), Recording::most_settling)) : 0;
}

std::unique_ptr<Sandbox> settled_sandbox(std::shared_ptr<const Level> level, const SandboxOptions& options,
                                         Tick ticks) {
    WorldState settled;
    // The temporary Sandbox is made first, so that pointers which a game's set_up keeps refer to the returned one.
    if (ticks > 0) {
        Sandbox idle(level, options);
        const StateSerializer serializer(idle.world());
        for (Tick tick = 0; tick < ticks; ++tick) idle.step({.yaw = idle.player().command().yaw});
        idle.world().each_object([&](GameObject& object) {
            if (settles(object, idle)) settled[serializer.key_of(object)] = state_of_object(object);
        });
    }
    auto sandbox = std::make_unique<Sandbox>(std::move(level), options);
    if (!settled.empty()) StateSerializer(sandbox->world()).restore(sandbox->world(), settled);
    return sandbox;
}

WorldState start_of(const Sandbox& played, const Sandbox& settled) {
    const StateSerializer serializer(settled.initial_objects());
    const WorldState before = serializer.capture(settled.world());
    const WorldState now = serializer.capture(played.world());
    const std::map<ObjectId, DVec3> origins = level_positions(settled);
    WorldState start = changes(before, now);
    played.world().each_object([&](const GameObject& object) {
        if (object.id() >= settled.initial_objects().made) return;
        const auto entry = start.find(serializer.key_of(object));
        if (entry == start.end()) return;
        ObjectState& state = entry->second;
        const auto alone = before.find(entry->first);
        if (&object == &played.player().object()) {
            // The first Command sets the look anyway, so a recording from the very beginning needs no start at all.
            drop_fields(state, "yaw pitch");
        } else if (is_placed_by_a_machine(object)) {
            drop_fields(state, object.set_as_active() && alone == before.end() ? "active position rotation scale"
                                                                               : "position rotation scale");
        } else if (settles(object, played) && alone != before.end() &&
                   is_undisturbed(now.at(entry->first), alone->second)) {
            drop_fields(state,
                        object.get<Character>() == nullptr
                            ? "position rotation velocity spin"
                            : "feet velocity stride grounded support contact normal surface level collider triangle");
        } else if (const auto origin = origins.find(object.id()); origin != origins.end() && state.position()) {
            state.fields[std::string(origin_field)] = {origin->second.x, origin->second.y, origin->second.z};
        }
        if (state.fields.empty() && state.texts.empty()) start.erase(entry);
    });
    return start;
}

std::vector<std::string> resume_start(Sandbox& settled, const Recording& recording) {
    if (recording.start.empty() && recording.progress.empty()) return {};
    const StateSerializer serializer(settled.world());
    const std::map<ObjectId, DVec3> origins = level_positions(settled);
    WorldState start = recording.start;
    std::vector<std::string> moved;
    std::vector<std::string> doubtful;
    std::vector<Handle> on_rails;
    settled.world().each_object([&](GameObject& object) {
        const auto entry = start.find(serializer.key_of(object));
        if (entry == start.end() || &object == &settled.player().object()) return;
        auto& fields = entry->second.fields;
        const std::optional<DVec3> pinned = entry->second.position();
        if (!pinned && fields.contains("travelled")) on_rails.emplace_back(object);
        const auto origin = fields.find(origin_field);
        if (origin == fields.end() || origin->second.size() != 3) {
            if (pinned && distance(*pinned, object.world_position()) > least_edit)
                doubtful.push_back(quote(entry->first));
            return;
        }
        const DVec3 edit = origins.at(object.id()) - DVec3{origin->second[0], origin->second[1], origin->second[2]};
        if (length(edit) <= least_edit || !pinned) return;
        // An NPC has walked there by itself, and from its new place would have walked to a new one.
        if (const auto feet = fields.find("feet"); feet != fields.end() && feet->second.size() == 3)
            for (int axis = 0; axis < 3; ++axis) feet->second[axis] += edit[axis];
        else
            moved.push_back(quote(entry->first));
    });
    const bool level_changed =
        !doubtful.empty() && recording.fingerprints && recording.fingerprints->level != fingerprints_of(settled).level;

    serializer.resume(settled.world(), start, recording.progress, [&] { put_on_their_rails(on_rails); });

    std::vector<std::string> warnings;
    if (!moved.empty())
        warnings.push_back("the level has moved " + listed(moved) +
                           ", but so had play before the recording began, and the walk starts from that");
    if (level_changed)
        warnings.push_back("the level has changed, and the recording's start overrides where it puts " +
                           listed(doubtful) + "; if play had not moved one, remove its 'start' line");
    return warnings;
}
} // namespace amble::detail
