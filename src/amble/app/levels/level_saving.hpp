#pragma once
#include "amble/app/levels/session.hpp"

namespace amble {
/// Writes a new level file beside the Session's level, and returns its path. It opens as the Session did: with its
/// scale, up axis and start, and the settings that were given or changed in play. Throws an Error if that fails.
std::filesystem::path save_level(const Session& session);
} // namespace amble
