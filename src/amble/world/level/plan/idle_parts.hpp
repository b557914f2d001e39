#pragma once
#include "amble/world/level/plan/loader.hpp"

namespace amble::planning {
/// Whether a component of that type is one that warn_of_idle_parts() judges.
[[nodiscard]] bool may_be_idle(std::string_view type);
/// Whether it is one that those may depend on.
[[nodiscard]] bool may_be_needed(std::string_view type);

/// Warns of each component in `world` that lacks what it needs to do anything, such as a jump pad with no trigger.
/// These are not errors, since a game may add what is missing.
void warn_of_idle_parts(const World& world, LevelNotes& notes);
} // namespace amble::planning
