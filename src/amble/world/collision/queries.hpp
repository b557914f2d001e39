#pragma once
#include "amble/geometry/frustum.hpp"
#include "amble/geometry/shapes/collision.hpp"
#include "amble/physics/bodies/definitions.hpp"

namespace amble {
class Collider;
class GameObject;

/// Colliders are on the first unless they say otherwise, and Characters on the second.
constexpr LayerMask default_layer = 1U << 0;
constexpr LayerMask character_layer = 1U << 1;

/// Which colliders a World's query may find.
struct Filter {
    LayerMask layers = all_layers;
    bool triggers = false;               ///< Whether triggers are found too.
    const GameObject* ignored = nullptr; ///< Its body is left out: the player's, say.
};

/// Its pointers are good until that object is destroyed.
struct Hit : ShapeHit {
    Collider* collider;
    GameObject* object; ///< The collider's.
};
} // namespace amble
