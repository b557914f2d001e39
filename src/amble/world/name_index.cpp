#include "amble/world/name_index.hpp"

#include "amble/world/world.hpp"

namespace amble::detail {
namespace {
// A name that more objects have is likely that of a part of a prefab, and is then searched for in one copy.
constexpr int most_namesakes = 16;

GameObject* search_below(const GameObject& scope, std::string_view name) {
    for (const auto& child : scope.children()) {
        if (child->name() == name) return child.get();
        if (GameObject* below = search_below(*child, name)) return below;
    }
    return nullptr;
}

bool is_below(const GameObject& object, const GameObject& scope) {
    for (const GameObject* above = object.parent(); above != nullptr; above = above->parent())
        if (above == &scope) return true;
    return false;
}
} // namespace

GameObject* NameIndex::find(const GameObject& scope, std::string_view name) {
    if (scope.destroyed() || scope.children().empty()) return search_below(scope, name);
    if (!entries_) {
        entries_.emplace();
        scope.world().each_object([&](GameObject& object) { add(object); });
    }
    GameObject* found = nullptr;
    int namesakes = 0;
    for (auto at = entries_->lower_bound({name, nullptr}); at != entries_->end() && at->first == name; ++at) {
        const bool below = is_below(*at->second, scope);
        if (++namesakes > most_namesakes || (below && found != nullptr)) return search_below(scope, name);
        if (below) found = at->second;
    }
    return found;
}

void NameIndex::add(GameObject& object) {
    if (entries_) entries_->emplace(object.name(), &object);
}

void NameIndex::remove(GameObject& object) {
    if (entries_) entries_->erase({object.name(), &object});
}
} // namespace amble::detail
