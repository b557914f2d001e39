#pragma once
#include "amble/navigation/search_level.hpp"

// What a body at rest can have a machine do.
namespace amble::navigation {
/// The Moves that send a machine near the body to another station, by a call or by waiting for it.
/// With `passing`, they are the rides that end where a machine does not stop; without, all the others.
[[nodiscard]] std::vector<Move> operations_from(const SearchLevel& level, const MoverState& state,
                                                const Arrangement& arrangement, bool passing);

/// The nearest point of `solids` within `reach` of the head, unless something else hides it.
[[nodiscard]] std::optional<DVec3> visible_point(const SearchLevel& level, const Arrangement& arrangement,
                                                 std::span<const LevelVolume> solids, const DVec3& head, double reach);

/// The stations that a machine goes through on its way to `to`, which is the last of them.
[[nodiscard]] std::vector<StationId> stations_between(const Machine& machine, StationId from, StationId to);
} // namespace amble::navigation
