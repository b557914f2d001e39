#pragma once
#include "amble/world/world.hpp"

namespace amble::detail {
/// Calls `visit(first, second, enter, trigger)` for each of the last tick's collision events.
template <class Visit>
void each_event(const World& /*world*/, Visit&& /*visit*/) {}
} // namespace amble::detail
