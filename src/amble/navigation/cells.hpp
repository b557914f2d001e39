#pragma once
#include <shared_mutex>
#include <unordered_map>

#include "amble/navigation/search_level.hpp"

namespace amble::navigation {
/// A box of a grid.
struct Cell {
    std::int64_t x = 0;
    std::int64_t y = 0;
    std::int64_t z = 0;
    std::int32_t level = 0;  ///< Each level doubles the width.
    bool outside = false;    ///< Tells ledges on the outside of the level from places within it.
    Arrangement arrangement; ///< The same box is another cell when a machine beside it stands elsewhere.

    auto operator<=>(const Cell&) const = default;
    [[nodiscard]] Cell beside(int dx, int dy, int dz) const {
        return {x + dx, y + dy, z + dz, level, outside, arrangement};
    }
};

struct CellHash {
    std::size_t operator()(const Cell& cell) const;
};

/// For looking up only: its order must never decide anything.
template <class Value>
using CellMap = std::unordered_map<Cell, Value, CellHash>;

/// The cube, in a grid of that width, that holds `point`.
[[nodiscard]] Cell cube_at(const DVec3& point, double width);
[[nodiscard]] DBounds bounds_of(const Cell& cube, double width);

/// Calls `visit(const Cell&)` for `cube` and the 26 around it.
template <class Visit>
void each_around(const Cell& cube, Visit&& visit) {
    for (int i = 0; i < 27; ++i) visit(cube.beside(i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1));
}

/// Decides which places count as one. Cells are small near walls and large on open ground, so that the cost of a
/// search depends on the level's detail rather than its area. Safe from many threads.
class Cells {
public:
    /// At a `fineness` of 1 the smallest cell's diagonal is under the body's width, so no wall can divide one.
    explicit Cells(const SearchLevel& level, double fineness = 1);

    [[nodiscard]] Cell at(const DVec3& feet) const;
    [[nodiscard]] double width(int level) const { return smallest_ * static_cast<double>(1 << level); }
    /// The cell's horizontal rectangle, at the height of its middle.
    [[nodiscard]] DBounds patch(const Cell& cell) const;

private:
    [[nodiscard]] double band(int level) const;
    [[nodiscard]] bool is_plain(const Cell& cube) const;
    [[nodiscard]] bool measure_plain(const Cell& cube) const;

    const SearchLevel& level_;
    double smallest_;
    mutable std::shared_mutex mutex_;
    mutable CellMap<bool> plain_;
};
} // namespace amble::navigation
