#pragma once
#include <memory>

#include "amble/world/collision/event_dispatcher.hpp"
#include "amble/world/collision/physics.hpp"
#include "amble/world/name_index.hpp"

namespace amble::detail {
class MeshIndex;

/// The hidden parts of a World, which its built-in components use.
struct WorldSystems {
    [[nodiscard]] static WorldSystems& of(const World& world) { return *world.systems_; }

    EventDispatcher events;
    Physics physics{events};
    NameIndex names;
    std::shared_ptr<MeshIndex> meshes;   ///< Null until it is first needed.
    std::uint64_t component_changes = 0; ///< Counts up whenever a component is enabled or disabled.
};

[[nodiscard]] inline Physics& physics_of(const World& world) {
    return WorldSystems::of(world).physics;
}
} // namespace amble::detail
