#include "amble/world/level/types/built_in.hpp"

namespace amble {
ComponentTypes built_in_components() {
    ComponentTypes types;
    add_animation_types(types);
    add_body_types(types);
    add_look_types(types);
    add_mark_types(types);
    add_play_types(types);
    return types;
}
} // namespace amble
