#pragma once
#include <optional>
#include <set>
#include <string_view>

#include "amble/world/game_object.hpp"

namespace amble::detail {
/// A World's objects by name, so that thousands of components can each find theirs without walking the scene graph.
/// It is made when first asked, and kept up to date from then on.
class NameIndex {
public:
    /// The first descendant of `scope` with that name, depth first, or null.
    [[nodiscard]] GameObject* find(const GameObject& scope, std::string_view name);

    void add(GameObject& object);
    void remove(GameObject& object);
    /// For when the objects have changed in any other way.
    void reset() { entries_.reset(); }

private:
    std::optional<std::set<std::pair<std::string_view, GameObject*>>> entries_;
};
} // namespace amble::detail
