#include "amble/world/level/plan/idle_parts.hpp"

#include <algorithm>

#include "amble/support/text.hpp"
#include "amble/world/components/character.hpp"
#include "amble/world/components/rigidbody.hpp"
#include "amble/world/names.hpp"
#include "amble/world/play/jump_pad.hpp"
#include "amble/world/play/npc.hpp"
#include "amble/world/world.hpp"

namespace amble::planning {
namespace {
constexpr std::size_t most_idle_warnings = 20; // A prefab may repeat one mistake thousands of times.

struct Colliders {
    bool solid = false;
    bool trigger = false;
};

// What the scene has, gathered once so that the work stays linear.
struct SceneContents {
    std::map<const GameObject*, Colliders> below; ///< On each object or its descendants.
    std::set<std::string_view> names{"player"};
    std::set<std::string> bare_names; ///< Of those that have a suffix.

    explicit SceneContents(const World& world) {
        world.each_object([&](const GameObject& object) {
            names.insert(object.name());
            if (split_name(object.name()).suffix != Suffix::none) bare_names.insert(bare_name(object.name()));
            for (const auto& component : object.components())
                if (const auto* collider = dynamic_cast<const Collider*>(component.get())) note(object, *collider);
        });
    }

    void note(const GameObject& object, const Collider& collider) {
        const auto kind = collider.is_trigger() ? &Colliders::trigger : &Colliders::solid;
        for (const GameObject* holder = &object; holder != nullptr; holder = holder->parent())
            if (std::exchange(below[holder].*kind, true)) return;
    }

    [[nodiscard]] bool has_name(const std::string& name) const {
        if (names.contains(name) || bare_names.contains(lower_case(name))) return true;
        return split_name(name).suffix != Suffix::none &&
               std::ranges::any_of(names, [&](std::string_view other) { return differ_by_suffix(name, other); });
    }

    [[nodiscard]] Colliders of(const GameObject& object) const {
        const auto found = below.find(&object);
        return found == below.end() ? Colliders{} : found->second;
    }
};

std::string why_idle(const GameObject& object, const SceneContents& contents) {
    if (object.get<Npc>() != nullptr && object.get<Character>() == nullptr)
        return "it cannot patrol, follow or wander without a \"character\"";
    if (const auto* follow = object.get<Follow>(); follow && !contents.has_name(follow->definition().target))
        return "it follows " + quote(follow->definition().target) + ", and no object has that name";
    if (object.get<JumpPad>() != nullptr && !contents.of(object).trigger)
        return "its jump pad needs a collider with \"trigger\": true";
    if (const auto* body = object.get<Rigidbody>();
        body && body->definition().motion == Motion::dynamic && !contents.of(object).solid)
        return "its rigidbody has no mesh or collider, so it falls through everything";
    if (object.get<Zone>() != nullptr && !contents.of(object).trigger && object.get<JumpPad>() == nullptr)
        return "a rail or an animation names it as a trigger, but it has no collider with \"trigger\": true";
    return {};
}
} // namespace

bool may_be_idle(std::string_view type) {
    constexpr auto types =
        std::to_array<std::string_view>({"patrol", "follow", "wander", "jump-pad", "rail", "rigidbody", "animation"});
    return std::ranges::count(types, type) > 0;
}

bool may_be_needed(std::string_view type) {
    return type == "collision" || type == "collider" || type == "character" || type == "ladder" || type == "motion";
}

void warn_of_idle_parts(const World& world, LevelNotes& notes) {
    const SceneContents contents(world);
    std::set<std::string> told;
    world.each_object([&](const GameObject& object) {
        const std::string why = object.active() && told.size() < most_idle_warnings ? why_idle(object, contents) : "";
        if (why.empty()) return;
        const auto [warning, is_new] = told.insert("object " + quote(object.name()) + ": " + why);
        if (is_new) notes.warnings.push_back(*warning);
    });
}
} // namespace amble::planning
