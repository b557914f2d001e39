#pragma once
#include "amble/replay/format/recording.hpp"

// The start of a recording that begins mid-play. It holds only what play has changed, so the rest comes from the level
// as that is at the replay.
namespace amble::detail {
/// For how long the level's bodies and NPCs have to be left alone to be as they would be in `played` with no player.
[[nodiscard]] Tick settling_ticks(const Sandbox& played);

/// A fresh Sandbox whose bodies and NPCs are where that many idle ticks leave them. Those ticks run in another Sandbox.
[[nodiscard]] std::unique_ptr<Sandbox> settled_sandbox(std::shared_ptr<const Level> level,
                                                       const SandboxOptions& options, Tick ticks);

/// How `played` differs from `settled`, which has the same level.
[[nodiscard]] WorldState start_of(const Sandbox& played, const Sandbox& settled);

/// Restores the recording's start. Returns a warning for each edit to the level that the start hides.
std::vector<std::string> resume_start(Sandbox& settled, const Recording& recording);
} // namespace amble::detail
