#pragma once
#include "amble/world/components/character.hpp"

namespace amble {
struct Penetration {
    double depth; ///< Metres.
    FacetId facet;
};

/// The deepest that the character's body is in anything solid, if it is in at all. It uses the exact scalar test on
/// every facet near the body, and neither the kernels nor the cache that the mover moves by.
[[nodiscard]] std::optional<Penetration> penetration_of(const Character& character);
} // namespace amble
