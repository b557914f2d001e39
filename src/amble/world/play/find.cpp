#include "amble/world/play/find.hpp"

#include "amble/support/error.hpp"
#include "amble/support/text.hpp"
#include "amble/world/names.hpp"
#include "amble/world/world.hpp"

namespace amble {
GameObject& find_nearest(GameObject& from, std::string_view name) {
    for (GameObject* scope = &from; scope != nullptr; scope = scope->parent())
        if (GameObject* found = scope->name() == name ? scope : scope->find(name)) return *found;
    for (GameObject* scope = &from; scope != nullptr; scope = scope->parent())
        if (GameObject* found =
                planning::differ_by_suffix(scope->name(), name) ? scope : detail::find_by_suffix(*scope, name))
            return *found;
    throw Error(detail::no_such_object(name, from.world()));
}

GameObject* detail::find_by_suffix(const GameObject& scope, std::string_view name) {
    for (const auto& child : scope.children()) {
        if (planning::differ_by_suffix(child->name(), name)) return child.get();
        if (GameObject* below = find_by_suffix(*child, name)) return below;
    }
    return nullptr;
}

std::vector<GameObject*> detail::objects_named(const World& world, std::string_view name) {
    const std::string wanted = lower_case(name);
    std::vector<GameObject*> exact;
    std::vector<GameObject*> by_suffix;
    world.each_object([&](GameObject& object) {
        if (object.name().size() == wanted.size() && lower_case(object.name()) == wanted)
            exact.push_back(&object);
        else if (exact.empty() && planning::differ_by_suffix(object.name(), name))
            by_suffix.push_back(&object);
    });
    return exact.empty() ? by_suffix : exact;
}

// A long suffix must not hide a near miss, so each name is also offered without it.
std::string detail::no_such_object(std::string_view name, const World& world) {
    std::vector<std::string> bare;
    world.each_object([&](const GameObject& object) {
        const planning::NameParts parts = planning::split_name(object.name());
        const bool has_suffix = parts.suffix != planning::Suffix::none && parts.prefix == planning::Prefix::none;
        bare.push_back(has_suffix ? std::string(trim(object.name()).substr(0, parts.stem.size())) + parts.copy
                                  : object.name());
    });
    std::vector<std::string_view> names(bare.begin(), bare.end());
    const bool typed_suffix = planning::split_name(name).suffix != planning::Suffix::none;
    return "no object is named " + quote(name) +
           suggestion(typed_suffix ? planning::bare_name(name) : std::string(name), names);
}
} // namespace amble
