#pragma once
#include "amble/geometry/vector.hpp"

// Patterns over the unit square that join up at its edges, so that textures made of them tile.
namespace amble::demo {
/// A number from 0 to 1 that belongs to that cell.
[[nodiscard]] double scatter(int x, int y, int seed);

/// Smooth noise from -1 to 1, with `cells` bumps along each side, and `octaves` - 1 finer and fainter layers.
[[nodiscard]] double noise(DVec2 place, glm::ivec2 cells, int octaves, int seed);

/// One of the pieces that a pattern is laid from.
struct Piece {
    double chance;   ///< From 0 to 1, the same all over it.
    double to_joint; ///< The distance to its edge.
};

/// Rectangles in rows, each row shifted by `stagger` of a length from the last.
[[nodiscard]] Piece brick_at(DVec2 place, glm::ivec2 count, double stagger);
/// Irregular stones, about `count` along each side.
[[nodiscard]] Piece cobble_at(DVec2 place, int count);
} // namespace amble::demo
