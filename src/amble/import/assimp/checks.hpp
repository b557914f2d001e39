#pragma once
#include "amble/import/job.hpp"

// assimp reads a PLY or an STL that is cut short as a smaller one, or never returns. These refuse such a file, and
// return a sound one as assimp needs it: text with no byte order mark and with plain line ends.
namespace amble::importing {
[[nodiscard]] std::string checked_ply(const ImportJob& job, std::string bytes);
[[nodiscard]] std::string checked_stl(const ImportJob& job, std::string bytes);
} // namespace amble::importing
