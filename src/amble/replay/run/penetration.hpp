#pragma once
#include "amble/world/components/character.hpp"

namespace amble {
/// Metres by which a loose body may press into a character.
constexpr double allowed_press = 0.01;

struct Penetration {
    double depth; ///< Metres.
    FacetId facet;
};

/// The deepest that the character's body is in anything, if it is in at all, or in a loose body by more than
/// `allowed_press`. It tests every facet and solid near the body, without the kernels or the cache that the mover uses.
[[nodiscard]] std::optional<Penetration> penetration_of(const Character& character);
} // namespace amble
