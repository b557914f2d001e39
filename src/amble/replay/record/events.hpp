#pragma once
#include "amble/world/components/collider.hpp"
#include "amble/world/world.hpp"

namespace amble::detail {
/// Calls `visit(first, second, enter, trigger)` for each of the last tick's collision events.
template <class Visit>
void each_event(const World& world, Visit&& visit) {
    for (const CollisionEvent& event : world.events())
        visit(event.own->object(), event.other->object(), event.entered, event.trigger);
}
} // namespace amble::detail
