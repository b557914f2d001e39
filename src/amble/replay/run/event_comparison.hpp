#pragma once
#include <functional>

#include "amble/replay/check.hpp"
#include "amble/replay/format/recording.hpp"

namespace amble::detail {
/// A body that creeps within the tolerance may reach a trigger this much earlier or later.
constexpr Tick event_slack = ticks_per_second / 2;

/// An event of a replay.
struct ReplayedEvent {
    WalkEvent event;
    bool optional; ///< Whether a recording would have left it out, as it does those of unreached objects.
};

/// The recorded events that did not happen, and the ones that were not recorded, without their lines. `is_missing` says
/// whether the level lacks the object of a key. Each such object is one failure, which names what may have replaced it.
[[nodiscard]] std::vector<Failure> compare_events(std::span<const WalkEvent> recorded,
                                                  std::span<const ReplayedEvent> replayed,
                                                  const std::function<bool(const std::string&)>& is_missing);
} // namespace amble::detail
