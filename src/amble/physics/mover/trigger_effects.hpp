#pragma once
#include <optional>

#include "amble/geometry/vector.hpp"

namespace amble::detail {
/// What the triggers that a character is in do to it.
struct TriggerEffects {
    std::optional<DVec3> climb_axis;     ///< See Character::set_climbing().
    std::optional<double> water_surface; ///< Its height in the world.
};
} // namespace amble::detail
