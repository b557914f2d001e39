#include "amble/world/object_path.hpp"

#include <algorithm>

#include "amble/world/world.hpp"

namespace amble {
namespace {
// Itself or its nearest ancestor that has a name; null if none has. The root is no part of a path.
const GameObject* nearest_named(const GameObject* object) {
    while (object != nullptr && (object->name().empty() || object->parent() == nullptr)) object = object->parent();
    return object;
}

// `namesakes` include the object itself.
std::string path_among(const GameObject* named, std::span<const GameObject* const> namesakes) {
    struct Namesake {
        const GameObject* object;
        const GameObject* ancestor; ///< The last that has been compared.
    };
    std::vector<Namesake> alike;
    for (const GameObject* other : namesakes) alike.push_back({other, other});

    std::string path = named->name(), shortest = path;
    for (const GameObject* above = nearest_named(named->parent()); above != nullptr && alike.size() > 1;
         above = nearest_named(above->parent())) {
        path.insert(0, above->name() + "/");
        for (Namesake& other : alike) other.ancestor = nearest_named(other.ancestor->parent());
        const auto differs = [&](const Namesake& other) {
            return other.ancestor == nullptr || other.ancestor->name() != above->name();
        };
        if (std::erase_if(alike, differs) > 0) shortest = path;
    }
    if (alike.size() < 2) return shortest;
    return shortest + "#" + std::to_string(std::ranges::find(alike, named, &Namesake::object) - alike.begin() + 1);
}
} // namespace

const std::string& ObjectPaths::of(const GameObject& object) const {
    const std::scoped_lock lock(mutex_);
    if (by_name_.empty())
        object.world().each_object([&](const GameObject& other) { by_name_[other.name()].push_back(&other); });
    const GameObject* named = nearest_named(&object);
    const auto [known, added] = paths_.try_emplace(named);
    if (added && named != nullptr) known->second = path_among(named, by_name_[named->name()]);
    return known->second;
}

std::string object_path(const GameObject& object) {
    const GameObject* named = nearest_named(&object);
    if (named == nullptr) return "";
    std::vector<const GameObject*> namesakes;
    object.world().each_object([&](const GameObject& other) {
        if (other.name() == named->name()) namesakes.push_back(&other);
    });
    return path_among(named, namesakes);
}
} // namespace amble
