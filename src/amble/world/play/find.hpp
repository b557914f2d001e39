#pragma once
#include "amble/world/game_object.hpp"

namespace amble {
/// The object of that name among those nearest to `from` in the scene graph: itself and its descendants, then its
/// parent's, and so on. So each copy of a model finds its own parts. Failing that, the name may lack or add a suffix
/// such as `-trigger`. Throws an Error that suggests a name if none has it.
[[nodiscard]] GameObject& find_nearest(GameObject& from, std::string_view name);

namespace detail {
/// The first descendant of `scope` whose name differs from `name` by a suffix, or null.
[[nodiscard]] GameObject* find_by_suffix(const GameObject& scope, std::string_view name);

/// The objects that a name in a walk means: those that have it in any letter case, or else with or without a suffix.
[[nodiscard]] std::vector<GameObject*> objects_named(const World& world, std::string_view name);

/// The message for a name that no object has, with the likely fix.
[[nodiscard]] std::string no_such_object(std::string_view name, const World& world);
} // namespace detail
} // namespace amble
