#pragma once
#include "amble/replay/check.hpp"
#include "amble/replay/follow/tracker.hpp"

namespace amble::detail {
/// How to follow a Track: to its end, or else as far as any try got.
struct TrackPlan {
    std::vector<TrackStep> steps;
    std::optional<Failure> failure; ///< Without its line and its tick.
};

/// Plays the Track in the real World, which it then puts back as it was. Where plain steering fails, it goes back and
/// tries other Tactics, within a budget that is the same on every machine. `changes` take effect first, one on each
/// tick.
[[nodiscard]] TrackPlan plan_track(const Track& track, double tolerance, Sandbox& sandbox,
                                   std::span<const SettingValue> changes);
} // namespace amble::detail
