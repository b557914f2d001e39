#pragma once
#include "amble/world/level/component_types.hpp"

// Each adds the components of one subject, and is defined in the file named for it.
namespace amble {
void add_animation_types(ComponentTypes& types);
void add_body_types(ComponentTypes& types);
void add_look_types(ComponentTypes& types);
void add_mark_types(ComponentTypes& types);
void add_play_types(ComponentTypes& types);
} // namespace amble
