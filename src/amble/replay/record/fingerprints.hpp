#pragma once
#include "amble/replay/format/recording.hpp"
#include "amble/world/sandbox.hpp"

namespace amble {
/// Of a Sandbox that has not been played in. It reads every triangle, so call it only when it is needed.
[[nodiscard]] Fingerprints fingerprints_of(const Sandbox& fresh);
} // namespace amble
