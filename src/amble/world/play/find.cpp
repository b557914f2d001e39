#include "amble/world/play/find.hpp"

#include "amble/support/error.hpp"
#include "amble/support/text.hpp"
#include "amble/world/world.hpp"

namespace amble {
GameObject& find_nearest(GameObject& from, std::string_view name) {
    for (GameObject* scope = &from; scope != nullptr; scope = scope->parent()) {
        if (GameObject* found = scope->name() == name ? scope : scope->find(name)) return *found;
    }
    std::vector<std::string_view> names;
    from.world().each_object([&](const GameObject& object) { names.emplace_back(object.name()); });
    throw Error("no object is named " + quote(name) + suggestion(name, names));
}
} // namespace amble
