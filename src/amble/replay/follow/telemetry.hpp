#pragma once
#include "amble/replay/follow/path_table.hpp"
#include "amble/replay/follow/track.hpp"

namespace amble::detail {
/// The Track that a table of positions describes, for a player with those settings. `warnings` gains one for the moves
/// that were taken to be teleports. Throws an Error that names `path`.
[[nodiscard]] Track track_of(PathTable table, const std::filesystem::path& path, const PathFile& how,
                             const Settings& settings, std::vector<std::string>& warnings);
} // namespace amble::detail
