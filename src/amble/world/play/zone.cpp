#include "amble/world/play/zone.hpp"

#include <algorithm>
#include <utility>

#include "amble/world/components/character.hpp"
#include "amble/world/components/collider.hpp"

namespace amble {
void Zone::on_collision_enter(const CollisionEvent& event) {
    GameObject& other = event.other->object();
    if (event.own->is_trigger() && other.get<Character>() != nullptr) visitors_.emplace_back(other);
}

void Zone::on_collision_leave(const CollisionEvent& event) {
    GameObject& other = event.other->object();
    const auto visitor = std::ranges::find(visitors_, Handle(other));
    if (!event.own->is_trigger() || visitor == visitors_.end()) return;
    visitors_.erase(visitor);
    if (auto* character = other.get<Character>()) on_departure(*character);
}

void Zone::on_disable() {
    for (const Handle& visitor : std::exchange(visitors_, {}))
        if (Character* character = visitor ? visitor->get<Character>() : nullptr) on_departure(*character);
}
} // namespace amble
