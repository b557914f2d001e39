#pragma once
#include "amble/world/level/component_types.hpp"

namespace amble {
/// Adds "joint", the level file's keys for the Joint component.
void add_joint_type(ComponentTypes& types);
} // namespace amble
