#pragma once
#include "amble/world/game_object.hpp"

namespace amble {
/// The object of that name among those nearest to `from` in the scene graph: itself and its descendants, then its
/// parent's, and so on. So each copy of a model finds its own parts.
/// Throws an Error that suggests a name if none has it.
[[nodiscard]] GameObject& find_nearest(GameObject& from, std::string_view name);
} // namespace amble
