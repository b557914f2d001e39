#include "amble/world/command.hpp"

#include <array>

namespace amble {
std::span<const std::string_view> key_names() {
    static constexpr auto names = std::to_array<std::string_view>(
        {"forward", "back", "left", "right", "sprint", "crouch", "rise", "jump", "fly", "swap-body", "respawn", "grab",
         "throw", "shoot", "fire", "spawn-box", "spawn-ball", "spawn-wedge", "use"});
    static_assert(names.size() == static_cast<std::size_t>(Key::use) + 1);
    return names;
}
} // namespace amble
