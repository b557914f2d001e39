#pragma once
#include <optional>
#include <span>

#include "amble/world/game_object.hpp"

namespace amble::planning {
/// Makes the `light` components among a level's objects physical. In a level file of `version` 1 that has any, or that
/// sets the exposure, it puts the models' lights on that version's scale instead, so that it keeps its brightness.
void choose_light_units(std::span<GameObject* const> objects, std::optional<int> version);
} // namespace amble::planning
